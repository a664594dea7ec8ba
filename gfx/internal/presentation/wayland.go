//go:build linux && wayland

package presentation

// #cgo LDFLAGS: -lwayland-client
// #include "wayland.h"
import "C"

import (
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Open returns the feed of a window.
func Open(window *glfw.Window, _ string) Feed {
	state := C.presentation_open(unsafe.Pointer(glfw.GetWaylandDisplay()), unsafe.Pointer(window.GetWaylandWindow()))
	if state == nil {
		return noFeedback{}
	}
	return newRequests(wayland{state, &state.requests})
}

type wayland struct {
	state    *C.struct_presentation
	requests *[slots]C.struct_request
}

func (w wayland) ask(slot int)    { C.presentation_request(w.state, C.int(slot)) }
func (w wayland) read()           { C.presentation_read(w.state) }
func (w wayland) forget(slot int) { C.presentation_forget(w.state, C.int(slot)) }
func (w wayland) close()          { C.presentation_close(w.state) }

func (w wayland) answer(slot int) (Feedback, bool) {
	q := &w.requests[slot]
	answer := Feedback{At: time.Duration(q.at), Period: time.Duration(q.period), VBlank: uint64(q.vblank)}
	if q.answer == C.ANSWER_DISCARDED {
		answer.Fate = Discarded
	}
	return answer, q.answer != C.ANSWER_NONE
}
