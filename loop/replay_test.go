package loop

import (
	"bytes"
	"errors"
	"io"
	"log"
	"strings"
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

func TestOlderRecordingIsPlayedOnPastACorrection(t *testing.T) {
	for _, c := range []struct {
		recorded, now int
		steps         int64
		says          string
	}{
		{0, 0, 20, "was recorded"}, {0, 1, 20, "was recorded"}, {2, 2, 20, "was recorded"}, {2, 0, 20, "was recorded"},
		{0, 2, 50, "corrected since, from revision 1 to 2"}, {2, 3, 50, "from revision 2 to 3"}, {3, 2, 20, "this is the older 2"},
	} {
		var tick int64
		game := Game{PhysicsRevision: c.recorded, FixedUpdate: func(s Step) { tick = s.Tick }, Hash: func() uint64 { return uint64(tick) }}
		recording := record(t, game)
		game.PhysicsRevision, game.Hash = c.now, func() uint64 { return uint64(min(tick, 19)) }
		var said strings.Builder
		l, _ := New(&Simulated{}, game, Options{Replay: recording, Log: log.New(&said, "", 0)})
		var diverged *DivergedError
		err := l.Run(t.Context())
		if !errors.As(err, &diverged) || diverged.Tick != 20 || !strings.HasSuffix(err.Error(), c.says) {
			t.Fatalf("%+v: %v", c, err)
		}
		playedOn := c.steps == 50
		if tick != c.steps || diverged.Corrected() != playedOn || (strings.Count(said.String(), "tick 20") == 1) != playedOn {
			t.Errorf("%+v: %d steps; %q", c, tick, &said)
		}
	}
}
