package gfx

import "github.com/go-gl/glfw/v3.3/glfw"

// attention is whether the player is at the window, and what the game has been told of that.
type attention struct {
	focused, hidden bool
	onHidden        func(hidden bool)
}

func (a *attention) listen(handle *glfw.Window) {
	a.focused = handle.GetAttrib(glfw.Focused) == glfw.True
	handle.SetFocusCallback(func(_ *glfw.Window, focused bool) { a.focused = focused })
}

func (a *attention) setHidden(hidden bool) {
	if hidden == a.hidden {
		return
	}
	a.hidden = hidden
	if a.onHidden != nil {
		a.onHidden(hidden)
	}
}

// Focused reports whether the window has the keyboard's focus. A replay does not hold it, so read it in Update, not in a step.
func (w *Window) Focused() bool { return w.usable() && w.attention.focused }

// OnHidden sets a function that is called with true when the window has been minimised or unmapped,
// just before the loop stops calling the game, and with false before it goes on. It is called between frames,
// on the loop's goroutine. Wayland does not tell that a window is hidden, so there it is never called: use [Window.Focused].
func (w *Window) OnHidden(changed func(hidden bool)) {
	if w.usable() {
		w.attention.onHidden = changed
	}
}
