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

// rolled is a game of one of each thing that is interpolated. Each moves a unit a step.
type rolled struct {
	world   *World
	ball    Body
	tracked Tracked[float64]
	node    Node
	camera  Camera
}

func (g *rolled) step(s loop.Step) {
	x := float64(s.Tick)
	g.world.Step(s.Delta)
	g.tracked.Set(s, x)
	g.node.Set(s, Pose{Position: v2{x, 0}})
	g.camera.Follow(s, v2{x, 0}, 0)
}

func TestAllInterpolatesThroughWaitsAndRollbacks(t *testing.T) {
	const depth = 5
	g := rolled{world: NewWorld(Options{}), tracked: Track(0, BlendNumber), node: *NewNode(nil, Pose{}), camera: *NewCamera(v2{})}
	g.ball = g.world.AddBall(Ball{Velocity: v2{60, 0}, Radius: 1})
	var copies [depth]rolled
	var worlds [depth]Snapshot
	step := func(s loop.Step) {
		copies[s.Tick%depth] = g
		g.world.Save(&worlds[s.Tick%depth])
		g.step(s)
	}
	frames, waits, before := int64(0), 0, 0.0
	play(t, 144, loop.Game{
		Ready:       func() bool { return frames%50 < 30 },
		FixedUpdate: step,
		Update: func(f loop.Frame) {
			if frames = f.Number; f.Tick >= depth && frames%3 == 0 {
				from := f.Tick - frames%depth
				g = copies[from%depth]
				g.world.Restore(&worlds[from%depth])
				for tick := from; tick <= f.Tick; tick++ {
					step(loop.Step{Tick: tick, Delta: time.Second / 60})
				}
			}
		},
		Draw: func(f loop.Frame) {
			want := max(float64(f.Tick-1)+f.Alpha, 0)
			centre, _ := g.camera.At(f)
			for what, x := range map[string]float64{
				"Body": g.ball.At(f).Position[0], "Tracked": g.tracked.At(f), "Node": g.node.At(f).Position[0], "Camera": centre[0],
			} {
				expect(t, what, v2{x, 0}, v2{want, 0}, 1e-4)
			}
			if want < before {
				t.Fatalf("frame %d went back from %v to %v", f.Number, before, want)
			}
			if before = want; f.Delta == 0 {
				waits++
			}
		},
	})
	if waits < 50 {
		t.Errorf("only %d frames waited", waits)
	}
}
