package gfx

import (
	"errors"
	"log"
	"slices"
	"sync"

	"github.com/go-gl/glfw/v3.3/glfw"
)

var (
	errClosed    = errors.New("the window is closed; to end a run, call Loop.Stop and close it afterwards")
	errGoroutine = errors.New("the window is used from another goroutine than the one that opened it; OpenGL works only on that one")
)

// glContext is a window's OpenGL context, and the warnings that have been logged about its misuse.
type glContext struct {
	owner *glfw.Window // nil once it is closed

	logMutex sync.Mutex
	logged   []string
}

// check says why GL cannot be used here. A context is current only on the thread that
// opened its window, which no other goroutine can have.
func (r *renderer) check() error {
	switch {
	case r == nil || r.owner == nil:
		return errClosed
	case glfw.GetCurrentContext() != r.owner:
		return errGoroutine
	}
	return nil
}

// usable is check for a call that returns no error. On a closed window such a call does nothing, in silence.
func (r *renderer) usable() bool {
	err := r.check()
	if errors.Is(err, errGoroutine) {
		r.logOnce(err.Error())
	}
	return err == nil
}

func (r *renderer) logOnce(message string) {
	if r == nil {
		return
	}
	r.logMutex.Lock()
	defer r.logMutex.Unlock()
	if !slices.Contains(r.logged, message) {
		r.logged = append(r.logged, message)
		log.Print(message)
	}
}

func (w *Window) closed() bool { return w == nil || w.handle == nil }

func (w *Window) check() error {
	if w.closed() {
		return errClosed
	}
	return w.renderer.check()
}

func (w *Window) usable() bool { return !w.closed() && w.renderer.usable() }
