package scene

import (
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
)

const (
	throwEvery = 4 * time.Second
	// The platform goes up and down between these heights, at this speed.
	platformTop, platformBottom, platformSpeed = 340, 560, 150
	// maxMarks is enough for a whole flight at 1,000 frames a second.
	maxMarks = 4096
)

var throwStart = mgl64.Vec2{90, 640}

// Throw is a ball thrown past a moving platform, beside one with variable steps.
type Throw struct {
	Stage
	Platform entities.Body
	Naive    Naive
	// Flight is the ball's, and NaiveFlight the other's, in this throw.
	Flight, NaiveFlight Flight

	speed  float64
	random *rand.PCG
	age    time.Duration // of this throw
	launch mgl64.Vec2
	fresh  bool // Update has not seen this throw yet
}

// Flight is what a throw has left behind.
type Flight struct {
	Marks   []mgl64.Vec2 // one for each drawn frame, until it lands
	Landed  bool
	Landing float64 // x
}

func newThrow(s Settings) Scene {
	world := entities.NewWorld(entities.Options{Gravity: mgl64.Vec2{0, gravity}, Size: Size})
	t := &Throw{Stage: Stage{World: world}, speed: s.Speed, random: rand.NewPCG(s.Seed, 0)}
	t.Flight.Marks, t.NaiveFlight.Marks = make([]mgl64.Vec2, 0, maxMarks), make([]mgl64.Vec2, 0, maxMarks)
	t.Platform = world.AddBox(entities.Box{
		Position: mgl64.Vec2{640, platformBottom}, Size: mgl64.Vec2{200, 16}, Velocity: mgl64.Vec2{0, -platformSpeed},
	})
	t.Body = world.AddBall(entities.Ball{Position: throwStart, Radius: 18, Bounce: 0.55, Spin: 5})
	world.OnContact = func(c entities.Contact) {
		if c.B != t.Platform && c.Normal[1] < 0 {
			t.Flight.land(c.Point[0])
		}
	}
	t.throw()
	return t
}

func (t *Throw) throw() {
	t.launch = mgl64.Vec2{0.44 + spread(t.random, 0.09), -0.88 + spread(t.random, 0.02)}.Mul(t.speed)
	t.Body.Teleport(throwStart)
	t.Body.SetVelocity(t.launch)
	t.age, t.fresh, t.Flight.Landed = 0, true, false
}

// Step implements Scene.
func (t *Throw) Step(step loop.Step) {
	if t.age >= throwEvery {
		t.throw()
	}
	if y := t.Platform.Position()[1]; y <= platformTop {
		t.Platform.SetVelocity(mgl64.Vec2{0, platformSpeed})
	} else if y >= platformBottom {
		t.Platform.SetVelocity(mgl64.Vec2{0, -platformSpeed})
	}
	t.age += step.Delta
	t.Stage.Step(step)
}

// Update moves the variable-step ball and leaves the marks.
func (t *Throw) Update(f loop.Frame, mode entities.Interpolation) {
	t.Stage.Update(f, mode)
	delta := f.Delta
	if t.fresh {
		t.Naive = Naive{throwStart, t.launch, t.Body.Size()[0] / 2, 0.55}
		t.Flight.Marks, t.NaiveFlight = t.Flight.Marks[:0], Flight{Marks: t.NaiveFlight.Marks[:0]}
		t.fresh, delta = false, min(delta, t.age)
	}
	if delta == 0 {
		return
	}
	if t.Naive.move(delta, Size) {
		t.NaiveFlight.land(t.Naive.Position[0])
	}
	t.Naive.bounceOn(t.Platform.Position(), t.Platform.Size(), t.Platform.Velocity())
	t.Flight.mark(t.Lead(f))
	t.NaiveFlight.mark(t.Naive.Position)
}

func (f *Flight) land(x float64) {
	if !f.Landed {
		f.Landed, f.Landing = true, x
	}
}

func (f *Flight) mark(at mgl64.Vec2) {
	if !f.Landed && len(f.Marks) < maxMarks {
		f.Marks = append(f.Marks, at)
	}
}
