package game

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

func play(t *testing.T, display *loop.Simulated, options loop.Options) *Game {
	t.Helper()
	g := New()
	l, err := loop.New(display, loop.Game{FixedUpdate: g.Step, Hash: g.Hash}, options)
	if err == nil {
		err = l.Run(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestRunningBlindlyEndsOnTheSpikes(t *testing.T) {
	display := &loop.Simulated{}
	display.Send(0, input.Press(input.KeyD))
	if g := play(t, display, loop.Options{Duration: 3 * time.Second}); g.Falls != 1 {
		t.Errorf("%d falls", g.Falls)
	}
}

// The recording was played by a program. The loop checks its hash at every step.
func TestRecordedGameIsWonAtAnyRefreshRate(t *testing.T) {
	recording, err := input.OpenRecording("testdata/win.rec")
	if err != nil {
		t.Fatal(err)
	}
	for _, hz := range []float64{24, 59.94, 360} {
		g := play(t, &loop.Simulated{Refresh: hz}, loop.Options{Replay: recording})
		if !g.Won || g.Score != len(g.Coins) {
			t.Errorf("%v Hz: won %v with %d coins", hz, g.Won, g.Score)
		}
	}
}
