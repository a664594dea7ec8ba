package modal

import (
	"syscall"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// tickMs is the shortest time that a Windows timer takes.
const tickMs = 10

var (
	user32    = syscall.NewLazyDLL("user32.dll")
	setTimer  = user32.NewProc("SetTimer")
	killTimer = user32.NewProc("KillTimer")

	// A callback can never be freed, so there is one, and it calls whatever tick is.
	tick     func()
	callback = syscall.NewCallback(func(_, _, _, _ uintptr) uintptr {
		if tick != nil {
			tick()
		}
		return 0
	})
)

// PollEvents is GLFW's, and calls whileHeld over and over for as long as Windows keeps it from
// returning. Every message loop serves timers. This one lasts only for the poll, so that it
// does not wake a window that is waiting.
func PollEvents(whileHeld func()) {
	tick = whileHeld
	timer, _, _ := syscall.SyscallN(setTimer.Addr(), 0, 0, tickMs, callback)
	glfw.PollEvents()
	_, _, _ = syscall.SyscallN(killTimer.Addr(), 0, timer)
	tick = nil
}
