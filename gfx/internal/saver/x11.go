//go:build linux && !wayland

package saver

// #cgo LDFLAGS: -lX11
// #include <X11/Xlib.h>
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Settings are the user's screen saver settings.
type Settings struct{ timeout, interval, blanking, exposures C.int }

func display() *C.Display { return (*C.Display)(unsafe.Pointer(glfw.GetX11Display())) }

// Read returns the settings as they are now.
func Read() (s Settings) {
	C.XGetScreenSaver(display(), &s.timeout, &s.interval, &s.blanking, &s.exposures)
	return s
}

// Restore puts the settings back.
func (s Settings) Restore() {
	C.XSetScreenSaver(display(), s.timeout, s.interval, s.blanking, s.exposures)
	C.XFlush(display())
}

// ResetIdleTimer resets the screen saver's idle timer, as a key would.
func ResetIdleTimer() { C.XResetScreenSaver(display()) }
