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
	// CursorCaptured is relative mouse mode: the cursor is hidden and locked while the window has the focus. The mouse then
	// moves input.MotionX and MotionY without end, and without acceleration where the desktop allows.
	CursorCaptured
)

var glfwCursorModes = map[CursorMode]int{CursorShown: glfw.CursorNormal, CursorHidden: glfw.CursorHidden, CursorCaptured: glfw.CursorDisabled}

type cursor struct {
	mode  CursorMode
	at    mgl64.Vec2 // in screen coordinates
	known bool
}

// Cursor returns the cursor's mode. For its position, see input.State.Cursor.
func (w *Window) Cursor() CursorMode { return w.input.cursor.mode }

// SetCursor shows, hides or captures the cursor. It ignores a value that is no [CursorMode].
func (w *Window) SetCursor(mode CursorMode) {
	if _, valid := glfwCursorModes[mode]; valid && mode != w.Cursor() && w.usable() {
		w.input.setCursor(mode)
	}
}

func (in *windowInput) setCursor(mode CursorMode) {
	wasCaptured := in.cursor.mode == CursorCaptured
	in.cursor.mode = mode
	_ = connection.Guard(func() bool { // GLFW complains of what a desktop lacks.
		in.handle.SetInputMode(glfw.CursorMode, glfwCursorModes[mode])
		if glfw.RawMouseMotionSupported() {
			in.handle.SetInputMode(glfw.RawMouseMotion, glfw.True) // It counts only while captured.
		}
		return true
	})
	if mode == CursorCaptured {
		in.cursor.at[0], in.cursor.at[1] = in.handle.GetCursorPos()
	} else if wasCaptured {
		in.emitCursor(in.handle.GetCursorPos())
	}
}

// emitCursor takes a position in screen coordinates. GLFW gives a captured cursor one that has no limits.
func (in *windowInput) emitCursor(x, y float64) {
	before, _ := in.toCanvas(in.cursor.at)
	in.cursor.at, in.cursor.known = mgl64.Vec2{x, y}, true
	now, ok := in.toCanvas(in.cursor.at)
	if !ok {
		return
	}
	if in.cursor.mode == CursorCaptured {
		motion := now.Sub(before)
		in.emit(input.Move(input.MotionX, motion[0]))
		in.emit(input.Move(input.MotionY, motion[1]))
	} else {
		in.emit(input.Move(input.CursorX, now[0]))
		in.emit(input.Move(input.CursorY, now[1]))
	}
}

// canvasMoved emits the cursor's new canvas position, after the canvas has moved under it.
func (in *windowInput) canvasMoved() {
	if in.cursor.known && in.cursor.mode != CursorCaptured {
		in.emitCursor(in.cursor.at[0], in.cursor.at[1])
	}
}
