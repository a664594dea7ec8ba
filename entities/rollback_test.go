package entities

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
)

func TestRollbackBetweenTicksLeavesAStoppedWorldStill(t *testing.T) {
	w := NewWorld(Options{})
	ball := w.AddBall(Ball{Velocity: v2{10, 0}, Radius: 1})
	var start Snapshot
	w.Save(&start)
	w.Step(time.Second)
	expect(t, "the ball in tick 1", ball.At(loop.Frame{Number: 1, Tick: 1, Alpha: 0.5}).Position, v2{5, 0}, 1e-9)
	expect(t, "the ball in a hit-stop", ball.At(loop.Frame{Number: 2, Tick: 2, Alpha: 0.2}).Position, v2{10, 0}, 1e-9)

	w.Restore(&start)
	w.Step(time.Second)
	expect(t, "the ball after a rollback", ball.At(loop.Frame{Number: 3, Tick: 2, Alpha: 0.6}).Position, v2{10, 0}, 1e-9)
	expect(t, "the ball in the next tick", ball.At(loop.Frame{Number: 4, Tick: 3, Alpha: 0.1}).Position, v2{10, 0}, 1e-9)
	w.Step(time.Second)
	expect(t, "the ball after the hit-stop", ball.At(loop.Frame{Number: 5, Tick: 4, Alpha: 0.5}).Position, v2{15, 0}, 1e-9)
}
