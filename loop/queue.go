package loop

import (
	"slices"

	"github.com/evenstep/evenstep/loop/input"
)

// queue holds input events until they are taken into a state. Steps have one, and frames another.
type queue struct {
	// everyPress makes a second press or release of a button wait for the next state, so that each is seen.
	everyPress bool

	events []input.Event
	old    int // how many came before the latest poll
	kept   int // how many came before the pause, if there is one
	taken  []input.Event
	state  input.State
}

// seed starts the state from how the devices already are, with nothing newly pressed.
func (q *queue) seed(standing []input.Event) {
	for _, e := range standing {
		q.state.Apply(e)
	}
}

// push adds a poll's events. What happens wholly during a pause, such as a tap or typing, is not the game's, and is left out.
func (q *queue) push(events []input.Event, paused bool) {
	q.old = len(q.events)
	for _, e := range events {
		switch {
		case paused && e.Axis != 0 && !e.Stands():
		case e.Axis != 0:
			q.move(e)
		case paused && !e.Down && q.cancel(input.Press(e.Button)):
		default:
			q.events = append(q.events, e)
		}
	}
	if !paused {
		q.kept = len(q.events)
	}
}

// pauseLatest takes the latest poll's events as made during a pause, after all.
func (q *queue) pauseLatest() {
	q.taken = append(q.taken[:0], q.events[q.old:]...)
	q.events, q.kept = q.events[:q.old], min(q.kept, q.old)
	q.push(q.taken, true)
}

func (q *queue) cancel(press input.Event) bool {
	i := slices.Index(q.events[q.kept:], press)
	if i < 0 {
		return false
	}
	q.remove(q.kept + i)
	q.old = min(q.old, q.kept+i)
	return true
}

func (q *queue) remove(i int) {
	q.events = slices.Delete(q.events, i, i+1)
	if i < q.old {
		q.old--
	}
	if i < q.kept {
		q.kept--
	}
}

// withdraw keeps a button's press, and what it typed, from the state. If that has seen it, the button comes up.
func (q *queue) withdraw(b input.Button) {
	for i := len(q.events) - 1; i >= 0; i-- {
		if q.events[i] == input.Press(b) {
			if i+1 < len(q.events) && q.events[i+1].Types() {
				q.remove(i + 1)
			}
			q.remove(i)
		}
	}
	if q.state.Held(b) && !slices.Contains(q.events, input.Release(b)) {
		q.events = append(q.events, input.Release(b))
	}
}

// move adds a move, or folds it into an earlier one of the same axis if no button came between.
func (q *queue) move(e input.Event) {
	for i := len(q.events) - 1; i >= 0 && q.events[i].Axis != 0; i-- {
		if merged, ok := q.events[i].Merge(e); ok {
			q.events[i], q.old = merged, min(q.old, i)
			return
		}
	}
	q.events = append(q.events, e)
}

// take moves the state on, and returns the events that it saw. Events carry
// no time, so those of the latest poll are given to the frame's last step.
func (q *queue) take(last bool) []input.Event {
	limit := q.old
	if last {
		limit = len(q.events)
	}
	q.state.Next()
	n, strokes, clicked := 0, 0, false
	for ; n < limit && strokes < input.MaxTyped && !q.waits(q.events[n], clicked); n++ {
		e := q.events[n]
		q.state.Apply(e)
		clicked = clicked || isMouse(e.Button)
		if e.Types() || e == input.Press(input.KeyBackspace) || e == input.Repeat(input.KeyBackspace) {
			strokes++
		}
	}
	q.taken = append(q.taken[:0], q.events[:n]...)
	q.events = slices.Delete(q.events, 0, n)
	q.old, q.kept = max(q.old-n, 0), max(q.kept-n, 0)
	return q.taken
}

// waits reports whether an event would hide something that the state has already taken in.
// Once a mouse button has changed, the cursor stays where it was and the keys stay held.
func (q *queue) waits(e input.Event, clicked bool) bool {
	if e.Axis != 0 {
		return clicked && slices.Contains(aiming[:], e.Axis)
	}
	if e.Down {
		return q.everyPress && q.state.Pressed(e.Button)
	}
	return q.everyPress && q.state.Released(e.Button) || clicked && e.Button < input.MouseLeft
}

var aiming = [...]input.Axis{input.CursorX, input.CursorY, input.MotionX, input.MotionY}

func isMouse(b input.Button) bool { return b >= input.MouseLeft && b < input.PadA }
