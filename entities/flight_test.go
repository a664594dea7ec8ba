package entities

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/response"
	"github.com/evenstep/evenstep/loop"
)

type v2 = mgl64.Vec2

const tick = time.Second / 60

var (
	down   = v2{0, 900}
	screen = v2{1280, 720}
)

func steps(w *World, n int) {
	for range n {
		w.Step(tick)
	}
}

func expect(t *testing.T, what string, got, want v2, tolerance float64) {
	t.Helper()
	if distance := got.Sub(want).Len(); math.IsNaN(distance) || distance > tolerance {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func TestBallFollowsItsParabola(t *testing.T) {
	for _, rate := range []int{1, 10, 250, 10000} {
		w := NewWorld(Options{Gravity: down})
		ball := w.AddBall(Ball{Velocity: v2{30, -400}, Radius: 1})
		for range 2 * rate {
			w.Step(time.Second / time.Duration(rate))
		}
		expect(t, "position", ball.Position(), v2{60, -800 + 1800}, 1e-8)
	}
}

func TestBounceHappensAtItsTrueInstant(t *testing.T) {
	w := NewWorld(Options{Gravity: down, Size: screen})
	ball := w.AddBall(Ball{Position: v2{100, 710 - 112.5}, Radius: 10, Bounce: 0.5}) // lands at 0.5 s, at 450
	var contacts []Contact
	w.OnContact = func(c Contact) { contacts = append(contacts, c) }
	w.Step(700 * time.Millisecond)
	expect(t, "position", ball.Position(), v2{100, 710 - 225*0.2 + 450*0.04}, 1e-9)
	if len(contacts) != 1 || contacts[0] != (Contact{A: ball, Point: v2{100, 720}, Normal: v2{0, -1}, Speed: 450}) {
		t.Errorf("%+v", contacts)
	}
}

func TestFastBallNeverCrossesAThinWall(t *testing.T) {
	for offset := 0.0; offset < 100; offset += 0.25 {
		w := NewWorld(Options{Size: screen})
		w.AddBox(Box{Position: v2{640, 360}, Size: v2{2, 720}})
		ball := w.AddBall(Ball{Position: v2{400 + offset, 300}, Velocity: v2{4800, 3600}, Radius: 1, Bounce: 1})
		for range 120 {
			if w.Step(tick); ball.Position()[0] > 638+1e-6 || math.Abs(ball.Velocity().Len()-6000) > 1e-6 {
				t.Fatalf("offset %v: at %v, moving %v", offset, ball.Position(), ball.Velocity())
			}
		}
	}
}

func TestCornerReflectsAlongItsNormal(t *testing.T) {
	w := NewWorld(Options{})
	w.AddBox(Box{Position: v2{50, 50}, Size: v2{100, 100}})
	ball := w.AddBall(Ball{Position: v2{-100, -3}, Velocity: v2{1000, 0}, Radius: 5, Bounce: 1})
	w.Step(time.Second) // It touches at (-4, -3), where the normal is (-0.8, -0.6).
	expect(t, "velocity", ball.Velocity(), v2{1000 - 1600*0.8, -1600 * 0.6}, 1e-3)
}

func TestBallsAmongRandomBoxesStayOutAndKeepTheirEnergy(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		w := NewWorld(Options{Gravity: down, Size: screen})
		for range 12 {
			w.AddBox(Box{Position: v2{1280 * random.Float64(), 200 + 520*random.Float64()}, Size: v2{2 + 150*random.Float64(), 2 + 150*random.Float64()}})
		}
		bounce := float64(seed%3) / 2
		ball := w.AddBall(Ball{Position: v2{640, 50}, Velocity: v2{6000*random.Float64() - 3000, 500}, Radius: 15, Bounce: bounce, Friction: 1 - bounce})
		energy := func() float64 { return ball.Velocity().Dot(ball.Velocity())/2 + 900*(720-ball.Position()[1]) }
		start := energy()
		for range 3600 {
			w.Step(tick)
			if inside := w.QueryCircle(nil, ball.Position(), 15-1e-3, 0); len(inside) != 1 {
				t.Fatalf("seed %d: the ball is in a box, at %v", seed, ball.Position())
			}
		}
		if bounce == 1 && math.Abs(energy()/start-1) > 1e-3 {
			t.Errorf("seed %d: energy went from %v to %v", seed, start, energy())
		}
		if moved := ball.Position().Sub(ball.Previous().Position).Len(); bounce < 1 && moved > 1e-6 {
			t.Errorf("seed %d: still moves %v a step at %v", seed, moved, ball.Position())
		}
	}
}

func TestBallRestsWedgedBetweenTwoCorners(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{-56, 50}, Size: v2{100, 100}})
	w.AddBox(Box{Position: v2{56, 50}, Size: v2{100, 100}})
	ball := w.AddBall(Ball{Position: v2{1, -12}, Radius: 10, Bounce: 0.3})
	steps(w, 300)
	for range 60 {
		w.Step(tick)
		expect(t, "position", ball.Position(), v2{0, -8}, 1e-3)
	}
}

func TestSlidingBallRollsAtTwoThirdsAndThenStops(t *testing.T) {
	w := NewWorld(Options{Gravity: down, Size: v2{1e5, 100}})
	ball := w.AddBall(Ball{Position: v2{50, 90}, Velocity: v2{300, 0}, Radius: 10, Friction: 0.5})
	steps(w, 30)
	rolling := 200 - 0.5*response.RollingDrag*900*0.5
	expect(t, "centre and rim speed", v2{ball.Velocity()[0], 10 * ball.Spin()}, v2{rolling, rolling}, 1e-3)
	steps(w, 300)
	if ball.Velocity().Len() > 1e-9 || !ball.OnGround() {
		t.Errorf("moving at %v", ball.Velocity())
	}
}

func TestBallRidesAPlatformWithoutHopping(t *testing.T) {
	for _, bounce := range []float64{0, 1} {
		w := NewWorld(Options{Gravity: down})
		platform := w.AddBox(Box{Position: v2{0, 20}, Size: v2{200, 20}})
		ball := w.AddBall(Ball{Radius: 10, Bounce: bounce})
		for i := range 600 {
			platform.SetVelocity(v2{0, 250 * math.Sin(float64(i)/20)})
			w.Step(tick)
			expect(t, "offset", ball.Position().Sub(platform.Position()), v2{0, -20}, 1e-6)
		}
	}
}

func TestSqueezedBallStaysPutInBoundedWork(t *testing.T) {
	for _, bounce := range []float64{0, 0.5, 1} {
		w := NewWorld(Options{Gravity: down, Size: screen})
		press := w.AddBox(Box{Position: v2{640, 400}, Size: v2{600, 400}, Velocity: v2{0, 50}})
		ball := w.AddBall(Ball{Position: v2{640, 650}, Radius: 10, Bounce: bounce})
		for range 200 {
			if w.Step(tick); len(w.store.Paths.Of(ball.ref.Slot)) > 100 {
				t.Fatalf("bounce %v: %d hits in a step", bounce, len(w.store.Paths.Of(ball.ref.Slot)))
			}
			if press.Position()[1]+200 > 701 {
				expect(t, "position", ball.Position(), v2{640, 710}, 1e-6)
				expect(t, "velocity", ball.Velocity(), v2{}, 1e-6)
			}
		}
	}
}

func TestOneWayBoxAndSensorLetABallThrough(t *testing.T) {
	w := NewWorld(Options{Gravity: down})
	w.AddBox(Box{Position: v2{0, -100}, Size: v2{100, 10}, OneWay: true})
	sensor := w.AddBox(Box{Position: v2{0, -50}, Size: v2{100, 1}, Sensor: true})
	ball := w.AddBall(Ball{Velocity: v2{0, -900}, Radius: 1})
	sensed := 0
	w.OnContact = func(c Contact) {
		if other, ok := c.Other(sensor); ok && other == ball {
			sensed++
		}
	}
	steps(w, 180)
	expect(t, "position", ball.Position(), v2{0, -106}, 1e-6)
	if sensed != 1 {
		t.Errorf("sensed %d times", sensed)
	}
}

func TestPathGoesThroughTheBounceThatLinearCuts(t *testing.T) {
	w := NewWorld(Options{Size: screen})
	ball := w.AddBall(Ball{Position: v2{100, 660}, Velocity: v2{100, 100}, Radius: 10, Bounce: 1})
	w.Step(time.Second)
	for mode, want := range map[Interpolation]v2{Linear: {150, 660}, Path: {150, 710}, Off: {200, 660}, Ahead: {250, 610}} {
		w.Interpolation = mode
		expect(t, mode.String(), ball.At(loop.Frame{Alpha: 0.5}).Position, want, 1e-9)
	}
}

func TestSpawnAndTeleportDrawNoStreak(t *testing.T) {
	for _, mode := range []Interpolation{Linear, Path, Off} {
		w := NewWorld(Options{Gravity: down, Size: screen})
		w.Interpolation = mode
		bodies := []Body{
			w.AddBall(Ball{Position: v2{50, 709}, Velocity: v2{0, 500}, Radius: 10, Bounce: 1}),
			w.AddBall(Ball{Position: v2{50, 50}, Radius: 10}),
			w.AddCharacter(Character{Position: v2{200, 200}, Size: v2{10, 10}}),
		}
		w.Step(tick)
		for _, body := range bodies {
			body.Teleport(v2{300, 300})
		}
		for _, body := range append(bodies, w.AddBall(Ball{Position: v2{300, 300}, Radius: 10})) {
			expect(t, mode.String(), body.At(loop.Frame{Alpha: 0.4}).Position, v2{300, 300}, 0)
		}
	}
}

func TestFastSpinIsDrawnTheWayItTurns(t *testing.T) {
	w := NewWorld(Options{})
	ball := w.AddBall(Ball{Radius: 1, Spin: mgl64.DegToRad(200)})
	for i := range 10 {
		w.Step(time.Second)
		got := mgl64.RadToDeg(ball.At(loop.Frame{Alpha: 0.25}).Angle)
		if math.Abs(math.Remainder(got-float64(200*i+50), 360)) > 1e-9 {
			t.Fatalf("step %d: %v°", i+1, got)
		}
	}
}
