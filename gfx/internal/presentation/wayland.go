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
		return silent{}
	}
	return newQuestions(wayland{state, &state.questions})
}

type wayland struct {
	state     *C.struct_presentation
	questions *[slots]C.struct_question
}

func (w wayland) ask(slot int)    { C.presentation_ask(w.state, C.int(slot)) }
func (w wayland) read()           { C.presentation_read(w.state) }
func (w wayland) forget(slot int) { C.presentation_forget(w.state, C.int(slot)) }
func (w wayland) close()          { C.presentation_close(w.state) }

func (w wayland) answer(slot int) (Answer, bool) {
	q := &w.questions[slot]
	answer := Answer{At: time.Duration(q.at), Period: time.Duration(q.period), VBlank: uint64(q.vblank)}
	if q.answer == C.ANSWER_DISCARDED {
		answer.Fate = Discarded
	}
	return answer, q.answer != C.ANSWER_NONE
}
