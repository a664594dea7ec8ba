package gfx

import (
	"slices"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/timestamp"
	"github.com/evenstep/evenstep/loop/input"
)

// eventBuffer buffers input events between two polls.
type eventBuffer struct {
	events, delivered []input.Event
	initialState      []input.Event // the press of each held button, and each axis's value, before those delivered

	stamps []stamp         // of the events that have one
	times  []time.Duration // of all those delivered
}

// stamp is when the event at an index happened, on the clock of [Window.Now].
type stamp struct {
	index int
	at    time.Duration
}

// listen relies on package input numbering keys and buttons as GLFW does.
// GLFW itself releases what is held when focus is lost.
func (in *windowInput) listen() {
	in.timestamps = timestamp.Open()
	in.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, _ glfw.ModifierKey) {
		switch {
		case key == glfw.KeyUnknown:
		case action == glfw.Repeat:
			in.emit(input.Repeat(input.Button(key)))
		default:
			in.emitButton(input.Button(key), timestamp.Event{Code: scancode, Down: action == glfw.Press})
		}
	})
	in.handle.SetCharCallback(func(_ *glfw.Window, character rune) { in.emitCharacter(character) })
	in.handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		in.emitButton(input.MouseLeft+input.Button(button), timestamp.Event{Mouse: true, Code: int(button), Down: action == glfw.Press})
	})
	in.handle.SetScrollCallback(func(_ *glfw.Window, _, y float64) { in.emit(input.Move(input.Wheel, y)) })
	in.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { in.emitCursor(x, y) })
	in.handle.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if entered && in.cursor.mode != CursorCaptured {
			in.emitCursor(in.handle.GetCursorPos())
		}
	})
}

func (in *eventBuffer) emit(e input.Event) { in.events = append(in.events, e) }

func (in *eventBuffer) emitAt(e input.Event, at time.Duration) {
	in.stamps = append(in.stamps, stamp{len(in.events), at})
	in.emit(e)
}

func (in *windowInput) emitButton(b input.Button, reported timestamp.Event) {
	e := input.Event{Button: b, Down: reported.Down}
	if age, ok := in.timestamps.Age(reported); ok {
		in.emitAt(e, in.now()-age)
	} else {
		in.emit(e)
	}
}

// emitCharacter gives a character the timestamp of the press just before it, so that both reach the same step.
func (in *eventBuffer) emitCharacter(character rune) {
	last := len(in.stamps) - 1
	if last >= 0 && in.stamps[last].index == len(in.events)-1 {
		in.emitAt(input.Type(character), in.stamps[last].at)
	} else {
		in.emit(input.Type(character))
	}
}

// deliver returns the events since the last call, and their times. One that has no timestamp gets the poll's.
func (in *eventBuffer) deliver(now time.Duration) ([]input.Event, []time.Duration) {
	for _, e := range in.delivered {
		in.initialState = slices.DeleteFunc(in.initialState, func(old input.Event) bool { return old.Axis == e.Axis && old.Button == e.Button })
		if e.Stands() {
			in.initialState = append(in.initialState, e)
		}
	}
	in.events, in.delivered = in.delivered[:0], in.events
	in.times = in.times[:0]
	for range in.delivered {
		in.times = append(in.times, now)
	}
	for _, s := range in.stamps {
		in.times[s.index] = s.at
	}
	in.stamps = in.stamps[:0]
	return in.delivered, in.times
}
