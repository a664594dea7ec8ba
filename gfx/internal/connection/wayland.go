//go:build linux && wayland

package connection

/*
#cgo LDFLAGS: -lwayland-client -ldl
#include <dlfcn.h>
#include <wayland-client.h>

// GLFW unloads these before it has disconnected, and an event can still call into them.
static void keep_libraries(void) {
	dlopen("libEGL.so.1", RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
	dlopen("libdecor-0.so.0", RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE);
}
*/
import "C"

import (
	"os"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func display() *C.struct_wl_display {
	return (*C.struct_wl_display)(unsafe.Pointer(glfw.GetWaylandDisplay()))
}

func address() string { return os.Getenv("XDG_RUNTIME_DIR") + "/" + os.Getenv("WAYLAND_DISPLAY") }
func socket() int     { return int(C.wl_display_get_fd(display())) }

// A new monitor is announced in the first trip, and described in the second.
func roundTrip() {
	C.wl_display_roundtrip(display())
	C.wl_display_roundtrip(display())
}

func listenForLoss() {}

// OnLoss does nothing here, where GLFW asks the window to close.
func OnLoss(func()) {}

func abandon() {
	C.keep_libraries()
	glfw.Terminate()
}
