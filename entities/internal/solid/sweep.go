package solid

import (
	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Hit is a mover meeting a solid.
type Hit struct {
	Solid   *Solid  // nil if nothing was hit
	After   float64 // seconds into the leg
	Normal  geom.Vec
	Surface geom.Vec // the solid's velocity at that spot
	Depth   float64  // by which a turning solid has got into the mover
}

// Touch is a hit as a game hears of it.
type Touch struct {
	Solid         *Solid
	Time, Speed   float64
	Point, Normal geom.Vec
}

// ShapeAt returns where a mover's centre would overlap a solid, around the solid's position
// at a time within the last step.
func (s *Set) ShapeAt(solid *Solid, m *Mover, t float64) geom.Shape {
	if solid.Turn == 0 {
		return solid.Shape.Grown(m.Half, m.Radius)
	}
	return solid.turnedTo(solid.Arm.Angle+geom.Mul(solid.Turn, t-s.Delta)).Grown(m.Half, m.Radius)
}

// Sweep finds when, within span, a mover on a leg hits one solid. See [geom.Shape.Sweep] for cling.
func (s *Set) Sweep(solid *Solid, m *Mover, leg *geom.Leg, span, cling float64) (Hit, bool) {
	relative := *leg
	relative.Position, relative.Velocity = leg.Position.Sub(solid.At(leg.Start)), leg.Velocity.Sub(solid.Travel)
	if solid.Turn != 0 && span > instant {
		return s.sweepTurning(solid, m, relative, span)
	}
	shape := solid.Shape.Grown(m.Half, m.Radius)
	after, normal, ok := shape.Sweep(&relative, span, cling)
	return Hit{Solid: solid, After: after, Normal: normal, Surface: solid.Travel}, ok
}

// Seam reports whether a ball meets a solid only at a corner or end that a neighbour
// carries on from. That makes a row of tiles, or a chain of segments, one surface.
func (s *Set) Seam(solid *Solid, m *Mover, centre, normal geom.Vec, t float64, near []int32) bool {
	if solid.Turn != 0 || !solid.Shape.Rounds(normal) {
		return false
	}
	_, distance := solid.Shape.Surface(centre.Sub(solid.At(t)))
	corner := centre.Plus(-distance, normal)
	for _, i := range near {
		other := s.At(i)
		if other == solid || !other.Blocks(m) || other.Travel != solid.Travel || other.Turn != 0 || other.OneWay && !solid.OneWay {
			continue
		}
		_, fromCentre := other.Shape.Surface(centre.Sub(other.At(t)))
		if _, fromCorner := other.Shape.Surface(corner.Sub(other.At(t))); fromCorner < geom.Sunk && fromCentre < distance {
			return true
		}
	}
	return false
}

// FirstBlock returns a character's first hit on a straight leg within span, or else span and no solid.
// It passes through those for which passes, if given, is true.
func (s *Set) FirstBlock(m *Mover, leg *geom.Leg, span float64, passes func(Hit) bool) Hit {
	first, firstOnEdge := Hit{After: span}, false
	end := leg.Position.Plus(span, leg.Velocity)
	s.near = s.Fixtures(s.near[:0], geom.Around(leg.Position, m.Half).Union(geom.Around(end, m.Half)))
	for _, i := range s.near {
		solid := s.At(i)
		if !solid.Blocks(m) {
			continue
		}
		h, onEdge, ok := s.SweepStraight(solid, m, leg, span)
		// The seam between two tiles is no ledge, so a side wins a tie with an edge.
		sooner := h.After < first.After || h.After == first.After && (first.Solid == nil || firstOnEdge)
		if ok && sooner && solid.Stops(h.Normal) && (passes == nil || !passes(h)) {
			first, firstOnEdge = h, onEdge
		}
	}
	return first
}

// SweepStraight finds when a character on a straight leg hits one solid. That may be after span.
func (s *Set) SweepStraight(solid *Solid, m *Mover, leg *geom.Leg, span float64) (h Hit, onEdge, ok bool) {
	from, velocity := leg.Position.Sub(solid.At(leg.Start)), leg.Velocity.Sub(solid.Travel)
	if solid.Kind != Capsule {
		h = Hit{Solid: solid, Surface: solid.Travel}
		h.After, h.Normal, onEdge, ok = geom.SweepBox(from, velocity, m.Half.Add(solid.Shape.Half))
		return h, onEdge, ok
	}
	if h, ok = s.Sweep(solid, m, leg, span, 0); !ok || solid.Turn != 0 && span > instant {
		return h, false, ok
	}
	// Corner to corner, as where two segments join, either side could be the one that was hit.
	// A hair further on it is clear which, or that the character only slides past.
	const hair, parallel = 10 * geom.Sunk, 1e-9
	shape, heading := solid.Shape.Grown(m.Half, 0), velocity.Unit()
	h.Normal, _ = shape.Surface(from.Plus(h.After, velocity).Plus(hair, heading))
	return h, false, heading.Dot(h.Normal) < -parallel
}

// Senses reports whether a mover went through a solid on a path, or ended inside it.
func (s *Set) Senses(solid *Solid, m *Mover, path geom.Path, end geom.Vec) bool {
	if !solid.Meets(m.Filter) {
		return false
	}
	_, gap := solid.Gap(m, end)
	if m.Radius == 0 {
		h, _, enters := s.SweepStraight(solid, m, &path[0], s.Delta)
		return gap < 0 || enters && h.After < s.Delta
	}
	for i := range path {
		if _, enters := s.Sweep(solid, m, &path[i], max(path.Span(i, s.Delta), 0), 0); enters {
			return true
		}
	}
	return gap < -geom.Sunk
}
