package geom

import "math"

// Top is a shape's upper outline at one x. The outline is made of pieces, each a line or an arc.
type Top struct {
	Y           float64
	Normal      Vec
	Left, Right float64 // the ends of the piece, in x
	Arc         bool
}

// Slope returns how much y grows with x.
func (t *Top) Slope() float64 { return -t.Normal.X / t.Normal.Y }

// TopAt returns the upper outline at an x, if the shape has one there. The outline stops [Sunk] short of
// the shape's sides, so that what slides down a wall does not stand on the wall's tiles.
func (s *Shape) TopAt(x float64) (Top, bool) {
	corners := s.upperCorners()
	left, right := corners[0].X-s.Radius+Sunk, corners[2].X+s.Radius-Sunk
	if x <= left || x >= right {
		return Top{}, false
	}
	// Rounding pushes each edge out along its normal, and joins the edges by arcs about the corners.
	for i := range corners[:2] {
		from, to, normal := corners[i], corners[i+1], Vec{Y: -1}
		if from.Y != to.Y {
			normal = from.Sub(to).Unit().Perp()
		}
		start, end := from.Plus(s.Radius, normal), to.Plus(s.Radius, normal)
		if x < start.X {
			return s.arcTop(x, from, left, start.X), true
		}
		if x < end.X {
			top := Top{Normal: normal, Left: max(left, start.X), Right: min(right, end.X)}
			top.Y = start.Y + Mul(x-start.X, top.Slope())
			return top, true
		}
		left = max(left, end.X)
	}
	return s.arcTop(x, corners[2], left, right), true
}

// upperCorners returns the outline of the shape without its radius, from left to right.
// One edge is level, over the higher end, and the other runs along the segment.
func (s *Shape) upperCorners() [3]Vec {
	a, b := s.From, s.To
	if a.X > b.X {
		a, b = b, a
	}
	middle := V(a.X+s.Half.X, a.Y-s.Half.Y)
	if b.Y < a.Y {
		middle = b.Sub(s.Half)
	}
	return [...]Vec{a.Sub(s.Half), middle, {b.X + s.Half.X, b.Y - s.Half.Y}}
}

func (s *Shape) arcTop(x float64, centre Vec, left, right float64) Top {
	sine := (x - centre.X) / s.Radius
	cosine := math.Sqrt(1 - Mul(sine, sine))
	return Top{Y: centre.Y - Mul(cosine, s.Radius), Normal: Vec{sine, -cosine}, Left: left, Right: right, Arc: true}
}
