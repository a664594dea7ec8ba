package entities

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/geom"
)

// scatter adds n balls on a grid, 20 units apart, with radii from 5 to 9.
func scatter(w *World, n, columns int, ball Ball) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range n {
		ball.Position = v2{20*float64(i%columns) + 15, 20*float64(i/columns) + 15}
		ball.Velocity = v2{geom.Mul(random.Float64(), 200) - 100, geom.Mul(random.Float64(), 200) - 100}
		ball.Radius = 5 + geom.Mul(random.Float64(), 4)
		w.AddBall(ball)
	}
}

func totals(w *World) (momentum v2, energy float64) {
	for body := range w.Bodies() {
		mass, velocity := body.Size()[0]*body.Size()[0], body.Velocity()
		momentum, energy = momentum.Add(velocity.Mul(mass)), energy+mass*velocity.Dot(velocity)/2
	}
	return momentum, energy
}

func TestCollisionsConserveMomentum(t *testing.T) {
	for _, bounce := range []float64{0, 0.5, 1} {
		w := NewWorld(Options{})
		scatter(w, 400, 20, Ball{Bounce: bounce})
		hits := 0
		w.OnContact = func(Contact) { hits++ }
		momentum, energy := totals(w)
		steps(w, 200)
		after, left := totals(w)
		expect(t, "momentum", after, momentum, 1e-6)
		if hits < 400 || bounce == 1 && math.Abs(left/energy-1) > 1e-12 || bounce < 1 && left > 0.9*energy {
			t.Errorf("bounce %v: %d hits left %v of the energy", bounce, hits, left/energy)
		}
	}
}

func TestHeadOnHitSwapsVelocities(t *testing.T) {
	w := NewWorld(Options{})
	a := w.AddBall(Ball{Velocity: v2{100, 0}, Radius: 5, Bounce: 1})
	b := w.AddBall(Ball{Position: v2{30, 0}, Radius: 5, Bounce: 1})
	steps(w, 30)
	expect(t, "speeds", v2{a.Velocity()[0], b.Velocity()[0]}, v2{0, 100}, 1e-9)
}

func TestPileComesToRest(t *testing.T) {
	for _, ball := range []Ball{{}, {Bounce: 0.3, Friction: 0.5}, {Bounce: 0.8}} {
		t.Run(fmt.Sprint("bounce ", ball.Bounce), func(t *testing.T) {
			w := NewWorld(Options{Gravity: down, Size: v2{610, 720}})
			scatter(w, 1000, 30, ball)
			steps(w, 10*60)
			before := slices.Clone(w.store.Balls.Position)
			steps(w, 60)
			var moved, speed, deepest float64
			for i, body := range slices.Collect(w.Bodies()) {
				moved, speed = max(moved, body.Position().Sub(before[i]).Len()), max(speed, body.Velocity().Len())
			}
			deepest = overlap(w)
			t.Logf("in the 11th second: moved %.2g, top speed %.2g, deepest overlap %.2g", moved, speed, deepest)
			if moved > 0.01 || speed > 0.01 || deepest > 0.25 {
				t.Error("that is not rest")
			}
		})
	}
}

func TestCrowdCannotPushABallThroughAWall(t *testing.T) {
	for _, bounce := range []float64{0.2, 1} {
		w := NewWorld(Options{Gravity: v2{3000, 0}, Size: v2{900, 420}})
		w.AddBox(Box{Position: v2{420, 210}, Size: v2{2, 420}})
		scatter(w, 400, 20, Ball{Bounce: bounce})
		steps(w, 300)
		for _, p := range w.store.Balls.Position {
			if p[0] > 419 {
				t.Fatalf("bounce %v: a ball is at %v", bounce, p)
			}
		}
	}
}

// overlap returns how deep the deepest two balls are in each other, in radii of the smaller.
func overlap(w *World) (deepest float64) {
	_, position, radius := w.Balls()
	var grid broad.Grid
	grid.Build(position, radius, 1)
	for _, pair := range slices.Concat(grid.Overlaps(0), grid.Overlaps(1), grid.Overlaps(broad.Seam)) {
		_, depth := w.store.Balls.Overlap(pair[0], pair[1])
		deepest = max(deepest, depth/min(radius[pair[0]], radius[pair[1]]))
	}
	return deepest
}
