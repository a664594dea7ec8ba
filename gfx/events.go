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

// listenForInput relies on package input numbering keys and buttons as GLFW does.
// GLFW itself releases what is held when focus is lost.
func (w *Window) listenForInput() {
	w.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		switch {
		case key == glfw.KeyUnknown:
		case action == glfw.Repeat:
			w.emit(input.Repeat(input.Button(key)))
		default:
			w.emit(input.Event{Button: input.Button(key), Down: action == glfw.Press})
		}
	})
	w.handle.SetCharCallback(func(_ *glfw.Window, character rune) { w.emit(input.Type(character)) })
	w.handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.emit(input.Event{Button: input.MouseLeft + input.Button(button), Down: action == glfw.Press})
	})
	w.handle.SetScrollCallback(func(_ *glfw.Window, _, y float64) { w.emit(input.Move(input.Wheel, y)) })
	w.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.emitCursor(x, y) })
	w.handle.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if entered && w.cursor.mode != CursorCaptured {
			w.emitCursor(w.handle.GetCursorPos())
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
