package loop

import (
	"fmt"
	"io"
	"log"

	"github.com/evenstep/evenstep/loop/input"
)

// DivergedError reports a desync: a replay's [Game.Hash] differs from the recorded one.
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

// replayLog records each step's input and hash, and plays and checks a replay. It can do either, both or neither.
type replayLog struct {
	recorder  *input.Recorder
	replay    *input.Recording
	startTick int64 // the tick at which the recording or the replay starts
	hash      func() uint64
	revision  int
	log       *log.Logger
	diverged  *DivergedError // set while a replay goes on after a desync
}

func (r *replayLog) record(out io.Writer, header input.Header) error {
	header.PhysicsRevision = r.revision
	recorder, err := input.NewRecorder(out, header)
	if err != nil {
		return err
	}
	r.recorder = recorder
	if header.Start != nil {
		r.startTick = header.Start.Tick
	}
	return nil
}

func (r *replayLog) stopRecording() error {
	recorder := r.recorder
	r.recorder = nil
	if recorder == nil {
		return nil
	}
	return recorder.Close()
}

// ended reports whether the replay has no step after this many.
func (r *replayLog) ended(ticks int64) bool {
	return r.replay != nil && ticks-r.startTick >= r.replay.Steps()
}

// play advances state to a step of the replay, and returns its events.
func (r *replayLog) play(tick int64, state *input.State) []input.Event {
	events, _ := r.replay.Step(tick - r.startTick)
	state.Next()
	for _, e := range events {
		state.Apply(e)
	}
	return events
}

// stepped records a step that has just run, with its events, and checks its hash against the replay.
func (r *replayLog) stepped(tick int64, events []input.Event) error {
	var hash uint64
	if r.hash != nil && (r.replay != nil || r.recorder != nil) {
		hash = r.hash()
	}
	if r.recorder != nil && tick > r.startTick {
		if err := r.recorder.Step(events, hash); err != nil {
			return err
		}
	}
	if r.replay == nil || r.hash == nil || r.diverged != nil {
		return nil
	}
	// A recording made without Game.Hash holds zeros.
	_, recorded := r.replay.Step(tick - r.startTick)
	if recorded != 0 && recorded != hash {
		return r.diverge(&DivergedError{Tick: tick, Recorded: recorded, Got: hash})
	}
	return nil
}

// diverge ends the run, unless a correction to the physics explains the difference.
func (r *replayLog) diverge(e *DivergedError) error {
	if r.revision != 0 {
		e.RecordedRevision, e.Revision = max(r.replay.PhysicsRevision, 1), r.revision
	}
	if !e.Corrected() {
		return e
	}
	r.diverged = e
	r.log.Printf("the replay differs from tick %d on, as the physics was corrected since; playing on to its end", e.Tick)
	return nil
}

func (r *replayLog) close() error {
	if err := r.stopRecording(); err != nil {
		return err
	}
	if r.diverged != nil {
		return r.diverged
	}
	return nil
}
