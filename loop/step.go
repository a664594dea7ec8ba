package loop

import (
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// stepBudget is how long a frame may spend on steps. Past it the game slows down,
// where it would otherwise owe more steps with each frame and never draw again.
const stepBudget = 250 * time.Millisecond

// runSteps runs the steps that are due, or as many as the budget allows.
// It returns how many it ran and the game time that it gave up.
func (l *Loop) runSteps(due int64) (steps int, lost time.Duration) {
	start := l.timing.now()
	var spent time.Duration
	for ; due > 0 && !l.exhausted(); due-- {
		if spent >= stepBudget {
			lost = l.accumulator.rate.time(due)
			l.dropped += lost
			l.notices.say(noticeOverload)
			break
		}
		l.step(due == 1)
		steps++
		spent = l.timing.now() - start
	}
	l.stepTime += spent
	return steps, lost
}

// exhausted reports whether no further step may run.
func (l *Loop) exhausted() bool { return l.err != nil || l.tape.ended(l.accumulator.ticks) }

// step runs one step. last says that it is the frame's last.
func (l *Loop) step(last bool) {
	l.accumulator.ticks++
	tick := l.accumulator.ticks

	var events []input.Event
	if l.options.Replay == nil {
		events = l.stepInput.take(last)
	} else {
		events = l.tape.play(tick, &l.stepInput.state)
	}
	if l.game.FixedUpdate != nil {
		l.game.FixedUpdate(Step{Tick: tick, Delta: l.accumulator.rate.period(), Input: &l.stepInput.state})
	}
	l.err = l.tape.stepped(tick, events)
}
