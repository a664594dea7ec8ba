package loop

import (
	"math"
	"slices"
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// With these limits, [queue.take] takes none of the latest poll's events, or all of them.
const (
	beforeAll time.Duration = math.MinInt64
	afterAll  time.Duration = math.MaxInt64
)

// queue holds input events until they are taken into a state. Steps have one, and frames another.
type queue struct {
	// forSteps makes a second press or release of a button wait for the next state, so that
	// each is seen. It also keeps times from the state.
	forSteps bool
	// timed keeps the moves of the latest poll apart, as they may belong to different steps.
	timed bool

	events      []stamped
	beforePoll  int // how many events came before the latest poll
	beforePause int // how many events came before the pause, if there is one
	taken       []input.Event
	muted       []input.Button // keys that type nothing, as their latest press was consumed
	state       input.State
}

// seed sets the initial state from the buttons and axes that are already held, with nothing newly pressed.
func (q *queue) seed(initial []input.Event) {
	for _, e := range initial {
		q.state.Apply(e)
	}
}

// push adds a poll's events. What happens wholly during a pause, such as a tap or typing, is not the game's, and is left out.
func (q *queue) push(events []stamped, paused bool) {
	q.mergeMoves()
	q.beforePoll = len(q.events)
	for _, e := range events {
		switch {
		case paused && e.Axis != 0 && !e.Stands():
		case e.Axis != 0 && !q.timed:
			q.events = append(q.events, e)
			q.mergeMove(len(q.events) - 1)
		case paused && e.Axis == 0 && !e.Down && q.cancel(input.Press(e.Button)):
		default:
			q.events = append(q.events, e)
		}
	}
	if !paused {
		q.beforePause = len(q.events)
	}
}

// pauseLatest filters the latest poll's events as if they had been made during a pause.
func (q *queue) pauseLatest() {
	latest := slices.Clone(q.events[q.beforePoll:])
	q.events, q.beforePause = q.events[:q.beforePoll], min(q.beforePause, q.beforePoll)
	q.push(latest, true)
}

// index returns the first index of an event at or after from, or -1.
func (q *queue) index(from int, e input.Event) int {
	for i := from; i < len(q.events); i++ {
		if q.events[i].Event == e {
			return i
		}
	}
	return -1
}

func (q *queue) cancel(press input.Event) bool {
	i := q.index(q.beforePause, press)
	if i < 0 {
		return false
	}
	q.remove(i)
	q.beforePoll = min(q.beforePoll, i)
	return true
}

func (q *queue) remove(i int) {
	q.events = slices.Delete(q.events, i, i+1)
	if i < q.beforePoll {
		q.beforePoll--
	}
	if i < q.beforePause {
		q.beforePause--
	}
}

// withdraw removes a button's press, and what it typed, from the queue. If the state already holds the button, a release is queued.
func (q *queue) withdraw(b input.Button, now time.Duration) {
	for i, e := range slices.Backward(q.events) {
		if e.Event == input.Press(b) || e.Types() && e.key == b {
			q.remove(i)
		}
	}
	q.mute(b)
	if q.state.Held(b) && q.index(0, input.Release(b)) < 0 {
		q.events = append(q.events, stamped{Event: input.Release(b), at: now})
	}
}

func (q *queue) mute(b input.Button) {
	if !slices.Contains(q.muted, b) {
		q.muted = append(q.muted, b)
	}
}

// mergeMove folds the move at an index into an earlier one of the same axis, if no button came between.
func (q *queue) mergeMove(index int) (merged bool) {
	for i := index - 1; i >= 0 && q.events[i].Axis != 0; i-- {
		if both, ok := q.events[i].Merge(q.events[index].Event); ok {
			if index >= q.beforePoll {
				q.beforePoll = min(q.beforePoll, i)
			}
			q.events[i].Event = both
			q.remove(index)
			return true
		}
	}
	return false
}

// mergeMoves folds the moves that a timed queue kept apart, once their times no longer count.
func (q *queue) mergeMoves() {
	if !q.timed {
		return
	}
	first := q.beforePoll
	q.beforePoll = len(q.events)
	for i := first; i < len(q.events); {
		if !q.mergeMove(i) {
			i++
		}
	}
}

// take advances the state to the next step or frame, and returns the events that it applied.
// Of the latest poll's events, it applies only those with a timestamp up to until.
func (q *queue) take(until time.Duration) []input.Event {
	if until == afterAll {
		q.mergeMoves()
	}
	for b := range q.consumed {
		q.mute(b)
	}
	q.state.Next()
	q.taken = q.taken[:0]
	n, strokes, clicked := 0, 0, false
	for ; n < len(q.events) && strokes < input.MaxTyped; n++ {
		e := q.events[n]
		if n >= q.beforePoll && e.at > until || q.mustWait(e.Event, clicked) {
			break
		}
		if isStroke(e.Event) && slices.Contains(q.muted, e.key) {
			continue
		}
		q.apply(e)
		clicked = clicked || isMouse(e.Button)
		if isStroke(e.Event) {
			strokes++
		}
	}
	q.events = slices.Delete(q.events, 0, n)
	q.beforePoll, q.beforePause = max(q.beforePoll-n, 0), max(q.beforePause-n, 0)
	return q.taken
}

func (q *queue) apply(e stamped) {
	if q.forSteps {
		q.state.Apply(e.Event)
	} else {
		q.state.ApplyAt(e.Event, e.at)
	}
	if i := slices.Index(q.muted, e.Button); i >= 0 && e.Down {
		q.muted = slices.Delete(q.muted, i, i+1)
	}
	q.taken = append(q.taken, e.Event)
}

// consumed yields each button whose press the game has consumed in the current state.
func (q *queue) consumed(yield func(input.Button) bool) {
	for _, e := range q.taken {
		if e.Down && q.state.Consumed(e.Button) && !yield(e.Button) {
			return
		}
	}
}

// mustWait reports whether an event must wait for the next state, as it would hide one that this state has applied.
// Once a mouse button has changed, the cursor stays where it was and the keys stay held.
func (q *queue) mustWait(e input.Event, clicked bool) bool {
	if e.Axis != 0 {
		return clicked && slices.Contains(mouseAxes[:], e.Axis)
	}
	if e.Down {
		return q.forSteps && q.state.Pressed(e.Button)
	}
	return q.forSteps && q.state.Released(e.Button) || clicked && e.Button < input.MouseLeft
}

var mouseAxes = [...]input.Axis{input.CursorX, input.CursorY, input.MotionX, input.MotionY}

func isMouse(b input.Button) bool { return b >= input.MouseLeft && b < input.PadA }

// isStroke reports whether an event counts towards [input.MaxTyped].
func isStroke(e input.Event) bool {
	return e.Types() || e == input.Press(input.KeyBackspace) || e == input.Repeat(input.KeyBackspace)
}
