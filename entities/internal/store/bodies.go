package store

import (
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// AddBall adds a ball, and returns its slot. It fills in the flags that follow from the rest.
func (s *Store) AddBall(at geom.Vec, radius float64, core BallCore, detail BallDetail, tag int, filter solid.Filter) int32 {
	i := int32(s.Balls.Len())
	detail.Slot = s.takeSlot(i, tag, filter)
	core.Inelastic, core.Filtered = detail.Restitution < 1, filter != solid.DefaultFilter
	core.Spins = detail.Spin != 0 || detail.Friction != 0
	s.Balls.add(at.Public(), radius, core, detail)
	s.placeBall(i, at)
	s.reindexBall(i)
	return detail.Slot
}

// AddSolid adds a box, capsule or character, and returns its slot.
func (s *Store) AddSolid(at geom.Vec, body solid.Solid, tag int) int32 {
	body.Slot = s.takeSlot(^int32(len(s.Solids.All())), tag, body.Filter)
	s.placeSolid(&body, at)
	s.Solids.Add(body)
	s.WakeAround(body.Slot)
	return body.Slot
}

// Teleport moves a body with no motion in between.
func (s *Store) Teleport(slot int32, to geom.Vec) {
	s.WakeAround(slot)
	if i, body := s.Find(s.Ref(slot)); body != nil {
		s.placeSolid(body, to)
	} else {
		s.placeBall(i, to)
	}
	s.WakeAround(slot)
}

func (s *Store) placeBall(i int32, at geom.Vec) {
	b, core, detail := &s.Balls, &s.Balls.Core[i], &s.Balls.Detail[i]
	b.Position[i] = s.Solids.Confine(at, geom.V(b.Radius[i], b.Radius[i])).Public()
	b.Previous[i] = b.Position[i]
	core.Trajectory, core.Grounded, core.Squeezed = Straight, false, false
	detail.CalmSteps, detail.Turned = 0, 0
}

func (s *Store) placeSolid(body *solid.Solid, at geom.Vec) {
	if body.Kind == solid.Character {
		at = s.Solids.Confine(at, body.Shape.Half)
	}
	body.Previous, body.Position, body.Travel, body.Turn = at, at, geom.Vec{}, 0
	body.Walker.Grounded, body.Walker.Squeezed, body.Walker.Drift = false, false, 0
	s.Paths.forget(body.Slot)
}

// BallFilter returns a ball's layers.
func (s *Store) BallFilter(i int32) solid.Filter {
	if !s.Balls.Core[i].Filtered {
		return solid.DefaultFilter
	}
	return s.slots.Rows[s.Balls.Detail[i].Slot].Filter
}

// BallsMeet reports whether two balls' layers let them collide.
func (s *Store) BallsMeet(i, j int32) bool { return s.BallFilter(i).Meets(s.BallFilter(j)) }

// Mover returns a ball as solids see it.
func (s *Store) Mover(i int32) solid.Mover {
	return solid.Mover{Radius: s.Balls.Radius[i], Filter: s.BallFilter(i)}
}

// Arrive ends a ball's way through the step at a place, or as near to it as is outside every solid.
func (s *Store) Arrive(i int32, at geom.Vec) {
	core, mover := &s.Balls.Core[i], s.Mover(i)
	at, core.Squeezed = s.Solids.Leave(&mover, geom.From(s.Balls.Previous[i]), at, core.Squeezed)
	s.Balls.Position[i] = at.Public()
}
