package scene

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
)

// RaceKind is the first scene of the tour. It has no key, and so is not in Kinds.
var RaceKind = Kind{Name: "race", Speed: 120, MaxSpeed: MaxSpeed, make: newRace}

// Race is two runners that are meant to have the same speed. It is Player with no keys to hold.
type Race struct {
	// Stage has the runner that moves by time, in each step.
	Stage
	// Rival is how far the other runner has come. It moves a fixed amount in each frame.
	Rival float64

	speed float64
}

func newRace(s Settings) Scene {
	world := entities.NewWorld(entities.Options{})
	runner := world.AddBall(entities.Ball{Velocity: mgl64.Vec2{s.Speed, 0}, Radius: 24})
	return &Race{Stage: Stage{world, runner}, speed: s.Speed}
}

// Update moves the rival.
func (r *Race) Update(f loop.Frame, mode entities.Interpolation) {
	r.Stage.Update(f, mode)
	r.Rival += r.speed / rivalRate
}
