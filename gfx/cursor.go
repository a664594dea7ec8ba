package gfx

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/connection"
	"github.com/evenstep/evenstep/loop/input"
)

// CursorMode is what becomes of the mouse's cursor in the window.
type CursorMode int

// The cursor modes.
const (
	CursorShown  CursorMode = iota
	CursorHidden            // while it is over the window, so that a game can draw its own
	// CursorCaptured hides it and holds it still, while the window has the focus. The mouse then
	// moves input.MotionX and MotionY without end, and without acceleration where the desktop allows.
	CursorCaptured
)

var glfwCursorModes = map[CursorMode]int{CursorShown: glfw.CursorNormal, CursorHidden: glfw.CursorHidden, CursorCaptured: glfw.CursorDisabled}

type cursor struct {
	mode  CursorMode
	at    mgl64.Vec2 // as the desktop counts it
	known bool
}

// Cursor returns the cursor's mode.
func (w *Window) Cursor() CursorMode { return w.cursor.mode }

// SetCursor shows, hides or captures the cursor. It ignores a value that is no [CursorMode].
func (w *Window) SetCursor(mode CursorMode) {
	setting, valid := glfwCursorModes[mode]
	if !valid || mode == w.cursor.mode || !w.usable() {
		return
	}
	wasCaptured := w.cursor.mode == CursorCaptured
	w.cursor.mode = mode
	_ = connection.Guard(func() bool { // GLFW complains of what a desktop lacks.
		w.handle.SetInputMode(glfw.CursorMode, setting)
		if glfw.RawMouseMotionSupported() {
			w.handle.SetInputMode(glfw.RawMouseMotion, glfw.True) // It counts only while captured.
		}
		return true
	})
	if mode == CursorCaptured {
		w.cursor.at[0], w.cursor.at[1] = w.handle.GetCursorPos()
	} else if wasCaptured {
		w.emitCursor(w.handle.GetCursorPos())
	}
}

// emitCursor takes a position as the desktop counts it. GLFW gives a captured cursor one that has no limits.
func (w *Window) emitCursor(x, y float64) {
	before := w.cursor.at
	w.cursor.at, w.cursor.known = mgl64.Vec2{x, y}, true
	if !(w.fit.scale > 0 && w.units.X > 0 && w.units.Y > 0) {
		return
	}
	onCanvas := func(at mgl64.Vec2) mgl64.Vec2 {
		return w.fit.invert(mgl64.Vec2{at[0] * float64(w.pixels.X) / float64(w.units.X), at[1] * float64(w.pixels.Y) / float64(w.units.Y)})
	}
	if now := onCanvas(w.cursor.at); w.cursor.mode == CursorCaptured {
		motion := now.Sub(onCanvas(before))
		w.emit(input.Move(input.MotionX, motion[0]))
		w.emit(input.Move(input.MotionY, motion[1]))
	} else {
		w.emit(input.Move(input.CursorX, now[0]))
		w.emit(input.Move(input.CursorY, now[1]))
	}
}

// resized fits the canvas to the window, and tells where the cursor now is: the canvas has moved under it.
func (w *Window) resized() {
	w.fitTo(w.pixels)
	if w.cursor.known && w.cursor.mode != CursorCaptured {
		w.emitCursor(w.cursor.at[0], w.cursor.at[1])
	}
}
