package gfx

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/connection"
	"github.com/evenstep/evenstep/loop/input"
)

// KeyName returns what to call a button on the screen. That is its [input.ButtonName], except that a key
// that types has the name that it has in the user's layout: input.KeyW is "Z" on a French keyboard. A gamepad's
// button has the same name on every pad. Wayland reports the layout only once the window has
// had the focus, so ask when the name is shown. It allocates.
func (w *Window) KeyName(b input.Button) string {
	for pad := range input.Pads {
		if first := input.PadA.OnPad(pad); b >= first && b <= input.PadLeft.OnPad(pad) {
			return input.ButtonName(input.PadA + b - first)
		}
	}
	if label := w.layoutLabel(b); label != "" {
		return strings.ToUpper(label)
	}
	return input.ButtonName(b)
}

// layoutLabel returns what a key of the main block types, or "". The numeric keypad is
// left out, as its keys type the same as others.
func (w *Window) layoutLabel(b input.Button) (label string) {
	if b > input.KeySpace && b <= input.KeyWorld2 && w.usable() && w.input.knowsLayout() {
		_ = connection.Guard(func() bool { label = glfw.GetKeyName(glfw.Key(b), 0); return true })
	}
	return label
}

// knowsLayout guards GLFW, which crashes on Wayland if it is asked for a name before it has a keymap.
func (in *windowInput) knowsLayout() bool {
	in.hadFocus = in.hadFocus || in.handle.GetAttrib(glfw.Focused) == glfw.True
	return in.hadFocus || !wayland
}
