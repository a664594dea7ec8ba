// Package connection holds the process's one connection to the desktop.
//
// It is made once and never closed. An X server resets when its last client leaves, and
// refuses the next meanwhile; on Wayland, GLFW can crash while it disconnects; and on
// macOS a second start leaves the app without a keyboard.
package connection

import "github.com/go-gl/glfw/v3.3/glfw"

// connectedTo is the desktop that GLFW was started on.
var connectedTo string

// Open connects or, if that was done before, catches up with what the desktop has
// said since. It starts over only if that desktop has gone, or another is now named.
// No window may be open.
func Open() error {
	if started() && (connectedTo != address() || hungUp()) {
		_ = Guard(func() bool { abandon(); return true })
	}
	if started() {
		roundTrip()
		Flush()
		return nil
	}
	connectedTo = address()
	if err := Guard(func() bool { return glfw.Init() == nil && glfw.GetTimerFrequency() != 0 }); err != nil {
		return err
	}
	listenForLoss()
	return nil
}

func started() bool { return Guard(func() bool { return glfw.GetTimerFrequency() != 0 }) == nil }

// Flush sends the desktop what it has been asked, such as to take a window away, and does not wait.
func Flush() {
	_ = Guard(func() bool {
		glfw.PollEvents()
		return true
	})
}
