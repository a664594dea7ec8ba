//go:build linux && !wayland

package presentation

// #cgo LDFLAGS: -lxcb
// #include "x11.h"
import "C"

import (
	"os"
	"strings"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// offVariable names the environment variable that keeps the Present extension from being used.
const offVariable = "EVENSTEP_NO_PRESENT"

// Open returns the feed of a window that has had no swap but GLFW's own. driverVersion is
// GL_VERSION: only Mesa is known to number its presents by swap, and to be safe to listen to.
func Open(window *glfw.Window, driverVersion string) Feed {
	if !strings.Contains(driverVersion, "Mesa") || os.Getenv(offVariable) != "" {
		return noFeedback{}
	}
	connection := C.present_listen(C.uint32_t(window.GetX11Window()))
	if connection == nil {
		return noFeedback{}
	}
	return newCompletions(x11{connection})
}

type x11 struct{ connection *C.xcb_connection_t }

func (x x11) close() { C.xcb_disconnect(x.connection) }

func (x x11) await(limit time.Duration) time.Duration {
	C.present_await(x.connection, C.int((limit+time.Millisecond-1)/time.Millisecond))
	return time.Duration(glfw.GetTimerValue())
}

func (x x11) next() (completion, bool) {
	event := C.present_next(x.connection)
	return completion{
		serial: uint32(event.serial), skipped: bool(event.skipped),
		at: time.Duration(event.at), arrived: time.Duration(event.arrived), vblank: uint64(event.vblank),
	}, bool(event.found)
}
