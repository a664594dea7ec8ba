package entities

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

const (
	// still is the speed or acceleration that is only rounding.
	still = 1e-7
	// maxAdvances bounds the search round a corner. Only a graze needs more than five.
	maxAdvances = 40
)

// leg is a stretch of flight under constant acceleration, from a time in the step.
type leg struct {
	start                            float64
	position, velocity, acceleration geom.Vec
	last                             bool // of this ball's step
}

// after returns the same flight, seen a time later.
func (l leg) after(t float64) leg {
	l.start += t
	l.position = l.position.Plus(t, l.velocity).Plus(geom.Mul(t, t)/2, l.acceleration)
	l.velocity = l.velocity.Plus(t, l.acceleration)
	return l
}

// relativeTo returns the flight as seen from a box's centre.
func (l leg) relativeTo(b *box) leg {
	l.position, l.velocity = l.position.Sub(b.at(l.start)), l.velocity.Sub(b.travel)
	return l
}

// surface returns the way out of a box around the origin, and how far outside it a point is.
func surface(point, half geom.Vec) (normal geom.Vec, distance float64) {
	out := point.Abs().Sub(half)
	sign := geom.V(math.Copysign(1, point.X), math.Copysign(1, point.Y))
	switch {
	case out.X > 0 && out.Y > 0:
		distance = out.Length()
		return geom.V(geom.Mul(sign.X, out.X)/distance, geom.Mul(sign.Y, out.Y)/distance), distance
	case out.X > out.Y:
		return geom.Vec{X: sign.X}, out.X
	default:
		return geom.Vec{Y: sign.Y}, out.Y
	}
}

// sweep finds when, within span, a ball on a leg first hits a box around the origin.
// A ball that starts inside never hits. One that starts in touch, is pressed
// against the box and leaves it slower than cling hits at once.
//
// A box lies wholly behind the plane of its nearest point, so the ball can safely
// fly until it meets that plane, which is a quadratic. For a side that is the exact
// answer; round a corner it closes in on it.
func sweep(l leg, radius float64, half geom.Vec, span, cling float64) (t float64, normal geom.Vec, hit bool) {
	for range maxAdvances {
		now := l.after(t)
		var distance float64
		normal, distance = surface(now.position, half)
		gap, away, pull := distance-radius, now.velocity.Dot(normal), now.acceleration.Dot(normal)
		switch {
		case gap < -sunk && t == 0:
			return 0, normal, false
		case gap < geom.Touching && (away < -still || away <= cling+still && pull < -still):
			return t, normal, true
		case gap < geom.Touching && pull >= -still:
			return 0, normal, false
		}
		if t += timeToPlane(max(gap, 0), away, pull); t > span {
			return 0, normal, false
		}
		cling = 0
	}
	return t, normal, true
}

// timeToPlane solves gap + away·t + pull·t²/2 = 0, in forms that do not cancel.
func timeToPlane(gap, away, pull float64) float64 {
	square := geom.Mul(away, away) - geom.Mul(pull+pull, gap)
	switch {
	case away < 0 && square >= 0:
		return geom.Mul(2, gap) / (math.Sqrt(square) - away)
	case away >= 0 && pull < 0:
		return (away + math.Sqrt(square)) / -pull
	}
	return math.Inf(1)
}

// nudge moves a ball after its flight, as far as boxes and walls let it.
func (w *World) nudge(i int32, by geom.Vec) {
	p, radius := &w.balls.position[i], w.balls.radius[i]
	at := geom.V(p[0], p[1])
	if boxes := w.boxes[w.walls:]; len(boxes) == 0 {
		at = at.Add(by)
	} else {
		at = slide(boxes, slide(boxes, at, geom.Vec{X: by.X}, radius), geom.Vec{Y: by.Y}, radius)
	}
	at = w.confine(at, geom.V(radius, radius))
	p[0], p[1] = at.X, at.Y
}

func slide(boxes []box, from, by geom.Vec, radius float64) geom.Vec {
	share, reach := 1.0, by.Abs().Grown(radius)
	for i := range boxes {
		if b := &boxes[i]; b.near(from, reach) {
			t, normal, hit := sweep(leg{position: from.Sub(b.position), velocity: by}, radius, b.half, share, 0)
			if hit && b.stops(normal) {
				share = t
			}
		}
	}
	return from.Plus(share, by)
}
