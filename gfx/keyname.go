package gfx

import (
	"fmt"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/connection"
	"github.com/evenstep/evenstep/loop/input"
)

// buttonNames holds the buttons that type nothing, in rows that are numbered on from a first one.
var buttonNames = map[input.Button][]string{
	input.KeySpace:     {"Space"},
	input.KeyEscape:    {"Esc", "Enter", "Tab", "Backspace", "Insert", "Delete", "Right", "Left", "Down", "Up", "Page Up", "Page Down", "Home", "End"},
	input.KeyF1:        {"F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12"},
	input.KeyLeftShift: {"Left Shift", "Left Ctrl", "Left Alt", "Left Super", "Right Shift", "Right Ctrl", "Right Alt", "Right Super"},
	input.MouseLeft:    {"Left Click", "Right Click", "Middle Click"},
}

var padNames = []string{"A", "B", "X", "Y", "LB", "RB", "Back", "Start", "Guide", "Left Stick", "Right Stick", "Up", "Right", "Down", "Left"}

// KeyName returns what to call a button on the screen. A key that types has the name that it has in the
// user's layout: input.KeyW is "Z" on a French keyboard. Wayland tells the layout only once the
// window has had the focus, so ask when the name is shown. It allocates.
func (w *Window) KeyName(b input.Button) string {
	for first, names := range buttonNames {
		if b >= first && int(b-first) < len(names) {
			return names[b-first]
		}
	}
	for pad := range input.Pads {
		if first := input.PadA.OnPad(pad); b >= first && int(b-first) < len(padNames) {
			return "Pad " + padNames[b-first]
		}
	}
	name := ""
	if b > input.KeySpace && b <= input.Button(glfw.KeyLast) && w.usable() && w.input.knowsLayout() {
		_ = connection.Guard(func() bool { name = glfw.GetKeyName(glfw.Key(b), 0); return true })
	}
	switch {
	case name != "":
		return strings.ToUpper(name)
	case b > input.KeySpace && b <= input.KeyGrave:
		return string(rune(b))
	}
	return fmt.Sprint("Button ", int(b))
}

// knowsLayout guards GLFW, which crashes on Wayland if it is asked for a name before it has a keymap.
func (in *windowInput) knowsLayout() bool {
	in.hadFocus = in.hadFocus || in.handle.GetAttrib(glfw.Focused) == glfw.True
	return in.hadFocus || !wayland
}
