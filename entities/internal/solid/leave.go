package solid

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

const (
	// stuckDepth is the share of its reach by which a mover must be in a solid to look for another way out.
	stuckDepth = 0.1
	// escapeReaches is the longest such way, in the mover's reaches.
	escapeReaches = 4
	// shallow is the share of its reach by which a mover may be moved with no sweep. It cannot get through anything so.
	shallow = 0.25
	// maxPushes bounds the search for such a move, and narrowestSine the angle of a corner that it leads out of.
	maxPushes, narrowestSine = 8, 0.05
)

// Leave pushes a mover out of the solids that it has ended a step in, if there is room.
//
// A mover that a solid has run over, because there was no room, is squeezed. The shortest way
// out would soon be through the solid's far side, so it stays where it is until it is free.
func (s *Set) Leave(m *Mover, began, at geom.Vec, squeezed bool) (_ geom.Vec, stillSqueezed bool) {
	if s.Empty() || !s.findInside(m, at) {
		return at, false
	}
	runOver := squeezed
	for _, i := range s.inside {
		solid := s.At(i)
		if solid.OneWay {
			continue
		}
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
	if to, free := s.depenetrate(m, began, at); free && !runOver {
		return to, false
	}
	s.inside = slices.DeleteFunc(s.inside, func(i int32) bool { return s.At(i).OneWay })
	if len(s.inside) == 0 {
		return at, false
	}
	if squeezed || slices.ContainsFunc(s.inside, func(i int32) bool { return s.At(i).Moves() }) {
		return at, true
	}
	return s.escape(m, at), false
}

// findInside lists the solids that can block a mover, and that it is in.
func (s *Set) findInside(m *Mover, at geom.Vec) (found bool) {
	if bounds := geom.Around(at, m.Reach()); m.Radius > 0 {
		s.inside = s.Near(s.inside, bounds)
	} else {
		s.inside = s.Fixtures(s.inside[:0], bounds)
	}
	s.inside = slices.DeleteFunc(s.inside, func(i int32) bool {
		solid := s.At(i)
		_, gap := solid.Gap(m, at)
		return gap >= -geom.Sunk || solid.Slot < 0 || !solid.Blocks(m)
	})
	return len(s.inside) > 0
}

// depenetrate frees a mover that is only a little way into some solids, as in the corner of two slopes,
// where the way out of each leads into the other. It reports whether it could.
func (s *Set) depenetrate(m *Mover, began, at geom.Vec) (to geom.Vec, free bool) {
	reach := m.Reach()
	limit := geom.Mul(shallow, min(reach.X, reach.Y))
	s.near, s.held = s.Near(s.near, geom.Around(at, reach.Grown(limit))), s.held[:0]
	for _, i := range s.near {
		solid := s.At(i)
		if solid.Blocks(m) && (solid.Kind != Character || m.Radius > 0) && (!solid.OneWay || s.Holds(solid, m, began, at, s.near)) {
			s.held = append(s.held, i)
		}
	}
	to = at
	var last geom.Vec
	boxesOnly := true // Pushes along the axes lead out of boxes exactly, so a mover that is still in those is crushed.
	for pushes := 0; pushes < maxPushes && to.Sub(at).Length() <= limit; pushes++ {
		solid, normal, depth := s.deepest(m, to, s.held)
		if depth < geom.Sunk/2 {
			return to, !boxesOnly
		}
		boxesOnly = boxesOnly && solid.Kind != Capsule && !solid.OneWay
		way := normal
		if along := last.Perp(); last.Dot(normal) < 0 && math.Abs(along.Dot(normal)) > narrowestSine {
			way = along.Scale(1 / along.Dot(normal)) // along the last surface, and not back into it
		}
		to, last = to.Plus(depth, way), normal
	}
	return at, false
}

// Holds reports whether a one-way solid holds up a mover that has gone from one place to another in
// the last step: it began on the solid side, and is still there, if perhaps a little way in.
func (s *Set) Holds(solid *Solid, m *Mover, began, at geom.Vec, near []int32) bool {
	before, gap := s.GapAt(solid, m, began, 0)
	now, _ := solid.Gap(m, at)
	if gap < -2*geom.Sunk || !solid.Stops(before) || !solid.Stops(now) {
		return false
	}
	// It may have begun off this piece's end, on its way through the piece before.
	return gap < 2*geom.Sunk && !solid.Shape.Rounds(before) || !slices.ContainsFunc(near, func(i int32) bool {
		_, gap := s.GapAt(s.At(i), m, began, 0)
		return gap < -2*geom.Sunk && s.At(i).OneWay && s.At(i).Blocks(m)
	})
}

// deepest returns that one of some solids which a mover is furthest in, the way out of it, and how far that is.
func (s *Set) deepest(m *Mover, at geom.Vec, solids []int32) (solid *Solid, normal geom.Vec, depth float64) {
	for _, i := range solids {
		if n, gap := s.At(i).Gap(m, at); -gap > depth {
			solid, normal, depth = s.At(i), n, -gap
		}
	}
	return solid, normal, depth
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
func (s *Set) depth(m *Mover, at geom.Vec) float64 {
	_, _, depth := s.deepest(m, at, s.inside)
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
