package entities

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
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
	velocity := c.velocity.plus(w.dt/2, w.gravity).add(w.carrier(c))
	c.velocity, c.grounded = c.velocity.plus(w.dt, w.gravity), false

	var pressed [maxSlides]hit
	t := 0.0
	for n := range pressed {
		h := w.firstBlock(c, velocity, t, w.dt-t, pressed[:n])
		c.position, t = c.position.plus(h.after, velocity), t+h.after
		if h.box == nil {
			break
		}
		pressed[n] = h
		speed := h.box.travel.sub(velocity).dot(h.normal)
		w.report(c.slot, h.box.slot, c.position.plus(-c.half.dot(h.normal.abs()), h.normal), h.normal, speed)
		velocity = velocity.plus(speed, h.normal)
		c.velocity = c.velocity.plus(max(0, -c.velocity.dot(h.normal)), h.normal)
		c.grounded = c.grounded || h.normal.y < 0
	}
	w.leaveSolids(c)
	c.position = w.confine(c.position, c.half)
	c.travel = c.position.sub(c.previous).scale(1 / w.dt)
}

// carrier returns the velocity of the platform under a character that is not jumping.
func (w *World) carrier(c *box) (velocity vec) {
	if w.gravity.y <= 0 || c.velocity.y < 0 {
		return vec{}
	}
	found := false
	for i := range w.boxes {
		b := &w.boxes[i]
		offset, half := c.previous.sub(b.previous), c.half.add(b.half)
		under := !b.sensor && !b.character && math.Abs(offset.y+half.y) < sunk && math.Abs(offset.x) < half.x-sunk
		// Of two, the one that rises takes the weight; and if neither does, the one that stands still.
		if under && (!found || b.travel.y < velocity.y || b.travel.y == velocity.y && b.travel.x == 0) {
			velocity, found = b.travel, true
		}
	}
	return velocity
}

// firstBlock returns a character's first hit within span of time t, or span and no box.
func (w *World) firstBlock(c *box, velocity vec, t, span float64, pressed []hit) hit {
	first, firstOnEdge := hit{after: span}, false
	for i := range w.boxes {
		b := &w.boxes[i]
		if b.sensor || b.character {
			continue
		}
		after, normal, onEdge, ok := sweepBox(c.position.sub(b.at(t)), velocity.sub(b.travel), c.half.add(b.half))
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
func crushes(b *box, normal vec, pressed []hit) bool {
	again, opposed := false, false
	for _, h := range pressed {
		again = again || h.box == b
		opposed = opposed || h.normal.dot(normal) < 0 && math.Abs(h.box.travel.dot(normal)) <= math.Abs(b.travel.dot(normal))
	}
	return again && opposed
}

// sweepBox finds when a point enters a box around the origin. It enters at an edge
// only from above or below.
func sweepBox(point, velocity, half vec) (t float64, normal vec, onEdge, ok bool) {
	if t, depth := enterSide(point, velocity, half); depth > sunk {
		return t, vec{x: math.Copysign(1, point.x)}, false, true
	}
	t, depth := enterSide(point.swapped(), velocity.swapped(), half.swapped())
	onEdge = depth <= sunk
	ok = !onEdge || depth > -sunk && mul(point.x, velocity.x) < 0
	return t, vec{y: math.Copysign(1, point.y)}, onEdge, ok
}

// enterSide returns when a point crosses the nearer upright side's line, and how
// far inside the side's ends it is then.
func enterSide(point, velocity, half vec) (t, depth float64) {
	gap := math.Abs(point.x) - half.x
	if gap < -sunk || mul(math.Copysign(1, point.x), velocity.x) > -still {
		return 0, math.Inf(-1)
	}
	t = max(gap, 0) / math.Abs(velocity.x)
	return t, half.y - math.Abs(point.y+mul(t, velocity.y))
}

// leaveSolids pushes a character out of a box that it is inside, if there is room.
func (w *World) leaveSolids(c *box) {
	for i := w.walls; i < len(w.boxes); i++ {
		b := &w.boxes[i]
		offset, half := c.position.sub(b.position), c.half.add(b.half)
		if b.sensor || b.oneWay || b.character || !offset.within(half.grown(-sunk)) {
			continue
		}
		normal, distance := surface(offset, half)
		// So brief that platforms stand still meanwhile.
		const instant = 1e-12
		push := normal.scale(-distance / instant)
		c.position = c.position.plus(w.firstBlock(c, push, w.dt, instant, nil).after, push)
	}
}

// reportOverlaps reports the sensors and characters that a character is in or went through.
func (w *World) reportOverlaps(c *box) {
	for i := range w.boxes {
		b := &w.boxes[i]
		if !b.sensor && (!b.character || b.slot <= c.slot) {
			continue
		}
		half := c.half.add(b.half)
		t, _, _, enters := sweepBox(c.previous.sub(b.previous), c.travel.sub(b.travel), half)
		if enters && t < w.dt || c.position.sub(b.position).within(half) {
			w.report(c.slot, b.slot, c.position, vec{}, 0)
		}
	}
}
