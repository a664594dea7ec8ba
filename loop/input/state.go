// Package input holds keys, mouse and gamepads as a step or a frame sees them,
// and recordings of them.
//
// A game reads a [State] from loop.Step or loop.Frame:
//
//	if s.Input.Pressed(input.KeySpace) { jump() }
//	run := s.Input.Direction(input.KeyA, input.KeyD) + s.Input.Axis(input.PadLeftX)
package input

import (
	"iter"
	"time"
)

// State is the input during one step or frame. The zero value has nothing held,
// and a copy is independent of the original.
type State struct {
	held, pressed, released  buttons
	repeated, consumed       buttons
	axes                     [axisCount]float64
	strokes                  strokes
	pressTimes, releaseTimes times
}

// Held reports whether b is down, however briefly. For the moment at which it went down, see [State.Pressed].
func (s *State) Held(b Button) bool { return s.held.has(b) }

// Pressed reports whether b went down in this step or frame: "just pressed", not "is down". After a quick tap
// both Pressed and Released are true, and Held is false.
func (s *State) Pressed(b Button) bool { return s.pressed.has(b) }

// Released reports whether b came up in this step or frame.
func (s *State) Released(b Button) bool { return s.released.has(b) }

// PressedAt returns when b went down in this frame, on the clock of loop.Frame.Now. After two presses
// it is the first. It is false if b is not [State.Pressed], and always in a step, which must not depend on real time.
//
// That is the desktop's timestamp where there is one, and otherwise the time of the poll: see docs/input.md.
func (s *State) PressedAt(b Button) (time.Duration, bool) {
	if !s.Pressed(b) {
		return 0, false
	}
	return s.pressTimes.of(b)
}

// ReleasedAt is [State.PressedAt] for when b came up.
func (s *State) ReleasedAt(b Button) (time.Duration, bool) { return s.releaseTimes.of(b) }

// PressedButtons yields each button that is [State.Pressed], by rising number. It suits a screen that rebinds keys.
func (s *State) PressedButtons() iter.Seq[Button] {
	return func(yield func(Button) bool) {
		for b := range buttonCount {
			if s.Pressed(b) && !yield(b) {
				return
			}
		}
	}
}

// Repeated reports whether b went down, or is held and has repeated as it would in a text field. It suits a menu.
func (s *State) Repeated(b Button) bool { return s.pressed.has(b) || s.repeated.has(b) }

// Consume is Pressed, and also marks the press as handled, with what it typed. In a frame's input, that keeps it from
// the steps, so that the click on "Resume" does not also fire. See loop.Game.Intercept for a game that is not paused.
func (s *State) Consume(b Button) bool {
	if !s.Pressed(b) {
		return false
	}
	s.pressed.unset(b)
	s.consumed.set(b)
	s.strokes.remove(b)
	return true
}

// Consumed reports whether a press of b has been consumed in this step or frame.
func (s *State) Consumed(b Button) bool { return s.consumed.has(b) }

// Axis returns the value of a.
func (s *State) Axis(a Axis) float64 {
	if a >= axisCount {
		return 0
	}
	return s.axes[a]
}

// Cursor returns the mouse position in canvas units. It can be used as an mgl64.Vec2.
func (s *State) Cursor() [2]float64 { return [2]float64{s.axes[CursorX], s.axes[CursorY]} }

// Direction turns two buttons into -1, 0 or 1. Both together cancel, and a tap
// too short to be held still counts once.
func (s *State) Direction(negative, positive Button) float64 {
	direction := 0.0
	if s.Held(negative) || s.Pressed(negative) {
		direction--
	}
	if s.Held(positive) || s.Pressed(positive) {
		direction++
	}
	return direction
}

// Next begins a new step or frame: it keeps only what is held, and the positions of axes.
// The loop calls Next and Apply; a game needs them only to step without one.
func (s *State) Next() {
	s.pressed, s.released, s.repeated, s.consumed = buttons{}, buttons{}, buttons{}, buttons{}
	s.strokes = strokes{}
	s.pressTimes.clear()
	s.releaseTimes.clear()
	s.axes[Wheel], s.axes[MotionX], s.axes[MotionY] = 0, 0, 0
}

// Apply updates the state with an event. One that changes nothing, or names no known input, is ignored.
func (s *State) Apply(e Event) {
	switch {
	case e.Axis == typing:
		s.strokes.addCharacter(e.Value)
	case e.Axis == repeating:
		if e.Value >= 0 && e.Value < float64(buttonCount) && s.Held(Button(e.Value)) {
			s.repeated.set(Button(e.Value))
			s.strokes.addKey(Button(e.Value))
		}
	case e.Axis.relative():
		s.axes[e.Axis] += e.Value
	case e.Axis != 0:
		if e.Axis < axisCount {
			s.axes[e.Axis] = e.Value
		}
	case e.Button >= buttonCount || e.Down == s.Held(e.Button):
	case e.Down:
		s.held.set(e.Button)
		s.pressed.set(e.Button)
		s.strokes.addKey(e.Button)
	default:
		s.held.unset(e.Button)
		s.released.set(e.Button)
		s.strokes.typist.Up(uint16(e.Button))
	}
}

// ApplyAt is Apply for an event of a frame, and keeps its time for [State.PressedAt] or [State.ReleasedAt].
func (s *State) ApplyAt(e Event, at time.Duration) {
	wasHeld := s.Held(e.Button)
	s.Apply(e)
	switch {
	case s.Held(e.Button) == wasHeld:
	case e.Down:
		s.pressTimes.keepFirst(e.Button, at)
	default:
		s.releaseTimes.keepFirst(e.Button, at)
	}
}

// times holds a time for some of the buttons.
type times struct {
	known buttons
	at    [buttonCount]time.Duration
}

func (t *times) of(b Button) (time.Duration, bool) {
	if !t.known.has(b) {
		return 0, false
	}
	return t.at[b], true
}

func (t *times) keepFirst(b Button, at time.Duration) {
	if !t.known.has(b) {
		t.known.set(b)
		t.at[b] = at
	}
}

// clear costs next to nothing in a step, which never has a time.
func (t *times) clear() {
	if t.known != (buttons{}) {
		*t = times{}
	}
}

type buttons [(buttonCount + 63) / 64]uint64

func (s *buttons) has(b Button) bool { return b < buttonCount && s[b/64]>>(b%64)&1 != 0 }
func (s *buttons) set(b Button)      { s[b/64] |= 1 << (b % 64) }
func (s *buttons) unset(b Button)    { s[b/64] &^= 1 << (b % 64) }
