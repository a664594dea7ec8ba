package loop

import (
	"slices"

	"github.com/evenstep/evenstep/loop/input"
)

// queue holds input events until a step takes them.
type queue struct {
	events []input.Event
	old    int // how many came before the latest poll
	kept   int // how many came before the pause, if there is one
	taken  []input.Event
	state  input.State
}

// push adds a poll's events. A tap made wholly during a pause belongs to the menu, and is left out.
func (q *queue) push(events []input.Event, paused bool) {
	q.old = len(q.events)
	for _, e := range events {
		switch {
		case paused && e.Axis == input.Wheel:
		case paused && e.Axis == 0 && !e.Down && q.cancel(input.Press(e.Button)):
		case e.Axis != 0 && q.merge(e):
		default:
			q.events = append(q.events, e)
		}
	}
	if !paused {
		q.kept = len(q.events)
	}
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

// merge folds a move into an earlier one of the same axis, if no button came between.
func (q *queue) merge(e input.Event) bool {
	for i := len(q.events) - 1; i >= 0 && q.events[i].Axis != 0; i-- {
		if q.events[i].Axis == e.Axis {
			if e.Axis == input.Wheel {
				e.Value += q.events[i].Value
			}
			q.events[i], q.old = e, min(q.old, i)
			return true
		}
	}
	return false
}

// take moves state on by one step and returns the events that it saw.
//
// Events carry no time, so those of the latest poll are given to the frame's last
// step. A second press of a button waits for the next step, so that each is seen.
func (q *queue) take(last bool) []input.Event {
	limit := q.old
	if last {
		limit = len(q.events)
	}
	q.state.Next()
	n := 0
	for ; n < limit; n++ {
		e := q.events[n]
		if e.Axis == 0 && (e.Down && q.state.Pressed(e.Button) || !e.Down && q.state.Released(e.Button)) {
			break
		}
		q.state.Apply(e)
	}
	q.taken = append(q.taken[:0], q.events[:n]...)
	q.events = slices.Delete(q.events, 0, n)
	q.old, q.kept = max(q.old-n, 0), max(q.kept-n, 0)
	return q.taken
}
