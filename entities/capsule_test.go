package entities

import (
	"math"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
)

func TestBallSlidesDownASlopeAsGalileoFound(t *testing.T) {
	const angle = 0.5
	along, up := Rotate(v2{1, 0}, angle), Rotate(v2{0, -1}, angle)
	for _, rate := range stepRates {
		w := NewWorld(Options{Gravity: down})
		w.AddCapsule(Capsule{From: along.Mul(-10), To: along.Mul(1000), Radius: 2})
		ball := w.AddBall(Ball{Position: up.Mul(7), Radius: 5})
		for range rate {
			w.Step(time.Second / time.Duration(rate))
		}
		expect(t, "position", ball.Position(), up.Mul(7).Add(along.Mul(450*math.Sin(angle))), 1e-3)
	}
}

func TestRollingResistanceHoldsABallOnAGentleSlopeOnly(t *testing.T) {
	for slope, rolls := range map[float64]bool{0.07: false, 0.08: true} { // The limit is 1.5 · 0.1 · Friction.
		w := NewWorld(Options{Gravity: down})
		w.AddCapsule(Capsule{From: v2{-100, -100 * slope}, To: v2{1000, 1000 * slope}})
		ball := w.AddBall(Ball{Position: v2{0, -5.1}, Radius: 5, Friction: 0.5})
		if steps(w, 300); ball.Asleep() == rolls || ball.Position()[0] > 1 != rolls {
			t.Errorf("on a slope of %v it is at %v", slope, ball.Position())
		}
	}
}

func TestBumperAddsItsKick(t *testing.T) {
	w := NewWorld(Options{})
	w.AddCapsule(Capsule{Position: v2{100, 0}, Radius: 20, Kick: 300})
	ball := w.AddBall(Ball{Velocity: v2{200, 0}, Radius: 5, Bounce: 0.5})
	w.Step(time.Second)
	expect(t, "velocity", ball.Velocity(), v2{-400, 0}, 1e-6)
	expect(t, "position", ball.Position(), v2{75 - 400*0.625, 0}, 1e-4)
}

func TestBatSendsABallOffAtTwiceItsOwnSpeed(t *testing.T) {
	for _, rate := range stepRates {
		w := NewWorld(Options{})
		w.AddCapsule(Capsule{To: v2{100, 0}, Angle: 0.7, Spin: -20})
		ball := w.AddBall(Ball{Position: v2{80, -5}, Radius: 5, Bounce: 1})
		for range rate / 10 {
			w.Step(time.Second / time.Duration(rate))
		}
		expect(t, "velocity", ball.Velocity(), v2{0, -2 * 20 * 80}, 1)
	}
}

// A paddle as wide as the cage parts it in two, however fast it and the balls go.
func TestNoBallPassesThroughATurningSegment(t *testing.T) {
	trials(t, 36, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{Gravity: v2{0, r.oneOf(0, 900)}, Size: v2{300, 300}})
		paddle := r.AddCapsule(Capsule{Position: v2{150, 150}, From: v2{-400, 0}, To: v2{400, 0}, Radius: r.oneOf(0, 4)})
		for i := range int(r.oneOf(1, 6)) {
			r.balls = append(r.balls, r.AddBall(Ball{Position: v2{float64(100 + 20*i), 100}, Velocity: r.inDisc(3000), Radius: 5, Bounce: r.oneOf(0, 0.5), Friction: 0.2}))
		}
		// It rocks, as a flipper does, and so never wedges a ball against a wall.
		spin := r.oneOf(1, 4)
		paddle.SetSpin(spin)
		r.run(2, func() {
			if angle := paddle.Pose().Angle; math.Abs(angle) > 0.15 {
				paddle.SetSpin(math.Copysign(spin, -angle))
			}
			from, to := paddle.Ends(paddle.Pose())
			for _, ball := range r.balls {
				if height := -Cross(Normalize(to.Sub(from)), ball.Position().Sub(from)); height < 4 {
					t.Fatalf("a ball's centre is %.2f above the paddle, at %v", height, ball.Position())
				}
			}
		})
	})
}

func TestCapsuleIsDrawnBetweenItsAngles(t *testing.T) {
	w := NewWorld(Options{})
	arm := w.AddCapsule(Capsule{Position: v2{10, 0}, To: v2{5, 0}, Spin: math.Pi})
	w.Step(time.Second)
	from, to := arm.Ends(arm.At(loop.Frame{Alpha: 0.5}))
	expect(t, "the pivot", from, v2{10, 0}, 1e-12)
	expect(t, "the tip", to, v2{10, 5}, 1e-12)
}

func TestBulletHitsABallThatAnotherWouldPass(t *testing.T) {
	trials(t, 60, func(t *testing.T, r *trial) {
		r.World = NewWorld(Options{})
		speed, offset := r.between(5e4, 1e6), r.between(-5.9, 5.9)
		target := r.AddBall(Ball{Position: v2{r.between(50, 400), 0}, Radius: 5, Mass: 1, Bounce: 1})
		beyond := r.AddBall(Ball{Position: v2{-60, offset}, Radius: 5, Bounce: 1})
		bullet := r.AddBall(Ball{Position: v2{0, offset}, Velocity: v2{speed, 0}, Radius: 1, Mass: 1, Bounce: 1, Bullet: true})
		hits := 0
		r.OnBegin = func(Contact) { hits++ }
		r.run(0.1, nil)
		// Equal masses trade all their motion along the line of their centres.
		line := v2{math.Sqrt(36 - offset*offset), -offset}.Mul(1.0 / 6)
		expect(t, "the target's velocity", target.Velocity(), line.Mul(speed*line[0]), speed*1e-5)
		expect(t, "momentum", target.Velocity().Add(bullet.Velocity()), v2{speed, 0}, 1e-6)
		if hits != 1 || beyond.Velocity() != (v2{}) {
			t.Errorf("%d hits", hits)
		}
	})
}

func TestBulletHitsTheNearestAndNotThroughAWall(t *testing.T) {
	w := NewWorld(Options{Gravity: down, Size: v2{1000, 100}})
	hidden := w.AddBall(Ball{Position: v2{600, 95}, Radius: 5})
	w.AddBox(Box{Position: v2{500, 50}, Size: v2{1, 100}})
	far, near := w.AddBall(Ball{Position: v2{400, 95}, Radius: 5}), w.AddBall(Ball{Position: v2{300, 95}, Radius: 5})
	if steps(w, 10); !near.Asleep() {
		t.Fatal("the target is awake")
	}
	w.AddBall(Ball{Position: v2{10, 95}, Velocity: v2{1e5, 0}, Radius: 1, Mass: 0.01, Bullet: true})
	steps(w, 2)
	if near.Velocity()[0] < 30 || far.Velocity() != (v2{}) || !hidden.Asleep() {
		t.Errorf("near %v, far %v, hidden %v", near.Velocity(), far.Velocity(), hidden.Velocity())
	}
}

func TestBallCaughtAgainstABumperIsNotWoundUp(t *testing.T) {
	w := NewWorld(Options{Size: v2{100, 100}})
	w.AddCapsule(Capsule{Position: v2{31, 50}, Radius: 20, Kick: 300})
	ball := w.AddBall(Ball{Position: v2{5.5, 50}, Velocity: v2{100, 0}, Radius: 5, Bounce: 1})
	if w.Step(tick); ball.Velocity().Len() > 401 {
		t.Errorf("it moves at %v after a step", ball.Velocity())
	}
}

func TestOneWaySlopeStopsOnlyWhatComesAtItsUpperSide(t *testing.T) {
	up := Normalize(v2{-2, -1})
	for side, stops := range map[float64]bool{1: true, -1: false} {
		w := NewWorld(Options{})
		w.AddCapsule(Capsule{From: v2{50, -100}, To: v2{-50, 100}, OneWay: true})
		ball := w.AddBall(Ball{Position: up.Mul(50 * side), Velocity: up.Mul(-100 * side), Radius: 5})
		if w.Step(time.Second); ball.Velocity().Len() < 1 != stops {
			t.Errorf("from side %v it moves at %v", side, ball.Velocity())
		}
	}
}

func TestBulletsMeetEachOtherOnTheWaysThatHitsGaveThem(t *testing.T) {
	w := NewWorld(Options{Size: v2{1000, 1000}})
	// Alone, the first would reach the right wall. It is stopped, and the second then finds it there.
	first := w.AddBall(Ball{Position: v2{100, 500}, Velocity: v2{1000, 0}, Radius: 5, Bounce: 1, Bullet: true})
	w.AddBall(Ball{Position: v2{310, 500}, Radius: 5, Bounce: 1})
	second := w.AddBall(Ball{Position: v2{300, 290}, Velocity: v2{0, 400}, Radius: 5, Bounce: 1, Bullet: true})
	walls := 0
	w.OnContact = func(c Contact) {
		if c.A == first && c.B == (Body{}) {
			walls++
		}
	}
	w.Step(time.Second)
	expect(t, "the first", first.Position(), v2{300, 700}, 1e-4)
	if expect(t, "the second", second.Position(), v2{300, 490}, 1e-4); walls != 0 {
		t.Error("the first is said to have hit a wall that it never reached")
	}
}
