package entities

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// maxSlides bounds a character's hits in one step. Floor, wall and a platform each way are four.
const maxSlides = 8

// Character describes a character to add: an axis-aligned box that falls, slides
// along what it hits and rides platforms. Steer it with [Body.SetVelocity]. Balls
// bounce off it without moving it, and characters pass through each other.
type Character struct {
	Position, Size mgl64.Vec2 // Position is the centre
	Velocity       mgl64.Vec2
}

// AddCharacter adds a character.
func (w *World) AddCharacter(c Character) Body {
	return w.addBox(c.Position, c.Size, c.Velocity, box{character: true})
}

// walk moves a character through the step in straight lines, at its parabola's mean velocity.
func (w *World) walk(c *box) {
	velocity := c.velocity.Plus(w.dt/2, w.gravity).Add(w.carrier(c))
	c.velocity, c.grounded = c.velocity.Plus(w.dt, w.gravity), false

	var pressed [maxSlides]hit
	t := 0.0
	for n := range pressed {
		h := w.firstBlock(c, velocity, t, w.dt-t, pressed[:n])
		c.position, t = c.position.Plus(h.after, velocity), t+h.after
		if h.box == nil {
			break
		}
		pressed[n] = h
		speed := h.box.travel.Sub(velocity).Dot(h.normal)
		w.report(c.slot, h.box.slot, c.position.Plus(-c.half.Dot(h.normal.Abs()), h.normal), h.normal, speed)
		velocity = velocity.Plus(speed, h.normal)
		c.velocity = c.velocity.Plus(max(0, -c.velocity.Dot(h.normal)), h.normal)
		c.grounded = c.grounded || h.normal.Y < 0
	}
	w.leaveSolids(c)
	c.position = w.confine(c.position, c.half)
	c.travel = c.position.Sub(c.previous).Scale(1 / w.dt)
}

// carrier returns the velocity of the platform under a character that is not jumping.
func (w *World) carrier(c *box) (velocity geom.Vec) {
	if w.gravity.Y <= 0 || c.velocity.Y < 0 {
		return geom.Vec{}
	}
	found := false
	for i := range w.boxes {
		b := &w.boxes[i]
		offset, half := c.previous.Sub(b.previous), c.half.Add(b.half)
		under := !b.sensor && !b.character && math.Abs(offset.Y+half.Y) < sunk && math.Abs(offset.X) < half.X-sunk
		// Of two, the one that rises takes the weight; and if neither does, the one that stands still.
		if under && (!found || b.travel.Y < velocity.Y || b.travel.Y == velocity.Y && b.travel.X == 0) {
			velocity, found = b.travel, true
		}
	}
	return velocity
}

// firstBlock returns a character's first hit within span of time t, or span and no box.
func (w *World) firstBlock(c *box, velocity geom.Vec, t, span float64, pressed []hit) hit {
	first, firstOnEdge := hit{after: span}, false
	for i := range w.boxes {
		b := &w.boxes[i]
		if b.sensor || b.character {
			continue
		}
		after, normal, onEdge, ok := sweepBox(c.position.Sub(b.at(t)), velocity.Sub(b.travel), c.half.Add(b.half))
		// The seam between two tiles is no ledge, so a side wins a tie with an edge.
		sooner := after < first.after || after == first.after && (first.box == nil || firstOnEdge)
		if ok && sooner && b.stops(normal) && !crushes(b, normal, pressed) {
			first, firstOnEdge = hit{box: b, after: after, normal: normal}, onEdge
		}
	}
	return first
}

// crushes reports whether b is pushing a character into something slower that it has already
// met from both sides. The slower holds, and b passes through.
func crushes(b *box, normal geom.Vec, pressed []hit) bool {
	again, opposed := false, false
	for _, h := range pressed {
		again = again || h.box == b
		opposed = opposed || h.normal.Dot(normal) < 0 && math.Abs(h.box.travel.Dot(normal)) <= math.Abs(b.travel.Dot(normal))
	}
	return again && opposed
}

// sweepBox finds when a point enters a box around the origin. It enters at an edge
// only from above or below.
func sweepBox(point, velocity, half geom.Vec) (t float64, normal geom.Vec, onEdge, ok bool) {
	if t, depth := enterSide(point, velocity, half); depth > sunk {
		return t, geom.Vec{X: math.Copysign(1, point.X)}, false, true
	}
	t, depth := enterSide(point.Swapped(), velocity.Swapped(), half.Swapped())
	onEdge = depth <= sunk
	ok = !onEdge || depth > -sunk && geom.Mul(point.X, velocity.X) < 0
	return t, geom.Vec{Y: math.Copysign(1, point.Y)}, onEdge, ok
}

// enterSide returns when a point crosses the nearer upright side's line, and how
// far inside the side's ends it is then.
func enterSide(point, velocity, half geom.Vec) (t, depth float64) {
	gap := math.Abs(point.X) - half.X
	if gap < -sunk || geom.Mul(math.Copysign(1, point.X), velocity.X) > -still {
		return 0, math.Inf(-1)
	}
	t = max(gap, 0) / math.Abs(velocity.X)
	return t, half.Y - math.Abs(point.Y+geom.Mul(t, velocity.Y))
}

// leaveSolids pushes a character out of a box that it is inside, if there is room.
func (w *World) leaveSolids(c *box) {
	for i := w.walls; i < len(w.boxes); i++ {
		b := &w.boxes[i]
		offset, half := c.position.Sub(b.position), c.half.Add(b.half)
		if b.sensor || b.oneWay || b.character || !offset.Within(half.Grown(-sunk)) {
			continue
		}
		normal, distance := surface(offset, half)
		// So brief that platforms stand still meanwhile.
		const instant = 1e-12
		push := normal.Scale(-distance / instant)
		c.position = c.position.Plus(w.firstBlock(c, push, w.dt, instant, nil).after, push)
	}
}

// reportOverlaps reports the sensors and characters that a character is in or went through.
func (w *World) reportOverlaps(c *box) {
	for i := range w.boxes {
		b := &w.boxes[i]
		if !b.sensor && (!b.character || b.slot <= c.slot) {
			continue
		}
		half := c.half.Add(b.half)
		t, _, _, enters := sweepBox(c.previous.Sub(b.previous), c.travel.Sub(b.travel), half)
		if enters && t < w.dt || c.position.Sub(b.position).Within(half) {
			w.report(c.slot, b.slot, c.position, geom.Vec{}, 0)
		}
	}
}
