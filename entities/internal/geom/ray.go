package geom

import "math"

// Ray is the points Origin + t·Way, for t from 0 to 1.
type Ray struct{ Origin, Way Vec }

// Through returns the range of t in which the ray's line is inside bounds; it misses if enter > leave.
// A line along an edge is inside at the high edge only. So it cannot slip between two tiles,
// yet it passes along the top of a floor.
func (r *Ray) Through(b Bounds) (enter, leave float64, normal Vec) {
	enterX, leaveX := slab(r.Origin.X, r.Way.X, b.Low.X, b.High.X)
	enterY, leaveY := slab(r.Origin.Y, r.Way.Y, b.Low.Y, b.High.Y)
	if enterX > enterY {
		return enterX, min(leaveX, leaveY), Vec{X: math.Copysign(1, -r.Way.X)}
	}
	return enterY, min(leaveX, leaveY), Vec{Y: math.Copysign(1, -r.Way.Y)}
}

func slab(origin, way, low, high float64) (enter, leave float64) {
	switch {
	case way != 0:
		first, second := (low-origin)/way, (high-origin)/way
		return min(first, second), max(first, second)
	case origin > low && origin <= high:
		return math.Inf(-1), math.Inf(1)
	}
	return math.Inf(1), math.Inf(-1)
}

// Enters finds where the ray enters a box, disc or capsule whose origin is at a point.
// A ray that starts inside does not.
func (r *Ray) Enters(s *Shape, at Vec) (t float64, normal Vec, hit bool) {
	if s.Half != (Vec{}) {
		enter, leave, normal := r.Through(Around(at, s.Half))
		return enter, normal, enter >= 0 && enter <= leave
	}
	origin := r.Origin.Sub(at)
	t, normal, hit = enterDisc(origin.Sub(s.From), r.Way, s.Radius)
	if s.From == s.To {
		return t, normal, hit
	}
	if _, gap := s.Surface(origin); gap < 0 {
		return 0, Vec{}, false
	}
	side, distance := lineSurface(origin, s.From, s.To)
	if closing := -r.Way.Dot(side); closing > 0 && distance >= s.Radius {
		// The ends have a hair to spare, so that no ray slips between two segments that share one.
		t, axis := (distance-s.Radius)/closing, s.To.Sub(s.From).Unit()
		if point := origin.Plus(t, r.Way); point.Sub(s.From).Dot(axis) >= -Touching && point.Sub(s.To).Dot(axis) <= Touching {
			return t, side, true
		}
	}
	if other, otherNormal, ok := enterDisc(origin.Sub(s.To), r.Way, s.Radius); ok && (!hit || other < t) {
		return other, otherNormal, true
	}
	return t, normal, hit
}

func enterDisc(origin, way Vec, radius float64) (t float64, normal Vec, hit bool) {
	closing, outside := -origin.Dot(way), origin.Dot(origin)-Mul(radius, radius)
	square := Mul(Mul(radius, radius), way.Dot(way)) - Mul(origin.Cross(way), origin.Cross(way))
	if closing <= 0 || outside < 0 || square <= 0 {
		return 0, Vec{}, false
	}
	t = outside / (closing + math.Sqrt(square))
	return t, origin.Plus(t, way).Unit(), true
}
