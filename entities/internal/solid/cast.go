package solid

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Skin is the skin width of a character: it only grazes what it would get no deeper into than this.
const Skin = geom.Sunk

// jointWidth is how near two hits must be to be on one joint.
const jointWidth = 10 * Skin

// cast is a character's hit on one solid, with what decides between two that come at once.
type cast struct {
	Hit
	onEdge bool    // of a box
	deep   float64 // when the solid would get through the character's skin
}

// before reports whether one hit comes before another.
//
// At a joint, a character meets both pieces at once, and one of them on a face that the other covers.
// Between boxes a side wins over an edge. With a capsule, the first to get through the skin wins.
func (c *cast) before(other *cast, speed float64) bool {
	atOnce := geom.Mul(math.Abs(c.After-other.After), speed) < jointWidth
	if atOnce && (c.Solid.Kind == Capsule || other.Solid.Kind == Capsule) {
		return c.deep < other.deep
	}
	return c.After < other.After || c.After == other.After && other.onEdge
}

// FirstBlock returns a character's first hit on a straight leg within span, or else span and no solid.
// It passes through those for which passes, if given, is true.
func (s *Set) FirstBlock(m *Mover, leg *geom.Leg, span float64, passes func(Hit) bool) Hit {
	var first cast
	end := leg.Position.Plus(span, leg.Velocity)
	s.near = s.Fixtures(s.near[:0], geom.Around(leg.Position, m.Half).Union(geom.Around(end, m.Half)))
	for _, i := range s.near {
		solid := s.At(i)
		if !solid.Blocks(m) {
			continue
		}
		c, hits := s.cast(solid, m, leg, span)
		if hits && (first.Solid == nil || c.before(&first, leg.Velocity.Length())) && s.stopsCharacter(m, leg, &c.Hit) && (passes == nil || !passes(c.Hit)) {
			first = c
		}
	}
	if first.Solid == nil || first.After > span {
		return Hit{After: span}
	}
	return first.Hit
}

// cast finds when a character on a straight leg hits one solid. That may be after span.
func (s *Set) cast(solid *Solid, m *Mover, leg *geom.Leg, span float64) (c cast, hits bool) {
	if solid.Turn != 0 && span > instant {
		c.Hit, hits = s.Sweep(solid, m, leg, span, 0)
		c.deep = c.After
		return c, hits
	}
	if solid.Turn != 0 && span < instant {
		return c, false // The step is over.
	}
	from, velocity := leg.Position.Sub(solid.At(leg.Start)), leg.Velocity.Sub(solid.Travel)
	c.Solid, c.Surface = solid, solid.Travel
	if solid.Kind != Capsule {
		c.After, c.Normal, c.onEdge, hits = geom.SweepBox(from, velocity, m.Half.Add(solid.Shape.Half))
		c.deep = c.After + Skin/math.Abs(velocity.Dot(c.Normal))
		return c, hits
	}
	speed := velocity.Length()
	if speed < geom.Still {
		return c, false
	}
	// These sweeps are by distance, and go on past the span, as the skin is met before what is under it.
	ray := geom.Leg{Position: from, Velocity: velocity.Unit()}
	outer, inner := s.ShapeAt(solid, m, leg.Start), s.ShapeAt(solid, &Mover{Half: m.Half.Grown(-Skin)}, leg.Start)
	deep, normal, hits := inner.Sweep(&ray, geom.Limit, 0)
	if !hits {
		return c, false
	}
	_, gap := inner.Surface(from.Plus(deep, ray.Velocity))
	throughSkin := (geom.Mul(Skin, math.Abs(normal.X)+math.Abs(normal.Y)) - gap) / -ray.Velocity.Dot(normal)
	touch, _, _ := outer.Sweep(&ray, deep, 0)
	c.After, c.Normal, c.deep = max(touch, deep-throughSkin)/speed, normal, deep/speed
	return c, true
}

// stopsCharacter reports whether a hit is on a solid side. A one-way solid stops what comes at its upper side, or falls on its end.
func (s *Set) stopsCharacter(m *Mover, leg *geom.Leg, h *Hit) bool {
	if !h.Solid.OneWay {
		return true
	}
	fallsOn := h.Normal.Y < 0 && leg.Velocity.Y > h.Surface.Y
	return (fallsOn || h.Solid.Stops(h.Normal)) &&
		!s.PassingThrough(h.Solid, m, leg.Position.Plus(h.After, leg.Velocity), h.Normal, leg.Start+h.After, s.near)
}

// PassingThrough reports whether a mover meets a one-way capsule only at its upper end, while it is
// inside the piece that carries on from there. It is then on its way through one surface, which has no ledge there.
func (s *Set) PassingThrough(solid *Solid, m *Mover, at, normal geom.Vec, t float64, near []int32) bool {
	if !solid.OneWay || solid.Kind != Capsule {
		return false
	}
	shape := s.ShapeAt(solid, &Mover{}, t)
	if !shape.Rounds(normal) {
		return false
	}
	end := shape.From
	if shape.To.Sub(shape.From).Dot(normal) > 0 {
		end = shape.To
	}
	return slices.ContainsFunc(near, func(i int32) bool {
		other := s.At(i)
		if other == solid || other.Kind != Capsule || !other.OneWay || !other.Blocks(m) {
			return false
		}
		_, fromEnd := s.GapAt(other, &Mover{}, end.Add(solid.At(t)), t)
		_, fromMover := s.GapAt(other, m, at, t)
		return fromEnd+other.Shape.Radius < geom.Sunk && fromMover < -2*Skin
	})
}

// GapAt is [Solid.Gap] at a time within the last step.
func (s *Set) GapAt(solid *Solid, m *Mover, at geom.Vec, t float64) (normal geom.Vec, gap float64) {
	shape := s.ShapeAt(solid, m, t)
	return shape.Surface(at.Sub(solid.At(t)))
}

// Fits reports whether a character at a place is clear of all that is solid from every side, at a time within the last step.
func (s *Set) Fits(m *Mover, at geom.Vec, t float64) bool {
	s.inside = s.Fixtures(s.inside[:0], geom.Around(at, m.Reach()))
	return !slices.ContainsFunc(s.inside, func(i int32) bool {
		solid := s.At(i)
		_, gap := s.GapAt(solid, m, at, t)
		return gap < -2*Skin && solid.Blocks(m) && !solid.OneWay
	})
}
