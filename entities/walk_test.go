package entities

import (
	"math"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
)

// hill is level ground at y = 20, with a rise of 100 units from x = 50, a plateau, and the way down again.
func hill(angle float64) (w *World, end float64) {
	w = NewWorld(Options{Gravity: down})
	run := 100 / math.Tan(angle)
	points := []v2{{-1000, 20}, {50, 20}, {50 + run, -80}, {100 + run, -80}, {100 + 2*run, 20}, {5000, 20}}
	for i := range points[1:] {
		w.AddCapsule(Capsule{From: points[i], To: points[i+1]})
	}
	return w, points[4][0]
}

func TestCharacterWalksOverAHillWithoutLeavingTheGround(t *testing.T) {
	trials(t, 36, func(t *testing.T, r *trial) {
		var end float64
		r.World, end = hill(r.oneOf(0.3, 0.6, math.Pi/4))
		c, pace, highest := hero(r.World, v2{}), r.oneOf(150, 400), 0.0
		seconds := math.Ceil((end + 20) / pace)
		c.SetVelocity(v2{pace, 0})
		r.run(seconds, func() {
			if highest = min(highest, c.Position()[1]); !c.OnGround() || c.Velocity() != (v2{pace, 0}) {
				t.Fatalf("at %v, moving %v, on the ground: %v", c.Position(), c.Velocity(), c.OnGround())
			}
		})
		expect(t, "position", c.Position(), v2{pace * seconds, 0}, 0.01)
		expect(t, "the summit", v2{0, highest}, v2{0, -100}, 0.01)
	})
}

func TestCharacterStandsOnASlopeUpToItsLimitAndSlidesOffASteeperOne(t *testing.T) {
	for _, maxSlope := range []float64{0.9, 1.1} {
		w, _ := hill(1)
		c := w.AddCharacter(Character{Position: v2{80, -120}, Size: v2{20, 40}, MaxSlope: maxSlope})
		steps(w, 120)
		if maxSlope > 1 {
			expect(t, "position", c.Position(), v2{80, -40 * math.Tan(1)}, 1e-3)
			continue
		}
		expect(t, "position", c.Position(), v2{40, 0}, 5) // It slides on to the end of the step in which it lands.
		runAt(w, c, 500, 60)
		if expect(t, "position after pushing", c.Position(), v2{40, 0}, 1e-3); !c.OnGround() {
			t.Error("it cannot jump")
		}
	}
}

func TestCharacterTakesStepsUpToItsStepHeight(t *testing.T) {
	trials(t, 12, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{Gravity: down})
		for i, top := range []float64{20, 14, 8, 14, 20, 20, 13} {
			r.AddBox(Box{Position: v2{float64(40 * i), top + 50}, Size: v2{40, 100}})
		}
		c := r.AddCharacter(Character{Size: v2{20, 40}, StepHeight: 6})
		pace := r.between(120, 300)
		r.run(2, func() {
			if c.SetVelocity(v2{pace, c.Velocity()[1]}); !c.OnGround() {
				t.Fatalf("in the air at %v", c.Position())
			}
		})
		expect(t, "position", c.Position(), v2{210, 0}, 1e-3)
	})
}

func TestJumpKeepsALiftsSpeedIfAskedTo(t *testing.T) {
	for keeps, want := range map[bool]v2{false: {0, -300*0.5 + 112.5}, true: {50, -350*0.5 + 112.5}} {
		w := NewWorld(Options{Gravity: down})
		lift := w.AddBox(Box{Position: v2{0, 30}, Size: v2{100, 20}, Velocity: v2{100, -50}})
		c := w.AddCharacter(Character{Size: v2{20, 40}, KeepLiftSpeed: keeps})
		steps(w, 10)
		from := c.Position()
		c.SetVelocity(v2{0, -300})
		steps(w, 30)
		expect(t, "the leap", c.Position().Sub(from), want, 1e-3)
		if steps(w, 30); keeps {
			expect(t, "its place on the lift", c.Position().Sub(lift.Position()), v2{0, -30}, 1e-3)
		}
	}
}

func TestCharacterRidesASeesaw(t *testing.T) {
	trials(t, 12, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{Gravity: down})
		plank := r.AddCapsule(Capsule{From: v2{-200, 0}, To: v2{200, 0}, Radius: 5, Spin: r.oneOf(-0.3, 0.3)})
		c := hero(r.World, v2{100, -25})
		r.run(1, func() {
			from, to := plank.Ends(plank.Pose())
			foot := math.Inf(1)
			for _, corner := range []v2{{-10, 20}, {10, 20}} {
				foot = min(foot, -Cross(Normalize(to.Sub(from)), c.Position().Add(corner).Sub(from))-5)
			}
			if math.Abs(foot) > 0.01 || !c.OnGround() {
				t.Fatalf("its foot is %v above the plank; on the ground: %v", foot, c.OnGround())
			}
		})
	})
}

func TestCharacterStaysInACageOfSlopes(t *testing.T) {
	trials(t, 90, func(t *testing.T, r *trial) {
		r.cage(down)
		size, at := v2{r.between(5, 20), r.between(5, 30)}, v2{}
		for len(r.QueryBox(nil, at, size, 0)) > 0 {
			at = r.inDisc(cageRadius / 2)
		}
		c := r.AddCharacter(Character{Position: at, Size: size, StepHeight: r.oneOf(0, 8), MaxSlope: r.oneOf(0, 1.3)})
		pace := 0.0
		r.run(4, func() {
			velocity := c.Velocity()
			if r.between(0, float64(r.rate)) < 3 {
				pace = r.between(-900, 900)
			}
			if r.between(0, float64(r.rate)) < 2 {
				velocity[1] = -r.between(0, 900)
			}
			c.SetVelocity(v2{pace, velocity[1]})
			if in := r.QueryBox(nil, c.Position(), size.Sub(v2{0.01, 0.01}), 0); len(in) > 1 || !r.caged(c.Position()) {
				t.Fatalf("at %v it is outside, or in %d things", c.Position(), len(in)-1)
			}
		})
	})
}

func TestPathFollowsACharactersArc(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.Interpolation = Path
	c := w.AddCharacter(Character{Size: v2{10, 10}, Velocity: v2{100, -450}})
	w.Step(time.Second)
	expect(t, "the top of the arc", c.At(loop.Frame{Alpha: 0.5}).Position, v2{50, -112.5}, 1e-9)
}

func TestSqueezedCharacterStaysUntilItIsFree(t *testing.T) {
	trials(t, 12, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{Gravity: down})
		r.AddBox(Box{Position: v2{0, 8}, Size: v2{1000, 16}})
		r.AddBox(Box{Position: v2{r.between(-15, 15), -56}, Size: v2{64, 32}, Velocity: v2{0, 100}})
		c := r.AddCharacter(Character{Position: v2{0, -12}, Size: v2{12, 24}})
		r.run(2, func() { expect(t, "position", c.Position(), v2{0, -12}, 1e-6) })
	})
}

func TestBodyPutBetweenTilesComesOut(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	for x := -80.0; x <= 80; x += 16 {
		w.AddBox(Box{Position: v2{x, 8}, Size: v2{16, 16}})
	}
	c, ball := w.AddCharacter(Character{Position: v2{8, 5}, Size: v2{6, 24}}), w.AddBall(Ball{Position: v2{-40, 6}, Radius: 3})
	steps(w, 30)
	expect(t, "heights", v2{c.Position()[1], ball.Position()[1]}, v2{-12, -3}, 1e-3)
}

func TestWallTakesAwayALiftsSpeed(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{0, 30}, Size: v2{100, 20}, Velocity: v2{100, 0}})
	w.AddBox(Box{Position: v2{30, -50}, Size: v2{10, 100}})
	c := w.AddCharacter(Character{Size: v2{20, 40}, KeepLiftSpeed: true})
	c.SetVelocity(v2{0, -600})
	steps(w, 40)
	x := c.Position()[0]
	if steps(w, 5); x > 15.001 || c.Position()[0] != x {
		t.Errorf("above the wall it is at %v, and then at %v", x, c.Position()[0])
	}
}

func TestBumperThrowsACharacter(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddCapsule(Capsule{From: v2{-50, 20}, To: v2{50, 20}, Kick: 600})
	c := hero(w, v2{})
	if steps(w, 40); math.Abs(c.Position()[1]+200) > 10 {
		t.Errorf("it has risen to %v", c.Position())
	}
}

func TestCharacterCanJumpOutOfASteepValley(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddCapsule(Capsule{From: v2{-100, -200}, To: v2{0, 100}})
	w.AddCapsule(Capsule{From: v2{100, -200}, To: v2{0, 100}})
	c := hero(w, v2{5, -50})
	steps(w, 120)
	if expect(t, "position", c.Position(), v2{0, 50}, 1e-3); !c.OnGround() || !c.Asleep() {
		t.Errorf("on the ground: %v; asleep: %v", c.OnGround(), c.Asleep())
	}
}
