//go:build linux && !wayland

package connection

/*
#cgo LDFLAGS: -lX11 -ldl
void x11_listen_for_loss(void);
void x11_survive_loss(void *display);
int x11_socket(void *display);
void x11_round_trip(void *display);
*/
import "C"

import (
	"os"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func display() unsafe.Pointer { return unsafe.Pointer(glfw.GetX11Display()) }

func address() string { return os.Getenv("DISPLAY") }
func socket() int     { return int(C.x11_socket(display())) }
func roundTrip()      { C.x11_round_trip(display()) }
func listenForLoss()  { C.x11_listen_for_loss() }

func abandon() {
	C.x11_survive_loss(display())
	glfw.Terminate()
}

var onLoss func()

// OnLoss sets what to call when Xlib is about to end the process, as the server has gone.
func OnLoss(call func()) { onLoss = call }

//export evenstepDisplayLost
func evenstepDisplayLost() {
	if onLoss != nil {
		onLoss()
	}
}
