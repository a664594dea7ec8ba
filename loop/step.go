package loop

import (
	"fmt"
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// stepBudget is how long a frame may spend on steps. Past it the game slows down,
// where it would otherwise owe more steps with each frame and never draw again.
const stepBudget = 250 * time.Millisecond

// DivergedError says that a replay left its recording.
type DivergedError struct {
	Tick          int64 // the first step after which the hashes differ
	Recorded, Got uint64
}

func (e *DivergedError) Error() string {
	return fmt.Sprintf("the replay diverges at tick %d: its hash is %016x, and %016x was recorded", e.Tick, e.Got, e.Recorded)
}

// runSteps runs the steps that are due, or as many as the budget allows.
// It returns how many it ran and the game time that it gave up.
func (l *Loop) runSteps(due int64) (steps int, lost time.Duration) {
	if due == 0 {
		return 0, 0
	}
	start := l.display.Now()
	var spent time.Duration
	for ; due > 0 && !l.exhausted(); due-- {
		if spent >= stepBudget {
			lost = l.accumulator.rate.time(due)
			l.dropped += lost
			l.sayOnce(&l.saidOverload, "steps cannot keep up with real time, so the game is slowing down")
			break
		}
		l.step(due == 1)
		steps++
		spent = l.display.Now() - start
	}
	l.stepTime += spent
	return steps, lost
}

// exhausted reports whether no further step may run.
func (l *Loop) exhausted() bool {
	return l.err != nil || l.options.Replay != nil && l.accumulator.ticks >= l.options.Replay.Steps()
}

func (l *Loop) step(last bool) {
	l.accumulator.ticks++
	tick, replay := l.accumulator.ticks, l.options.Replay

	var events []input.Event
	var recorded, hash uint64
	if replay == nil {
		events = l.queue.take(last)
	} else {
		events, recorded = replay.Step(tick)
		apply(&l.queue.state, events)
	}
	if l.game.FixedUpdate != nil {
		l.game.FixedUpdate(Step{Tick: tick, Delta: l.accumulator.rate.period(), Input: &l.queue.state})
	}

	if l.game.Hash != nil && (replay != nil || l.recorder != nil) {
		hash = l.game.Hash()
	}
	if l.recorder != nil {
		l.err = l.recorder.Step(events, hash)
	}
	// A recording made without Game.Hash holds zeros.
	if l.game.Hash != nil && recorded != 0 && hash != recorded {
		l.err = &DivergedError{Tick: tick, Recorded: recorded, Got: hash}
	}
}

func apply(state *input.State, events []input.Event) {
	state.Next()
	for _, e := range events {
		state.Apply(e)
	}
}
