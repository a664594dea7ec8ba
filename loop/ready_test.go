package loop

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/evenstep/evenstep/internal/property"
	"github.com/evenstep/evenstep/loop/input"
)

func TestWaitRunsNoStepAndIsNotCaughtUp(t *testing.T) {
	d := &Simulated{}
	for i := range 3 {
		tap(d, input.KeySpace, time.Duration(1200+100*i)*ms)
	}
	waiting := func() bool { return d.Now() > time.Second && d.Now() <= 2*time.Second }
	var taps tally
	last := run(t, d, Game{
		Ready:       func() bool { return !waiting() },
		FixedUpdate: func(s Step) { taps.count(s.Input, input.KeySpace) },
		Update: func(f Frame) {
			if f.Steps > 1 || waiting() && (f.Tick != 60 || f.Alpha < 0.999 || f.Alpha >= 1) || waiting() && f.Now > 1020*ms && f.Delta != 0 {
				t.Fatalf("%+v", f)
			}
		},
	}, Options{Duration: 3 * time.Second})
	// The first step after the wait was all but due when it began.
	if last.Tick != 120 || last.Alpha < 0.999 || last.Number != 180 || taps.pressed != 3 || last.Loop.Stats().Dropped != 0 {
		t.Errorf("%+v; taps %+v", last, taps)
	}
}

func TestDrawnInstantMovesByDeltaThroughAnyWaits(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		hz, rate := rapid.Float64Range(20, 300).Draw(r, "refresh"), float64(rapid.IntRange(10, 500).Draw(r, "rate"))
		answers := rapid.SliceOfN(rapid.Bool(), 1, 40).Draw(r, "answers")
		asked, allowed, before := 0, int64(0), 0.0
		run(t, &Simulated{Refresh: hz}, Game{
			Ready: func() bool {
				asked++
				if answers[asked%len(answers)] {
					allowed++
				}
				return answers[asked%len(answers)]
			},
			Draw: func(f Frame) {
				instant := (float64(f.Tick) + f.Alpha) / rate
				moved := instant - before
				if f.Tick != allowed || f.Alpha >= 1 || moved < 0 || moved > 1/hz+1e-6 || math.Abs(moved-f.Delta.Seconds()) > 1e-8 {
					r.Fatalf("it moved by %v s, with %d steps allowed: %+v", moved, allowed, f)
				}
				before = instant
			},
		}, Options{Rate: rate, Duration: time.Second})
	})
}

func TestSingleStepWaitsUntilTheGameIsReady(t *testing.T) {
	d := &Simulated{Refresh: 100}
	var paused Frame
	last := run(t, d, Game{
		Ready: func() bool { return d.Now() <= 110*ms || d.Now() > 500*ms },
		Update: func(f Frame) {
			switch {
			case f.Now == 110*ms:
				paused = f
				f.Loop.StepOnce()
			case f.Now > 110*ms && f.Now <= 500*ms && (f.Tick != paused.Tick || f.Delta != 0):
				t.Fatalf("%+v", f)
			}
		},
	}, Options{Duration: time.Second})
	if last.Tick != paused.Tick+1 || last.Alpha != paused.Alpha {
		t.Errorf("paused at %+v, and ended at %+v", paused, last)
	}
}

func TestReplayIsNotHeldUp(t *testing.T) {
	recording, game := record(t, walker(0)), walker(0)
	game.Ready = func() bool { return false }
	last := run(t, &Simulated{}, game, Options{Replay: recording, Duration: time.Minute})
	if last.Tick != recording.Steps() {
		t.Errorf("%d of %d steps", last.Tick, recording.Steps())
	}
}
