package loop

import "github.com/evenstep/evenstep/loop/input"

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
