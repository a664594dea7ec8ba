package loop

import (
	"bytes"
	"io"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// record makes 50 steps of a game, at 50 a second.
func record(t *testing.T, game Game) *input.Recording {
	t.Helper()
	var file bytes.Buffer
	run(t, &Simulated{Refresh: 50}, game, Options{Rate: 50, Record: &file, Duration: time.Second})
	recording, err := input.ReadRecording(&file)
	if err != nil {
		t.Fatal(err)
	}
	return recording
}

func TestReplaySetsTheRateAndEndsOnItsLastStep(t *testing.T) {
	last := run(t, &Simulated{Refresh: 7.3}, walker(0), Options{Rate: 500, Replay: record(t, walker(0))})
	if last.Tick != 50 || last.Loop.Rate() != 50 {
		t.Errorf("%d steps at %v a second", last.Tick, last.Loop.Rate())
	}
}

func TestHashIsCheckedOnlyIfBothSidesHaveOne(t *testing.T) {
	run(t, &Simulated{}, Game{}, Options{Replay: record(t, walker(0))})
	run(t, &Simulated{}, walker(0), Options{Replay: record(t, Game{})})
}

func TestGameIsNotHashedForNothing(t *testing.T) {
	run(t, &Simulated{}, Game{Hash: func() uint64 { t.Error("it was hashed"); return 0 }}, Options{Duration: 100 * ms})
}

func TestRateIsFixedWhileRecordingOrReplaying(t *testing.T) {
	for _, options := range []Options{{Record: io.Discard}, {Replay: record(t, Game{})}} {
		if l, _ := New(&Simulated{}, Game{}, options); l.SetRate(10) == nil {
			t.Error("the rate changed")
		}
	}
}
