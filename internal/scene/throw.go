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
	// throwRestitution is that of both balls.
	throwRestitution = 0.55
	// maxMarks is enough for a whole throw at 1,000 frames a second.
	maxMarks = 4096
)

var throwStart = mgl64.Vec2{90, 640}

// Throw is a ball thrown past a kinematic platform, beside one with a variable timestep.
type Throw struct {
	Stage
	Platform         entities.Body
	VariableStepBall VariableStepBall
	// Trajectory is the fixed-step ball's in this throw, and VariableStepTrajectory the other ball's.
	Trajectory, VariableStepTrajectory Trajectory

	speed  float64
	random *rand.PCG
	age    time.Duration // of this throw
	launch mgl64.Vec2
	fresh  bool // Update has not seen this throw yet
}

// Trajectory is where a thrown ball was drawn, and where it landed.
type Trajectory struct {
	Marks   []mgl64.Vec2 // one for each drawn frame, until it lands
	Landed  bool
	Landing float64 // x
}

func newThrow(s Settings) Scene {
	world := entities.NewWorld(entities.Options{Gravity: mgl64.Vec2{0, gravity}, Size: Size})
	t := &Throw{Stage: Stage{World: world}, speed: s.Speed, random: rand.NewPCG(s.Seed, 0)}
	t.Trajectory.Marks, t.VariableStepTrajectory.Marks = make([]mgl64.Vec2, 0, maxMarks), make([]mgl64.Vec2, 0, maxMarks)
	t.Platform = world.AddBox(entities.Box{
		Position: mgl64.Vec2{640, platformBottom}, Size: mgl64.Vec2{200, 16}, Velocity: mgl64.Vec2{0, -platformSpeed},
	})
	t.Body = world.AddBall(entities.Ball{Position: throwStart, Radius: 18, Bounce: throwRestitution, Spin: 5})
	world.OnContact = func(c entities.Contact) {
		if c.B != t.Platform && c.Normal[1] < 0 {
			t.Trajectory.land(c.Point[0])
		}
	}
	t.throw()
	return t
}

func (t *Throw) throw() {
	t.launch = mgl64.Vec2{0.44 + spread(t.random, 0.09), -0.88 + spread(t.random, 0.02)}.Mul(t.speed)
	t.Body.Teleport(throwStart)
	t.Body.SetVelocity(t.launch)
	t.age, t.fresh, t.Trajectory.Landed = 0, true, false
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
		t.VariableStepBall = VariableStepBall{throwStart, t.launch, t.Body.Size()[0] / 2, throwRestitution}
		t.Trajectory.Marks, t.VariableStepTrajectory = t.Trajectory.Marks[:0], Trajectory{Marks: t.VariableStepTrajectory.Marks[:0]}
		t.fresh, delta = false, min(delta, t.age)
	}
	if delta == 0 {
		return
	}
	if t.VariableStepBall.move(delta, Size) {
		t.VariableStepTrajectory.land(t.VariableStepBall.Position[0])
	}
	t.VariableStepBall.bounceOn(t.Platform.Position(), t.Platform.Size(), t.Platform.Velocity())
	t.Trajectory.mark(t.Lead(f))
	t.VariableStepTrajectory.mark(t.VariableStepBall.Position)
}

func (t *Trajectory) land(x float64) {
	if !t.Landed {
		t.Landed, t.Landing = true, x
	}
}

func (t *Trajectory) mark(at mgl64.Vec2) {
	if !t.Landed && len(t.Marks) < maxMarks {
		t.Marks = append(t.Marks, at)
	}
}
