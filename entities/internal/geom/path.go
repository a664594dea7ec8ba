package geom

// Path is a body's way through a step: legs in order of time, each of which lasts until the next starts.
type Path []Leg

// At returns the motion at a time.
func (p Path) At(t float64) Leg {
	p = p.since(t)
	return p[0].After(t - p[0].Start)
}

// since drops the legs that are over by a time.
func (p Path) since(t float64) Path {
	for len(p) > 1 && p[1].Start <= t {
		p = p[1:]
	}
	return p
}

// Span returns how long a leg lasts, in a step that ends at a time.
func (p Path) Span(leg int, end float64) float64 {
	if leg+1 < len(p) {
		end = p[leg+1].Start
	}
	return end - p[leg].Start
}

// Travel returns how far the legs have gone by a time, without any jump from one to the next.
func (p Path) Travel(t float64) (sum Vec) {
	for i := 0; i < len(p) && p[i].Start < t; i++ {
		sum = sum.Add(p[i].After(min(p.Span(i, t), t-p[i].Start)).Position.Sub(p[i].Position))
	}
	return sum
}

// Bounds holds the whole path of a disc.
func (p Path) Bounds(end, radius float64) Bounds {
	bounds := Bounds{p[0].Position, p[0].Position}
	for i := range p {
		leg, span := &p[i], p.Span(i, end)
		// A parabola lies in the triangle of its ends and the point where their tangents meet.
		for _, point := range [...]Vec{leg.Position, leg.Position.Plus(Mul(span, 0.5), leg.Velocity), leg.After(span).Position} {
			bounds = bounds.Union(Bounds{point, point})
		}
	}
	return bounds.Grown(Vec{radius, radius})
}

// Meet finds when, between two times, discs on two paths first hit. reach is the sum of their radii.
func Meet(a, b Path, reach, from, to float64) (t float64, normal Vec, hit bool) {
	disc := Shape{Radius: reach}
	for from < to {
		a, b = a.since(from), b.since(from)
		first, second, until := a.At(from), b.At(from), min(a.nextStart(from, to), b.nextStart(from, to))
		relative := Leg{
			Position:     first.Position.Sub(second.Position),
			Velocity:     first.Velocity.Sub(second.Velocity),
			Acceleration: first.Acceleration.Sub(second.Acceleration),
		}
		if after, normal, hit := disc.Sweep(&relative, until-from, 0); hit {
			return from + after, normal, true
		}
		from = until
	}
	return 0, Vec{}, false
}

func (p Path) nextStart(after, end float64) float64 {
	for i := range p {
		if p[i].Start > after {
			return min(p[i].Start, end)
		}
	}
	return end
}
