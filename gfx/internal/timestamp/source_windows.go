package timestamp

import (
	"syscall"
	"time"
)

var (
	user32         = syscall.NewLazyDLL("user32.dll")
	getMessageTime = user32.NewProc("GetMessageTime")
	getFocus       = user32.NewProc("GetFocus")
	getTickCount   = syscall.NewLazyDLL("kernel32.dll").NewProc("GetTickCount")
)

// messages is the source on Windows, where GLFW's callback runs while the event's message is being handled.
type messages struct{}

// Open returns the source of the window that is open.
func Open() Source { return messages{} }

func (messages) Age(e Event) (time.Duration, bool) {
	// The releases that GLFW makes up when the focus is lost have no message of their own.
	if !e.Down && call(getFocus) == 0 {
		return 0, false
	}
	milliseconds := int32(uint32(call(getTickCount)) - uint32(call(getMessageTime)))
	return time.Duration(milliseconds) * time.Millisecond, true
}

func (messages) Polled() {}
func (messages) Close()  {}

func call(function *syscall.LazyProc) uintptr {
	result, _, _ := syscall.SyscallN(function.Addr())
	return result
}
