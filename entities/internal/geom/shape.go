package geom

import "math"

// Shape is a box that is drawn along a segment and then rounded: the Minkowski sum of the
// three. A box has only Half, a disc only Radius, and a capsule no Half. Adding a mover's size
// to an obstacle's leaves the mover a point, so one function measures every pair of shapes.
type Shape struct {
	Half, From, To Vec
	Radius         float64
}

// Grown returns the places at which a box or disc would overlap the shape.
func (s Shape) Grown(half Vec, radius float64) Shape {
	return Shape{s.Half.Add(half), s.From, s.To, s.Radius + radius}
}

// Bounds holds the shape when its origin is at a point.
func (s *Shape) Bounds(at Vec) Bounds {
	from, to := at.Add(s.From), at.Add(s.To)
	return Bounds{from, from}.Union(Bounds{to, to}).Grown(s.Half.Grown(s.Radius))
}

// Surface returns the shortest way out of the shape, and how far outside it a point is.
func (s *Shape) Surface(point Vec) (normal Vec, gap float64) {
	switch {
	case s.From == s.To:
		normal, gap = boxSurface(point.Sub(s.From), s.Half)
	case s.Half == Vec{}:
		normal, gap = segmentSurface(point, s.From, s.To)
	default:
		normal, gap = hexagonSurface(point, s.From, s.To, s.Half)
	}
	return normal, gap - s.Radius
}

func boxSurface(point, half Vec) (normal Vec, distance float64) {
	out := point.Abs().Sub(half)
	if out.X > 0 && out.Y > 0 {
		distance = out.Length()
		return Vec{math.Copysign(out.X, point.X) / distance, math.Copysign(out.Y, point.Y) / distance}, distance
	}
	return nearestSide(point, half)
}

// nearestSide treats a box's sides as endless.
func nearestSide(point, half Vec) (normal Vec, distance float64) {
	out := point.Abs().Sub(half)
	if out.X > out.Y {
		return Vec{X: math.Copysign(1, point.X)}, out.X
	}
	return Vec{Y: math.Copysign(1, point.Y)}, out.Y
}

func segmentSurface(point, from, to Vec) (normal Vec, distance float64) {
	axis := to.Sub(from)
	switch {
	case point.Sub(from).Dot(axis) < 0:
		return boxSurface(point.Sub(from), Vec{})
	case point.Sub(to).Dot(axis) > 0:
		return boxSurface(point.Sub(to), Vec{})
	}
	return lineSurface(point, from, to)
}

// lineSurface treats a segment as endless.
func lineSurface(point, from, to Vec) (normal Vec, distance float64) {
	normal = from.Sub(to).Perp().Unit()
	distance = point.Sub(from).Dot(normal)
	if distance < 0 {
		return normal.Scale(-1), -distance
	}
	return normal, distance
}

// hexagonSurface measures from what a box covers as it goes along a segment.
func hexagonSurface(point, from, to, half Vec) (normal Vec, distance float64) {
	// Inside, the way out is along one of the three separating axes.
	normal, distance = nearestSide(point.Sub(Lerp(from, to, 0.5)), half.Plus(0.5, to.Sub(from).Abs()))
	across, fromLine := lineSurface(point, from, to)
	corner := Vec{math.Copysign(half.X, across.X), math.Copysign(half.Y, across.Y)}
	if fromEdge := fromLine - corner.Dot(across); fromEdge > distance {
		normal, distance = across, fromEdge
	}
	if distance <= Touching {
		return normal, distance
	}
	// Outside, the nearest point is on the slanted edge or on the box at either end.
	normal, distance = segmentSurface(point.Sub(corner), from, to)
	for _, end := range [...]Vec{from, to} {
		if n, d := boxSurface(point.Sub(end), half); d < distance {
			normal, distance = n, d
		}
	}
	return normal, distance
}

// Axis returns the unit vector along the segment, or zero if there is none.
func (s *Shape) Axis() Vec { return s.To.Sub(s.From).Unit() }

// Rounds reports whether a normal of a box or capsule is that of a corner or an end, not of a flat side.
func (s *Shape) Rounds(normal Vec) bool {
	if s.Half != (Vec{}) {
		return normal.X != 0 && normal.Y != 0
	}
	const rounding = 1e-12
	return s.From == s.To || math.Abs(normal.Dot(s.Axis())) > rounding
}
