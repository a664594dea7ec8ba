package loop

import "github.com/evenstep/evenstep/loop/input"

// poll polls the display, queues its input for frames and for steps, and reports whether the run goes on.
func (l *Loop) poll(redraw func()) bool {
	status := l.timing.poll(redraw, &l.options)
	if status.Err != nil {
		l.err = status.Err
	}
	// The poll that ends a suspension returns the input that was made during the suspension.
	wasSuspended := l.suspended()
	l.hidden = status.Hidden
	away := wasSuspended || l.suspended()

	events := l.stamper.stamp(status, l.timing.origin, l.timing.now())
	l.frameInput.push(events, away)
	l.polls++
	if l.polls == 1 {
		l.frameInput.seed(status.Standing)
		events = l.seedSteps(status.Standing, events)
	}
	if l.options.Replay == nil {
		l.stepInput.push(events, away || l.paused || l.timeScale == 0)
	}
	return !status.Closed && !l.done()
}

// withdrawConsumed removes from the steps' queue each press that this frame has consumed.
func (l *Loop) withdrawConsumed() {
	if l.options.Replay != nil {
		return
	}
	for b := range l.frameInput.consumed {
		l.stepInput.withdraw(b, l.stamper.polledAt)
	}
}

// suspended reports whether the game is suspended because its window is hidden.
func (l *Loop) suspended() bool { return l.hidden && !l.options.RunHidden }

// seedSteps gives the steps the initial input state, and returns the events that they have yet to see.
func (l *Loop) seedSteps(initial []input.Event, first []stamped) []stamped {
	switch {
	case l.options.Replay != nil:
	case l.replayLog.recorder != nil:
		// A recording holds only events, so there a held button must be a press.
		var events []stamped
		for _, e := range initial {
			events = append(events, stamped{Event: e})
		}
		return append(events, first...)
	default:
		l.stepInput.seed(initial)
	}
	return first
}
