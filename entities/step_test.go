package entities

import (
	"io"
	"log"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
)

func TestSettingTheSameVelocityChangesNothing(t *testing.T) {
	touched, left := fairground(), fairground()
	for i := range 300 {
		for b := range touched.Bodies() {
			b.SetVelocity(b.Velocity())
		}
		stepFairground(touched, i, i+1)
	}
	if stepFairground(left, 0, 300); touched.Hash() != left.Hash() {
		t.Error("the worlds differ")
	}
}

func TestDeepPileHoldsItsShape(t *testing.T) {
	for _, rate := range []int{10, 60, 600} {
		w := NewWorld(Options{Gravity: down, Size: v2{67.5, 720}})
		for i := range 500 {
			w.AddBall(Ball{Position: v2{float64(i%10)*6.6 + 3.6 + float64(i*7%11)*0.04, 716.7 - float64(i/10)*6.6}, Radius: 3, Bounce: 0.3})
		}
		for range 10 * rate {
			w.Step(time.Second / time.Duration(rate))
		}
		if depth := overlap(w); depth > 0.4 || !w.Ball(0).Asleep() {
			t.Errorf("at %d Hz, 50 rows deep, balls overlap by %.2f radii; asleep: %v", rate, depth, w.Ball(0).Asleep())
		}
	}
}

func TestLiftCarriesAPile(t *testing.T) {
	w := NewWorld(Options{Gravity: down, Size: v2{410, 720}})
	lift := w.AddBox(Box{Position: v2{205, 430}, Size: v2{410, 20}})
	scatter(w, 400, 20, Ball{Bounce: 0.2})
	steps(w, 180)
	lift.SetVelocity(v2{0, -80})
	steps(w, 60)
	if under := w.QueryBox(nil, lift.Position().Add(v2{0, 200}), v2{410, 419}, 0); len(under) != 1 {
		t.Errorf("%d balls are in or under the lift", len(under)-1)
	}
}

func TestWorldIsDrawnStillWhileItIsNotStepped(t *testing.T) {
	for _, refresh := range []float64{25, 60, 144} {
		for _, mode := range []Interpolation{Linear, Path, Ahead} {
			w := NewWorld(Options{})
			w.Interpolation = mode
			ball := w.AddBall(Ball{Radius: 5, Velocity: v2{600, 0}})
			stopped, blended := 0, 0
			game := loop.Game{
				FixedUpdate: func(s loop.Step) {
					if s.Tick <= 31 || s.Tick > 90 {
						w.Step(s.Delta)
					}
				},
				Draw: func(f loop.Frame) {
					still := ball.At(f).Position == ball.Position() && w.Alpha(f) == 1
					if f.Tick > 31 && f.Tick <= 90 {
						if stopped++; stopped > 1 && !still {
							t.Fatalf("%v at %v Hz: it moves in frame %d of the stop", mode, refresh, stopped)
						}
					} else if f.Tick > 93 && f.Alpha > 0.01 && f.Alpha < 0.99 {
						if blended++; still {
							t.Fatalf("%v at %v Hz: it is not blended at tick %d", mode, refresh, f.Tick)
						}
					}
				},
			}
			l, err := loop.New(&loop.Simulated{Refresh: refresh + 0.3}, game, loop.Options{Duration: 3 * time.Second, Log: log.New(io.Discard, "", 0)})
			if err != nil || l.Run(t.Context()) != nil || stopped < 20 || blended < 20 {
				t.Fatal(err, stopped, blended)
			}
		}
	}
}

func TestRestingBallIsNotDrawnAheadOfItself(t *testing.T) {
	b := newBedroom(t)
	b.Interpolation = Ahead
	for _, body := range b.all() {
		if at := body.At(loop.Frame{Alpha: 0.9}).Position; math.Abs(at[1]-body.Position()[1]) > 1e-9 {
			t.Errorf("a %v is drawn at %v", body.Kind(), at)
		}
	}
}

func TestElasticBallsOnAFloorKeepTheirEnergyForAMinute(t *testing.T) {
	r := &trial{World: NewWorld(Options{Gravity: down, Size: v2{600, 2 * cageRadius}}), random: rand.New(rand.NewPCG(1, 1)), rate: 60}
	for i := range 200 {
		at := v2{float64(i%40)*14 + 20 + r.between(0, 1), 2*cageRadius - 20 - float64(i/40)*14}
		r.balls = append(r.balls, r.AddBall(Ball{Position: at, Velocity: v2{r.between(-100, 100), 0}, Radius: 6, Bounce: 1}))
	}
	start := r.energy()
	if r.run(60, nil); math.Abs(r.energy()/start-1) > 0.02 {
		t.Errorf("the energy is %.2f times what it was", r.energy()/start)
	}
}

func TestCrowdInTheAirFallsAsOneBallDoes(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	var balls []Body
	for range 50 {
		balls = append(balls, w.AddBall(Ball{Radius: 5}))
	}
	steps(w, 60)
	var centre v2
	for _, ball := range balls {
		centre = centre.Add(ball.Position().Mul(1.0 / 50))
	}
	expect(t, "the centre of mass", centre, v2{0, 450}, 1e-3)
}

func TestCrowdsMeetWithinALongStep(t *testing.T) {
	w := NewWorld(Options{})
	var balls []Body
	for _, at := range []v2{{-15, 0}, {-15, 10}, {15, 0}, {15, 10}} {
		balls = append(balls, w.AddBall(Ball{Position: at, Velocity: v2{-6 * at[0], 0}, Radius: 5}))
	}
	w.Step(time.Second / 3)
	expect(t, "position", balls[0].Position(), v2{-5, 0}, 1e-3)
}

func TestElasticCrowdSpawnedOnAFloorDoesNotJamAlongIt(t *testing.T) {
	w := NewWorld(Options{Size: v2{400, 400}})
	for range 100 {
		w.AddBall(Ball{Position: v2{200, 395}, Radius: 5, Bounce: 1})
	}
	if steps(w, 600); overlap(w) > 0.2 {
		t.Errorf("they overlap by %.2f radii", overlap(w))
	}
}

func TestBallsThatLeanOnEachOtherPassACornerThatTheyMiss(t *testing.T) {
	fall := func(ledgeX, ledgeY float64) v2 {
		w := NewWorld(Options{Gravity: down})
		w.AddBox(Box{Position: v2{ledgeX, ledgeY}, Size: v2{100, 20}})
		lower := w.AddBall(Ball{Velocity: v2{0, 3000}, Radius: 5})
		w.AddBall(Ball{Position: v2{0, -10}, Velocity: v2{0, 3010}, Radius: 5})
		steps(w, 4)
		return lower.Position()
	}
	for y := 20.0; y < 80; y++ {
		if free, past := fall(-1000, y), fall(-55.6, y); free.Sub(past).Len() > 1e-6 {
			t.Fatalf("past a ledge at %v it ends at %v, and with none at %v", y, past, free)
		}
	}
}
