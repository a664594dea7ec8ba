package geom

import "math"

// maxAdvances bounds the search round a corner. Only a graze needs more than five.
const maxAdvances = 40

// Leg is a stretch of motion under constant acceleration, from a time in the step.
type Leg struct {
	Start                            float64
	Position, Velocity, Acceleration Vec
	Spin                             float64
}

// After returns the same motion, seen a time later.
func (l Leg) After(t float64) Leg {
	l.Start += t
	l.Position = l.Position.Plus(t, l.Velocity).Plus(Mul(Mul(t, t), 0.5), l.Acceleration)
	l.Velocity = l.Velocity.Plus(t, l.Acceleration)
	return l
}

// Reach is the farthest that the leg can go along each axis within a span.
func (l *Leg) Reach(span float64) Vec {
	return l.Velocity.Abs().Scale(span).Plus(Mul(Mul(span, span), 0.5), l.Acceleration.Abs())
}

// Sweep finds the time of impact, within span, of a point on a leg with the shape. A point that
// starts inside never hits. One that starts in touch, is pressed against the shape and
// leaves it slower than cling hits at once.
//
// This is conservative advancement. The shape lies wholly behind the plane of its nearest
// point, so the point can safely fly until it meets that plane, which is a quadratic.
// For a flat side that is the exact answer; round a corner it closes in on it.
func (s *Shape) Sweep(l *Leg, span, cling float64) (t float64, normal Vec, hit bool) {
	for range maxAdvances {
		var gap float64
		normal, gap = s.Surface(l.Position.Plus(t, l.Velocity).Plus(Mul(Mul(t, t), 0.5), l.Acceleration))
		away, pull := l.Velocity.Plus(t, l.Acceleration).Dot(normal), l.Acceleration.Dot(normal)
		switch {
		case gap < -Sunk && t == 0:
			return 0, normal, false
		case gap < Touching && (away < -Still || away <= cling+Still && pull < -Still):
			return t, normal, true
		case gap < Touching && pull >= -Still:
			return 0, normal, false
		}
		t += TimeToPlane(max(gap, 0), away, pull)
		if t > span {
			return 0, normal, false
		}
		cling = 0
	}
	return t, normal, true
}

// TimeToPlane solves gap + away·t + pull·t²/2 = 0, in forms that do not cancel.
func TimeToPlane(gap, away, pull float64) float64 {
	square := Mul(away, away) - Mul(pull+pull, gap)
	switch {
	case away < 0 && square >= 0:
		return Mul(2, gap) / (math.Sqrt(square) - away)
	case away >= 0 && pull < 0:
		return (away + math.Sqrt(square)) / -pull
	}
	return math.Inf(1)
}

// SweepBox finds when a point that moves straight enters a box around the origin. It
// enters at an edge only from above or below, so the seam between two tiles is no wall.
func SweepBox(point, velocity, half Vec) (t float64, normal Vec, onEdge, hit bool) {
	if t, depth := enterSide(point, velocity, half); depth > Sunk {
		return t, Vec{X: math.Copysign(1, point.X)}, false, true
	}
	t, depth := enterSide(point.Swapped(), velocity.Swapped(), half.Swapped())
	onEdge = depth <= Sunk
	hit = !onEdge || depth > -Sunk && Mul(point.X, velocity.X) < 0
	return t, Vec{Y: math.Copysign(1, point.Y)}, onEdge, hit
}

// enterSide returns when a point crosses the nearer upright side's line, and how
// far inside the side's ends it is then.
func enterSide(point, velocity, half Vec) (t, depth float64) {
	gap := math.Abs(point.X) - half.X
	if gap < -Sunk || Mul(math.Copysign(1, point.X), velocity.X) > -Still {
		return 0, math.Inf(-1)
	}
	t = max(gap, 0) / math.Abs(velocity.X)
	return t, half.Y - math.Abs(point.Y+Mul(t, velocity.Y))
}
