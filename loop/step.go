package loop

import (
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// stepBudget is how long a frame may spend on steps. Past it the game slows down. This prevents the
// spiral of death, in which each frame has more steps to catch up than the last, and the game stops drawing.
const stepBudget = 250 * time.Millisecond

// advance runs the steps that delta makes due, and those that StepOnce asked for.
// It returns how many it ran, and how far the game moved.
func (l *Loop) advance(delta time.Duration) (steps int, moved time.Duration) {
	if r := rateOf(l.options.Rate); r != l.accumulator.rate {
		l.accumulator.setRate(r)
	}
	single, drawn := l.singleSteps, l.accumulator.remainder
	l.singleSteps = 0
	due := l.accumulator.due(delta) + single
	steps, why := l.runSteps(due)

	left := due - int64(steps)
	switch why {
	case overBudget:
		lost := l.accumulator.rate.time(left)
		l.dropped += lost
		l.notices.logOnce(noticeOverload)
		delta -= lost
	case notReady:
		// Steps from StepOnce wait until the game is ready. Steps that the clock made due are not caught up.
		waiting := min(single, left)
		l.singleSteps += waiting
		single -= waiting
		if left > waiting {
			delta -= l.accumulator.hold(left-waiting, drawn)
		}
	}
	return steps, max(delta+l.accumulator.rate.time(single), 0)
}

// stopReason says why a frame ran no more steps.
type stopReason int

const (
	finished stopReason = iota // none is due, or the run is over
	overBudget
	notReady
)

// runSteps runs the steps that are due, for as long as the budget and the game allow.
func (l *Loop) runSteps(due int64) (steps int, why stopReason) {
	start := l.timing.now()
	var spent time.Duration
	defer func() { l.stepTime += spent }()
	for after := due - 1; after >= 0 && !l.exhausted(); after-- {
		if spent >= stepBudget {
			return steps, overBudget
		}
		if !l.ready() {
			return steps, notReady
		}
		l.step(l.inputLimit(due, after))
		steps++
		spent = l.timing.now() - start
	}
	return steps, finished
}

func (l *Loop) ready() bool { return l.game.Ready == nil || l.options.Replay != nil || l.game.Ready() }

// exhausted reports whether no further step may run.
func (l *Loop) exhausted() bool { return l.err != nil || l.replayLog.ended(l.accumulator.ticks) }

// step runs one step, with the latest poll's input up to a timestamp.
func (l *Loop) step(inputLimit time.Duration) {
	l.accumulator.ticks++
	tick := l.accumulator.ticks

	var events []input.Event
	if l.options.Replay == nil {
		events = l.stepInput.take(inputLimit)
	} else {
		events = l.replayLog.play(tick, &l.stepInput.state)
	}
	if l.game.FixedUpdate != nil {
		l.game.FixedUpdate(Step{Tick: tick, Delta: l.accumulator.rate.period(), Input: &l.stepInput.state})
	}
	l.err = l.replayLog.stepped(tick, events)
}
