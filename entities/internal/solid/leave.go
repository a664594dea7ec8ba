package solid

import (
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

const (
	// stuckDepth is the share of its reach by which a mover must be in a solid to look for another way out.
	stuckDepth = 0.1
	// escapeReaches is the longest such way, in the mover's reaches.
	escapeReaches = 4
)

// Leave pushes a mover out of the solids that it has ended a step in, if there is room.
//
// A mover that a solid has run over, because there was no room, is squeezed. The shortest way
// out would soon be through the solid's far side, so it stays where it is until it is free.
func (s *Set) Leave(m *Mover, began, at geom.Vec, squeezed bool) (_ geom.Vec, stillSqueezed bool) {
	if s.Empty() || !s.findInside(m, at) {
		return at, false
	}
	for _, i := range s.inside {
		solid := s.At(i)
		normal, gap := solid.Gap(m, at)
		shape := s.ShapeAt(solid, m, 0)
		_, gapBefore := shape.Surface(began.Sub(solid.Previous))
		squeezed = squeezed || solid.Moves() && gapBefore >= -geom.Sunk
		if gap < -geom.Sunk && (!squeezed || s.withinStride(solid, m, at, normal, -gap)) {
			at = s.shove(m, at, normal, -gap)
		}
	}
	if !s.findInside(m, at) {
		return at, false
	}
	if squeezed || slices.ContainsFunc(s.inside, func(i int32) bool { return s.At(i).Moves() }) {
		return at, true
	}
	return s.escape(m, at), false
}

// findInside lists the solids that a mover should not be in, and is.
func (s *Set) findInside(m *Mover, at geom.Vec) (found bool) {
	if bounds := geom.Around(at, m.Reach()); m.Radius > 0 {
		s.inside = s.Near(s.inside, bounds)
	} else {
		s.inside = s.Fixtures(s.inside[:0], bounds)
	}
	s.inside = slices.DeleteFunc(s.inside, func(i int32) bool {
		solid := s.At(i)
		_, gap := solid.Gap(m, at)
		return gap >= -geom.Sunk || solid.Slot < 0 || solid.OneWay || !solid.Blocks(m)
	})
	return len(s.inside) > 0
}

// withinStride reports whether a push is no more than the solid's own motion accounts for.
func (s *Set) withinStride(solid *Solid, m *Mover, at, normal geom.Vec, depth float64) bool {
	if reach := m.Reach(); solid.Turn != 0 && depth < geom.Mul(buried, min(reach.X, reach.Y)) {
		return true
	}
	velocity := solid.VelocityAt(at, s.Delta)
	return velocity.Dot(normal) >= 0 && depth <= geom.Mul(2, geom.Mul(velocity.Length(), s.Delta))
}

// escape takes the shortest way along an axis that clears every solid at once. Between
// two tiles, the way out of each alone only leads into the other.
func (s *Set) escape(m *Mover, at geom.Vec) geom.Vec {
	reach := m.Reach()
	if s.depth(m, at) < geom.Mul(stuckDepth, min(reach.X, reach.Y)) {
		return at
	}
	best, shortest := at, geom.Mul(escapeReaches, max(reach.X, reach.Y))
	for _, direction := range [...]geom.Vec{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}} {
		distance := 0.0
		for _, i := range s.inside {
			distance = max(distance, exit(s.At(i), m, at, direction, shortest))
		}
		if distance >= shortest {
			continue
		}
		if to := s.shove(m, at, direction, distance); s.depth(m, to) <= geom.Sunk {
			best, shortest = to, distance
		}
	}
	return best
}

// depth is how far a mover is in the deepest of the solids that findInside listed.
func (s *Set) depth(m *Mover, at geom.Vec) (depth float64) {
	for _, i := range s.inside {
		_, gap := s.At(i).Gap(m, at)
		depth = max(depth, -gap)
	}
	return depth
}

// exit returns how far a mover must go in a direction to leave a solid, or limit if that is not enough.
// It comes back from the limit until it touches.
func exit(solid *Solid, m *Mover, at, direction geom.Vec, limit float64) float64 {
	shape := solid.Shape.Grown(m.Half, m.Radius)
	back := geom.Leg{Position: at.Sub(solid.Position).Plus(limit, direction), Velocity: direction.Scale(-1)}
	t, _, _ := shape.Sweep(&back, limit, 0)
	return limit - t
}
