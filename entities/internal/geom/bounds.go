package geom

import "math"

// Bounds is an axis-aligned box, by its corners.
type Bounds struct{ Low, High Vec }

// Around returns the bounds that reach a distance each way from a centre.
func Around(centre, reach Vec) Bounds { return Bounds{centre.Sub(reach), centre.Add(reach)} }

// Overlaps reports whether two bounds share a point.
func (a Bounds) Overlaps(b Bounds) bool {
	return NoneNegative(b.High.X-a.Low.X, a.High.X-b.Low.X, b.High.Y-a.Low.Y, a.High.Y-b.Low.Y)
}

// NoneNegative goes by the sign bits. Four comparisons would be four branches, which no CPU can predict.
func NoneNegative(a, b, c, d float64) bool {
	return int64(math.Float64bits(a)|math.Float64bits(b)|math.Float64bits(c)|math.Float64bits(d)) >= 0
}

// Holds reports whether b lies wholly in a.
func (a Bounds) Holds(b Bounds) bool {
	return a.Low.X <= b.Low.X && b.High.X <= a.High.X && a.Low.Y <= b.Low.Y && b.High.Y <= a.High.Y
}

// Union returns the bounds that hold both.
func (a Bounds) Union(b Bounds) Bounds {
	return Bounds{Vec{min(a.Low.X, b.Low.X), min(a.Low.Y, b.Low.Y)}, Vec{max(a.High.X, b.High.X), max(a.High.Y, b.High.Y)}}
}

// Grown moves each side out.
func (a Bounds) Grown(by Vec) Bounds { return Bounds{a.Low.Sub(by), a.High.Add(by)} }
