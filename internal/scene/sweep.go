package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
)

// Sweep is one ball crossing the scene at a steady speed: the test pattern for judder.
type Sweep struct{ Stage }

func newSweep(s Settings) Scene {
	world := entities.NewWorld(entities.Options{})
	ball := world.AddBall(entities.Ball{Position: mgl64.Vec2{0, Size[1] / 2}, Velocity: mgl64.Vec2{s.Speed, 0}, Radius: 24})
	return &Sweep{Stage{world, ball}}
}

// Step starts the ball over before it moves it, so that it never pauses.
func (s *Sweep) Step(step loop.Step) {
	if at := s.Body.Position(); at[0] >= Size[0] {
		s.Body.Teleport(mgl64.Vec2{math.Mod(at[0], Size[0]), at[1]})
	}
	s.Stage.Step(step)
}
