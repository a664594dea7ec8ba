package loop

import (
	"fmt"
	"io"
	"log"

	"github.com/evenstep/evenstep/loop/input"
)

// DivergedError says that a replay left its recording.
type DivergedError struct {
	Tick          int64 // the first step after which the hashes differ
	Recorded, Got uint64
	// RecordedRevision and Revision are the [Game.PhysicsRevision] of the recording and of
	// the game. Both are 0 if the game names none.
	RecordedRevision, Revision int
}

// Corrected reports whether the physics has been corrected since the recording was made.
// The replay has then been played on, with its input, past Tick.
func (e *DivergedError) Corrected() bool { return e.RecordedRevision < e.Revision }

func (e *DivergedError) Error() string {
	text := fmt.Sprintf("the replay diverges at tick %d: its hash is %016x, and %016x was recorded", e.Tick, e.Got, e.Recorded)
	switch {
	case e.Corrected():
		return fmt.Sprintf("%s; the physics was corrected since, from revision %d to %d", text, e.RecordedRevision, e.Revision)
	case e.RecordedRevision > e.Revision:
		return fmt.Sprintf("%s; it was made with physics revision %d, and this is the older %d", text, e.RecordedRevision, e.Revision)
	}
	return text
}

// tape records steps, and checks them against a replay. Either may be missing.
type tape struct {
	recorder *input.Recorder
	replay   *input.Recording
	before   int64 // the steps before the first of either
	hash     func() uint64
	revision int
	log      *log.Logger
	diverged *DivergedError // of a replay that is being played on
}

func (t *tape) record(out io.Writer, header input.Header) error {
	header.PhysicsRevision = t.revision
	recorder, err := input.NewRecorder(out, header)
	if err != nil {
		return err
	}
	if t.recorder = recorder; header.Start != nil {
		t.before = header.Start.Tick
	}
	return nil
}

func (t *tape) stopRecording() error {
	recorder := t.recorder
	if t.recorder = nil; recorder == nil {
		return nil
	}
	return recorder.Close()
}

// ended reports whether the replay has no step after this many.
func (t *tape) ended(ticks int64) bool { return t.replay != nil && ticks-t.before >= t.replay.Steps() }

// play moves state on to a step of the replay, and returns its events.
func (t *tape) play(tick int64, state *input.State) []input.Event {
	events, _ := t.replay.Step(tick - t.before)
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
	if t.recorder != nil && tick > t.before {
		if err := t.recorder.Step(events, hash); err != nil {
			return err
		}
	}
	if t.replay == nil || t.hash == nil || t.diverged != nil {
		return nil
	}
	// A recording made without Game.Hash holds zeros.
	if _, recorded := t.replay.Step(tick - t.before); recorded != 0 && recorded != hash {
		return t.diverge(&DivergedError{Tick: tick, Recorded: recorded, Got: hash})
	}
	return nil
}

// diverge ends the run, unless a correction to the physics explains the difference.
func (t *tape) diverge(e *DivergedError) error {
	if t.revision != 0 {
		e.RecordedRevision, e.Revision = max(t.replay.PhysicsRevision, 1), t.revision
	}
	if !e.Corrected() {
		return e
	}
	t.diverged = e
	t.log.Printf("the replay differs from tick %d on, as the physics was corrected since; playing on to its end", e.Tick)
	return nil
}

func (t *tape) close() error {
	if err := t.stopRecording(); err != nil {
		return err
	}
	if t.diverged != nil {
		return t.diverged
	}
	return nil
}
