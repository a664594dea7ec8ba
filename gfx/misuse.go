package gfx

import (
	"errors"
	"log"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"
)

var (
	errClosed    = errors.New("the window is closed; to end a run, call Loop.Stop and close it afterwards")
	errGoroutine = errors.New("the window is used from another goroutine than the one that opened it; OpenGL works only on that one")
)

// check says why the window cannot be used here. Its context is current only on the thread that
// opened it, which no other goroutine can have.
func (w *Window) check() error {
	switch {
	case w.closed():
		return errClosed
	case glfw.GetCurrentContext() != w.handle:
		return errGoroutine
	}
	return nil
}

func (w *Window) closed() bool { return w == nil || w.handle == nil }

// usable is check for a call that returns no error. On a closed window such a call does nothing, in silence.
func (w *Window) usable() bool {
	err := w.check()
	if errors.Is(err, errGoroutine) {
		w.sayOnce(err.Error())
	}
	return err == nil
}

func (w *Window) sayOnce(message string) {
	w.saying.Lock()
	defer w.saying.Unlock()
	if !slices.Contains(w.said, message) {
		w.said = append(w.said, message)
		log.Print(message)
	}
}
