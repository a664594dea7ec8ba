package main

import (
	"math"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
)

func TestBallNeitherLeavesTheTableNorGetsStuck(t *testing.T) {
	table, flips, lastScored := newTable(), 0, time.Duration(0)
	game := loop.Game{FixedUpdate: func(s loop.Step) {
		score, before := table.score, table.ball.Velocity()
		table.step(s)
		at := table.ball.Position()
		if math.Abs(at[0]) > halfWidth && at[1] < 545 || at[1] < domeCentre-halfWidth {
			t.Fatalf("tick %d: the ball is at %v", s.Tick, at)
		}
		if at[1] > 560 && before[1] > -300 && table.ball.Velocity()[1] < -700 {
			flips++
		}
		if now := time.Duration(s.Tick) * s.Delta; table.score != score {
			lastScored = now
		} else if now-lastScored > 20*time.Second {
			t.Fatalf("tick %d: the ball is stuck at %v", s.Tick, at)
		}
	}}
	l, err := loop.New(&loop.Simulated{Refresh: 60}, game, loop.Options{Duration: 10 * time.Minute})
	if err == nil {
		err = l.Run(t.Context())
	}
	if err != nil || flips < 50 || table.balls < 3 {
		t.Errorf("%d flips with %d balls: %v", flips, table.balls, err)
	}
}
