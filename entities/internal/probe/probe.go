// Package probe is the stage that finds the contacts which push nothing. It moves no body.
package probe

import (
	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/stage"
)

// Stage is the probe's scratch memory.
type Stage struct {
	stage.Context
	near []int32
}

// Run writes down the overlaps of the step.
func (s *Stage) Run(c stage.Context) {
	s.Context = c
	for _, i := range s.Solids.Active() {
		if body := s.Solids.At(i); body.Kind == solid.Character && s.Contacts.Wanted {
			s.character(body)
		}
	}
	for i := int32(0); int(i) < s.Balls.Len() && s.Solids.Sensors() > 0; i++ {
		if !s.Balls.Core[i].Asleep {
			s.ball(i)
		}
	}
}

func (s *Stage) character(c *solid.Solid) {
	mover, path := c.Mover(), [...]geom.Leg{{Position: c.Previous, Velocity: c.Travel}}
	s.near = s.Solids.Near(s.near, c.Bounds())
	for _, i := range s.near {
		other := s.Solids.At(i)
		if (other.Sensor || other.Kind == solid.Character && other.Slot > c.Slot) && s.Solids.Senses(other, &mover, path[:], c.Position) {
			s.Contacts.Add(s.Ref(c.Slot), s.Ref(other.Slot), events.Contact{Point: c.Position, Time: s.Timestep})
		}
	}
}

func (s *Stage) ball(i int32) {
	var room [1]geom.Leg
	mover, path, at := s.Mover(i), s.BallPath(i, &room), geom.From(s.Balls.Position[i])
	s.near = s.Solids.Fixtures(s.near[:0], path.Bounds(s.Timestep, mover.Radius).Union(s.Balls.Bounds(i)))
	for _, j := range s.near {
		if other := s.Solids.At(j); other.Sensor && s.Solids.Senses(other, &mover, path, at) {
			s.Contacts.Add(s.BallRef(i), s.Ref(other.Slot), events.Contact{Point: at, Time: s.Timestep})
		}
	}
}
