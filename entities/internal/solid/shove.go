package solid

import "github.com/evenstep/evenstep/entities/internal/geom"

const (
	// instant, in seconds, is so brief that kinematic bodies stand still meanwhile.
	instant = 1e-12
	// maxGlides is enough to follow a floor into a corner.
	maxGlides = 3
)

// Shift moves a character in no time, at a time within the last step, until it hits something.
func (s *Set) Shift(m *Mover, from, by geom.Vec, t float64) geom.Vec {
	return s.shift(m, &geom.Leg{Start: t, Position: from, Velocity: by.Scale(1 / instant)})
}

func (s *Set) shift(m *Mover, leg *geom.Leg) geom.Vec {
	return leg.Position.Plus(s.FirstBlock(m, leg, instant, nil).After, leg.Velocity)
}

// Nudge moves a ball at the end of a step, along each axis as far as solids let it.
func (s *Set) Nudge(m *Mover, from, by geom.Vec) geom.Vec {
	for _, part := range [...]geom.Vec{{X: by.X}, {Y: by.Y}} {
		share, _ := s.freeShare(m, from, part, func(solid *Solid) bool { return solid.Slot < 0 })
		from = from.Plus(share, part)
	}
	return s.Confine(from, m.Reach())
}

// Glide moves a ball, and slides it along the solids that stand still.
func (s *Set) Glide(m *Mover, from, to geom.Vec) geom.Vec {
	for range maxGlides {
		by := to.Sub(from)
		share, normal := s.freeShare(m, from, by, (*Solid).Moves)
		if share == 1 {
			from = to
			break
		}
		from = from.Plus(share, by)
		to = to.Plus(from.Sub(to).Dot(normal), normal)
	}
	return s.Confine(from, m.Reach())
}

// freeShare returns how much of a straight move a ball can make, with the solids as they stand now.
func (s *Set) freeShare(m *Mover, from, by geom.Vec, passes func(*Solid) bool) (share float64, normal geom.Vec) {
	share = 1
	reach := by.Abs().Grown(m.Radius)
	s.near = s.Near(s.near, geom.Around(from, reach))
	for _, i := range s.near {
		solid := s.At(i)
		if !solid.Blocks(m) || passes(solid) || !solid.Near(from, reach) {
			continue
		}
		shape := solid.Shape.Grown(m.Half, m.Radius)
		t, n, hit := shape.Sweep(&geom.Leg{Position: from.Sub(solid.Position), Velocity: by}, share, 0)
		if hit && solid.Stops(n) && !s.Seam(solid, m, from.Plus(t, by), n, s.Delta, s.near) {
			share, normal = t, n
		}
	}
	return share, normal
}

func (s *Set) shove(m *Mover, from, direction geom.Vec, distance float64) geom.Vec {
	if m.Radius > 0 {
		return s.Nudge(m, from, direction.Scale(distance))
	}
	return s.shift(m, &geom.Leg{Start: s.Delta, Position: from, Velocity: direction.Scale(distance / instant)})
}
