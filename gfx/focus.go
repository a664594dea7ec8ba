package gfx

import "github.com/go-gl/glfw/v3.3/glfw"

// focusState is whether the window has the focus, and whether it was last reported as hidden.
type focusState struct {
	focused, hidden bool
	onHidden        func(hidden bool)
}

func (a *focusState) listen(handle *glfw.Window) {
	a.focused = handle.GetAttrib(glfw.Focused) == glfw.True
	handle.SetFocusCallback(func(_ *glfw.Window, focused bool) { a.focused = focused })
}

func (a *focusState) setHidden(hidden bool) {
	if hidden == a.hidden {
		return
	}
	a.hidden = hidden
	if a.onHidden != nil {
		a.onHidden(hidden)
	}
}

// Focused reports whether the window has the keyboard's focus. Focus is not recorded for replays, so read it in Update, not in a step.
func (w *Window) Focused() bool { return w.usable() && w.focusState.focused }

// OnHidden sets a function that is called with true when the window has been minimised or unmapped,
// just before the loop stops calling the game, and with false before it goes on. It is called between frames,
// on the loop's goroutine. Wayland does not report that a window is hidden, so there it is never called: use [Window.Focused].
func (w *Window) OnHidden(changed func(hidden bool)) {
	if w.usable() {
		w.focusState.onHidden = changed
	}
}
