package sleep

import (
	"syscall"
	"time"
)

// For sleeps for d, or until a signal. Here Go's own timers can be a millisecond late.
func For(d time.Duration) {
	length := syscall.NsecToTimespec(int64(d))
	_ = syscall.Nanosleep(&length, nil) // The caller reads the clock afterwards.
}
