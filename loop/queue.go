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

// push adds a poll's events. A tap made wholly during a pause is not the game's, and is left out.
func (q *queue) push(events []input.Event, paused bool) {
	q.old = len(q.events)
	for _, e := range events {
		switch {
		case paused && e.Axis == input.Wheel:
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
	q.events = slices.Delete(q.events, q.kept+i, q.kept+i+1)
	q.old = min(q.old, q.kept+i)
	return true
}

// move adds a move, or folds it into an earlier one of the same axis if no button came between.
func (q *queue) move(e input.Event) {
	for i := len(q.events) - 1; i >= 0 && q.events[i].Axis != 0; i-- {
		if q.events[i].Axis == e.Axis {
			if e.Axis == input.Wheel {
				e.Value += q.events[i].Value
			}
			q.events[i], q.old = e, min(q.old, i)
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
	n, clicked := 0, false
	for ; n < limit && !q.waits(q.events[n], clicked); n++ {
		q.state.Apply(q.events[n])
		clicked = clicked || isMouse(q.events[n].Button)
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
		return clicked && (e.Axis == input.CursorX || e.Axis == input.CursorY)
	}
	if e.Down {
		return q.everyPress && q.state.Pressed(e.Button)
	}
	return q.everyPress && q.state.Released(e.Button) || clicked && e.Button < input.MouseLeft
}

func isMouse(b input.Button) bool { return b >= input.MouseLeft && b < input.PadA }
