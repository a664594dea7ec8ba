package loop

import (
	"fmt"

	"github.com/evenstep/evenstep/loop/input"
)

// DivergedError says that a replay left its recording.
type DivergedError struct {
	Tick          int64 // the first step after which the hashes differ
	Recorded, Got uint64
}

func (e *DivergedError) Error() string {
	return fmt.Sprintf("the replay diverges at tick %d: its hash is %016x, and %016x was recorded", e.Tick, e.Got, e.Recorded)
}

// tape records steps, and checks them against a replay. Either may be missing.
type tape struct {
	recorder *input.Recorder
	replay   *input.Recording
	hash     func() uint64
}

func (t *tape) start(options *Options) (err error) {
	if options.Record != nil {
		t.recorder, err = input.NewRecorder(options.Record, input.Header{Rate: options.Rate, Settings: options.Settings})
	}
	return err
}

// ended reports whether the replay has no step after this many.
func (t *tape) ended(ticks int64) bool { return t.replay != nil && ticks >= t.replay.Steps() }

// play moves state on to a step of the replay, and returns its events.
func (t *tape) play(tick int64, state *input.State) []input.Event {
	events, _ := t.replay.Step(tick)
	state.Next()
	for _, e := range events {
		state.Apply(e)
	}
	return events
}

// stepped takes in a step that has just run, and the events that it saw.
func (t *tape) stepped(tick int64, events []input.Event) error {
	var hash uint64
	if t.hash != nil && (t.replay != nil || t.recorder != nil) {
		hash = t.hash()
	}
	if t.recorder != nil {
		if err := t.recorder.Step(events, hash); err != nil {
			return err
		}
	}
	if t.replay == nil || t.hash == nil {
		return nil
	}
	// A recording made without Game.Hash holds zeros.
	if _, recorded := t.replay.Step(tick); recorded != 0 && recorded != hash {
		return &DivergedError{Tick: tick, Recorded: recorded, Got: hash}
	}
	return nil
}

func (t *tape) close() error {
	if t.recorder == nil {
		return nil
	}
	return t.recorder.Close()
}
