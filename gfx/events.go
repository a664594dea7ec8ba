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
	cursor            *[2]float64   // as the desktop counts it; nil until it is known
}

// listenForInput relies on package input numbering keys and buttons as GLFW does.
// GLFW itself releases what is held when focus is lost.
func (w *Window) listenForInput() {
	w.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if key != glfw.KeyUnknown && action != glfw.Repeat {
			w.emit(input.Event{Button: input.Button(key), Down: action == glfw.Press})
		}
	})
	w.handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.emit(input.Event{Button: input.MouseLeft + input.Button(button), Down: action == glfw.Press})
	})
	w.handle.SetScrollCallback(func(_ *glfw.Window, _, y float64) { w.emit(input.Move(input.Wheel, y)) })
	w.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.emitCursor(x, y) })
	w.handle.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if entered {
			w.emitCursor(w.handle.GetCursorPos())
		}
	})
}

func (w *Window) emit(e input.Event) { w.events = append(w.events, e) }

func (w *Window) emitCursor(x, y float64) {
	if w.cursor == nil {
		w.cursor = new([2]float64)
	}
	*w.cursor = [2]float64{x, y}
	if fit := w.fit(); fit.scale > 0 && w.units.X > 0 && w.units.Y > 0 {
		w.emit(input.Move(input.CursorX, (x*float64(w.pixels.X)/float64(w.units.X)-fit.x)/fit.scale))
		w.emit(input.Move(input.CursorY, (y*float64(w.pixels.Y)/float64(w.units.Y)-fit.y)/fit.scale))
	}
}

// resized tells where the cursor now is: the canvas has moved under it.
func (w *Window) resized() {
	if w.cursor != nil {
		w.emitCursor(w.cursor[0], w.cursor[1])
	}
}

// deliver returns the events since the last call.
func (in *inbox) deliver() []input.Event {
	for _, e := range in.delivered {
		in.standing = slices.DeleteFunc(in.standing, func(old input.Event) bool { return old.Axis == e.Axis && old.Button == e.Button })
		if e.Down || e.Axis != 0 && e.Axis != input.Wheel {
			in.standing = append(in.standing, e)
		}
	}
	in.events, in.delivered = in.delivered[:0], in.events
	return in.delivered
}
