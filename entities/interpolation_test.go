package entities

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/loop"
)

func TestTrackedRollsItselfAndStopsWhenLeftAlone(t *testing.T) {
	x := Track(0, BlendNumber)
	check := func(tick int64, want float64) {
		t.Helper()
		if got := x.At(loop.Frame{Tick: tick, Alpha: 0.5}); got != want {
			t.Errorf("tick %d: %v, want %v", tick, got, want)
		}
	}
	x.Set(loop.Step{Tick: 1}, 4)
	x.Set(loop.Step{Tick: 1}, 10)
	check(1, 5)
	check(2, 10)
	x.Set(loop.Step{Tick: 9}, 20)
	check(9, 15)
	x.Teleport(100)
	check(9, 100)
	x.Set(loop.Step{Tick: 10}, 102)
	check(10, 101)
}

func TestBlends(t *testing.T) {
	if got := BlendAngle(mgl64.DegToRad(179), mgl64.DegToRad(-179), 0.5); math.Abs(got-math.Pi) > 1e-12 {
		t.Errorf("angle: %v", got)
	}
	if got := BlendVec3(mgl64.Vec3{0, 2, 4}, mgl64.Vec3{4, 2, 0}, 0.25); got != (mgl64.Vec3{1, 2, 3}) {
		t.Errorf("vector: %v", got)
	}
	type colour struct{ R, G, B, A float32 }
	if got := BlendColor(colour{1, 0.5, 0, 1}, colour{}, 0.5); got != (colour{1, 0.5, 0, 0.5}) {
		t.Errorf("colour: %v", got)
	}
	quarter := mgl64.QuatRotate(math.Pi/2, mgl64.Vec3{0, 0, 1}).Scale(-1)
	got := BlendQuat(mgl64.QuatIdent(), quarter, 1.0/3).Rotate(mgl64.Vec3{1, 0, 0})
	expect(t, "quaternion", got.Vec2(), v2{math.Sqrt(3) / 2, 0.5}, 1e-12)
}

func TestChildKeepsToItsCircle(t *testing.T) {
	parent := NewNode(nil, Pose{})
	child := NewNode(parent, Pose{Position: v2{100, 0}})
	for tick := int64(1); tick < 30; tick++ {
		parent.Set(loop.Step{Tick: tick}, Pose{Angle: parent.Local().Angle + math.Pi/6})
		sin, cos := math.Sincos((float64(tick) - 0.5) * math.Pi / 6)
		expect(t, "the child", child.At(loop.Frame{Tick: tick, Alpha: 0.5}).Position, v2{100 * cos, 100 * sin}, 1e-9)
	}
}

func play(t *testing.T, hz float64, game loop.Game) {
	t.Helper()
	l, err := loop.New(&loop.Simulated{Refresh: hz}, game, loop.Options{Duration: 2 * time.Second})
	if err == nil {
		err = l.Run(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestLockedCameraHoldsItsBodyStill(t *testing.T) {
	for _, mode := range []Interpolation{Linear, Off, Path, Ahead} {
		w := NewWorld(Options{Gravity: down, Size: screen})
		w.Interpolation = mode
		ball := w.AddBall(Ball{Position: v2{100, 100}, Velocity: v2{3000, 0}, Radius: 9, Bounce: 1})
		camera := NewCamera(screen)
		camera.Lock(ball)
		play(t, 144, loop.Game{
			FixedUpdate: func(s loop.Step) {
				w.Step(s.Delta)
				camera.SetZoom(s, 4)
				expect(t, "the cursor", camera.ToWorld(v2{680, 340}), ball.Position().Add(v2{10, -5}), 1e-9)
			},
			Draw: func(f loop.Frame) {
				centre, zoom := camera.At(f)
				expect(t, "the ball on screen", ball.At(f).Position.Sub(centre).Mul(zoom), v2{}, 0.01)
			},
		})
	}
}

func TestCameraEasesAlikeAtAnyRefreshRate(t *testing.T) {
	for _, hz := range []float64{24, 60, 144, 500} {
		camera := NewCamera(v2{})
		var centre v2
		play(t, hz, loop.Game{
			FixedUpdate: func(s loop.Step) { camera.Follow(s, v2{100, 0}, time.Second) },
			Draw:        func(f loop.Frame) { centre, _ = camera.At(f) },
		})
		expect(t, "the centre", centre, v2{100 * (1 - math.Pow(60.0/61, 119)), 0}, 1e-4)
	}
}

func TestFadeFromNothingNeverGivesTheZeroColour(t *testing.T) {
	if got := BlendColor(rgba{}, rgba{A: 1}, 0); got == (rgba{}) || got.A != 0 {
		t.Error(got)
	}
}

func TestTurnedCameraTurnsTheCursorAndIsBlended(t *testing.T) {
	camera := NewCamera(v2{200, 100})
	camera.SetAngle(loop.Step{Tick: 1}, math.Pi/2)
	camera.SetAngle(loop.Step{Tick: 1}, math.NaN())
	if got := camera.ToWorld(v2{110, 50}); got.Sub(v2{100, 60}).Len() > 1e-9 {
		t.Error("right of the middle is", got)
	}
	if _, _, angle := camera.TurnedAt(loop.Frame{Tick: 1, Alpha: 0.5}); angle != math.Pi/4 {
		t.Error("half way it has turned", angle)
	}
}

func TestConfinedCameraShowsNothingBeyondTheLevel(t *testing.T) {
	camera := NewCamera(v2{200, 100})
	camera.Confine(v2{}, v2{1000, 40})
	camera.SetZoom(loop.Step{Tick: 1}, 2)
	for x, want := range map[float64]v2{-70: {50, 20}, 300: {300, 20}, 990: {950, 20}} {
		camera.Teleport(v2{x, 0})
		if got, _ := camera.At(loop.Frame{Tick: 2}); got != want || camera.ToWorld(v2{100, 50}) != want {
			t.Errorf("aimed at %v, it shows %v, want %v", x, got, want)
		}
	}
}
