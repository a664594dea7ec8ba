package loop

import (
	"math"
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// poll takes in the display's status, and reports whether the run goes on.
func (l *Loop) poll(redraw func()) bool {
	status := l.timing.poll(redraw, &l.options)
	if status.Err != nil {
		l.err = status.Err
	}
	// The poll that ends a nap holds what was done during it.
	napped := l.napping()
	l.hidden = status.Hidden
	away := napped || l.napping()

	events := l.stamper.stamp(status, l.timing.origin, l.timing.now())
	l.frameInput.push(events, away)
	if l.polls++; l.polls == 1 {
		l.frameInput.seed(status.Standing)
		events = l.seedSteps(status.Standing, events)
	}
	if l.options.Replay == nil {
		l.stepInput.push(events, away || l.paused || l.timeScale == 0)
	}
	return !status.Closed && !l.done()
}

// withdrawConsumed keeps from the steps each press that this frame has used up.
func (l *Loop) withdrawConsumed() {
	if l.options.Replay != nil {
		return
	}
	for b := range l.frameInput.consumed {
		l.stepInput.withdraw(b, l.stamper.polledAt)
	}
}

// inputLimit returns the latest timestamp that a step takes from the latest poll.
// The frame has so many steps due, and some of those come after this one.
//
// The frame's game time, which ends alpha past its last step, stands for the real time up to the poll. The last
// step also takes what happened in that remainder: the next would be more exact, but a frame later.
func (l *Loop) inputLimit(due, after int64) time.Duration {
	switch {
	case after == 0:
		return afterAll
	case !l.options.TimedInput || l.timeScale == 0:
		return beforeAll
	}
	// After a hitch, the smoothed clock may hand out less time than has passed. The steps then
	// start at the first press or release, so that the time from that one to the next is kept.
	end := min(l.stamper.polledAt, l.stamper.firstButtonAt+l.realSpan(due)-time.Nanosecond)
	return end - l.realSpan(after)
}

// realSpan returns the real time that the frame's last steps, and the remainder after them, stand for.
func (l *Loop) realSpan(steps int64) time.Duration {
	const longest = math.MaxInt64 / 4 // The time scale can be next to 0.
	gameTime := l.accumulator.rate.span(steps, l.accumulator.part)
	return time.Duration(min(math.Round(float64(gameTime)/l.timeScale), longest))
}

// napping reports whether the game stands still because its window is hidden.
func (l *Loop) napping() bool { return l.hidden && !l.options.RunHidden }

// seedSteps starts the steps from how the devices are, and returns the events that they have yet to see.
func (l *Loop) seedSteps(standing []input.Event, first []stamped) []stamped {
	switch {
	case l.options.Replay != nil:
	case l.tape.recorder != nil:
		// A recording holds only events, so there a held button must be a press.
		var events []stamped
		for _, e := range standing {
			events = append(events, stamped{Event: e})
		}
		return append(events, first...)
	default:
		l.stepInput.seed(standing)
	}
	return first
}
