package store

import (
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// ResizeBall changes a ball's radius, and keeps it against the solid that it rests on.
// It reports false, and changes nothing, if the ball cannot grow clear of the solids.
func (s *Store) ResizeBall(i int32, radius float64) bool {
	b, from, mover := &s.Balls, geom.From(s.Balls.Position[i]), s.Mover(i)
	growth := radius - mover.Radius
	to := from.Plus(growth, s.restingNormal(&mover, from))
	mover.Radius = radius
	if growth > 0 {
		to, _ = s.Solids.Leave(&mover, to, s.Solids.Confine(to, mover.Reach()), false)
		if !s.Solids.Fits(&mover, to, s.Solids.Delta) {
			return false
		}
	}
	slot := b.Detail[i].Slot
	s.WakeAround(slot)
	b.Radius[i], b.Position[i], b.Previous[i] = radius, to.Public(), geom.From(b.Previous[i]).Add(to.Sub(from)).Public()
	b.Core[i].Trajectory = Straight
	s.WakeAround(slot)
	return true
}

// restingNormal returns the normal of the solid that best holds a ball up, or zero if it rests on none.
func (s *Store) restingNormal(m *solid.Mover, at geom.Vec) (best geom.Vec) {
	s.near = s.Solids.Near(s.near, geom.Around(at, m.Reach()))
	for _, i := range s.near {
		body := s.Solids.At(i)
		normal, gap := body.Gap(m, at)
		if gap > -geom.Sunk && gap < geom.Sunk && body.Blocks(m) && body.Stops(normal) && normal.Dot(s.Gravity) < best.Dot(s.Gravity) {
			best = normal
		}
	}
	return best
}

// Reshape gives a solid another shape, and moves it to a place without changing how it was moving.
func (s *Store) Reshape(body *solid.Solid, shape geom.Shape, to geom.Vec) {
	s.WakeAround(body.Slot)
	body.Previous, body.Position, body.Shape = body.Previous.Add(to.Sub(body.Position)), to, shape
	if body.Kind == solid.Capsule {
		turn := body.Turn
		body.Arm.From, body.Arm.To = shape.From, shape.To
		body.SetAngle(body.Arm.Angle)
		body.Turn = turn
	}
	s.WakeAround(body.Slot)
}
