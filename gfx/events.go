package gfx

import (
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/loop/input"
)

// inbox gathers input events between two polls.
type inbox struct {
	events, delivered []input.Event
	standing          []input.Event // the press of each held button, and each axis's value, before those delivered
}

// listen relies on package input numbering keys and buttons as GLFW does.
// GLFW itself releases what is held when focus is lost.
func (in *windowInput) listen() {
	in.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		switch {
		case key == glfw.KeyUnknown:
		case action == glfw.Repeat:
			in.emit(input.Repeat(input.Button(key)))
		default:
			in.emit(input.Event{Button: input.Button(key), Down: action == glfw.Press})
		}
	})
	in.handle.SetCharCallback(func(_ *glfw.Window, character rune) { in.emit(input.Type(character)) })
	in.handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		in.emit(input.Event{Button: input.MouseLeft + input.Button(button), Down: action == glfw.Press})
	})
	in.handle.SetScrollCallback(func(_ *glfw.Window, _, y float64) { in.emit(input.Move(input.Wheel, y)) })
	in.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { in.emitCursor(x, y) })
	in.handle.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if entered && in.cursor.mode != CursorCaptured {
			in.emitCursor(in.handle.GetCursorPos())
		}
	})
}

func (in *inbox) emit(e input.Event) { in.events = append(in.events, e) }

// deliver returns the events since the last call.
func (in *inbox) deliver() []input.Event {
	for _, e := range in.delivered {
		in.standing = slices.DeleteFunc(in.standing, func(old input.Event) bool { return old.Axis == e.Axis && old.Button == e.Button })
		if e.Stands() {
			in.standing = append(in.standing, e)
		}
	}
	in.events, in.delivered = in.delivered[:0], in.events
	return in.delivered
}
