package entities

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

const (
	// maxHits bounds a ball's work in one step: enough to cross a screen at a million
	// units a second, one step a second. Past it the ball waits for the next step.
	maxHits = 4096
	// maxStalls is how many hits at one instant mean that a ball is being crushed. Moving
	// boxes then pass through it, and after as many again it stops dead.
	maxStalls = 8
	// shortestHop is the briefest bounce, in seconds. Without one, a ball that loses
	// speed would bounce infinitely often before it rests.
	shortestHop = 0.02
	// rollingDrag is rolling resistance, as a share of sliding friction.
	rollingDrag = 0.1
)

// flight is one ball's way through a step, from hit to hit.
type flight struct {
	leg
	core    *ballCore
	turning *ballTurning
	radius  float64
	gravity geom.Vec
	dt      float64

	wasResting bool
	pushed     bool // by a moving box, in this step
	stalls     int
	before     hit // the hit before this one; its box is nil at first
}

type hit struct {
	box     *box
	after   float64 // seconds into the leg
	normal  geom.Vec
	at      geom.Vec
	settled bool // the ball stayed against the box
}

// fly takes a ball through a step in which it may meet something.
func (w *World) fly(i int) {
	b := &w.balls
	f := flight{core: &b.core[i], turning: &b.turning[i], radius: b.radius[i], dt: w.dt}
	if f.core.flags&supported == 0 {
		f.gravity = w.gravity
	}
	f.leg = leg{position: geom.From(b.previous[i]), velocity: w.velocity(f.core), acceleration: f.gravity}
	f.wasResting = f.core.flags&resting != 0
	f.core.flags, f.core.firstLeg = f.core.flags&spins|detoured, int32(len(w.legs))

	turned := 0.0
	for hits := 0; ; hits++ {
		if hits == maxHits || f.stalls == 2*maxStalls {
			w.legs = append(w.legs, leg{start: f.start, position: f.position})
			break
		}
		w.legs = append(w.legs, f.leg)
		h := f.nextHit(w.boxes)
		f.leg = f.after(h.after)
		turned += geom.Mul(f.turning.spin, h.after)
		if h.box == nil {
			break
		}
		speed := h.box.travel.Sub(f.velocity).Dot(h.normal)
		w.report(f.turning.slot, h.box.slot, f.position.Plus(-f.radius, h.normal), h.normal, speed)
		f.rebound(h, speed)
	}
	if f.stalls == 2*maxStalls {
		f.velocity = geom.Vec{}
	}
	w.legs[len(w.legs)-1].last = true
	b.position[i], f.core.velocity = w.confine(f.position, geom.V(f.radius, f.radius)).Public(), f.velocity
	f.turning.turn(turned)
	w.leaveBoxes(i)
}

// nextHit returns the first hit in the rest of the step, or the step's end with no box.
func (f *flight) nextHit(boxes []box) hit {
	first := hit{after: max(f.dt-f.start, 0)}
	span := first.after
	reach := f.velocity.Abs().Scale(span).Plus(geom.Mul(span, span)/2, f.acceleration.Abs()).Grown(f.radius)
	cling := 0.0
	if f.wasResting && f.before.box == nil {
		// A platform changes speed between steps, not smoothly. Its rider must not hop at each.
		cling = geom.Mul(f.gravity.Length(), f.dt)
	}
	for i := range boxes {
		b := &boxes[i]
		if b.sensor || !b.near(f.position, reach) || f.stalls >= maxStalls && b.travel != (geom.Vec{}) {
			continue
		}
		t, normal, ok := sweep(f.relativeTo(b), f.radius, b.half, first.after, cling)
		if ok && b.stops(normal) && (first.box == nil || t < first.after) {
			first = hit{box: b, after: t, normal: normal}
		}
	}
	return first
}

// rebound starts the leg that follows a hit at a closing speed.
func (f *flight) rebound(h hit, speed float64) {
	h.at = f.position
	if f.stalls++; h.after > 1e-9 && f.stalls < maxStalls {
		f.stalls = 0
	}
	weight := max(0, -f.gravity.Dot(h.normal), -f.acceleration.Dot(h.normal))
	out := geom.Mul(f.core.bounce, speed)
	// In a closing gap each bounce adds speed, and speed adds bounces. So only a step's first one does.
	if push := h.box.travel.Dot(h.normal); push > 0 {
		if f.pushed {
			out = max(0, out-push-push)
		}
		f.pushed = true
	}
	riding := f.wasResting && f.start == 0 && weight > 0
	h.settled = out <= geom.Mul(weight, shortestHop/2) || riding || f.pinched(h)
	f.acceleration = f.gravity
	load := 0.0
	if h.settled {
		out, load = 0, geom.Mul(weight, f.dt-f.start)
		f.acceleration = f.gravity.Plus(max(0, -f.gravity.Dot(h.normal)), h.normal)
		if weight > 0 {
			f.core.flags |= resting
		}
	}
	f.velocity = f.velocity.Plus(speed+out, h.normal)
	f.velocity = f.turning.rub(f.velocity.Sub(h.box.travel), h.normal, f.radius, max(speed+out, 0)+load, load).Add(h.box.travel)
	if h.settled && f.before.settled {
		f.wedge(h)
	}
	f.before = h
}

// pinched reports whether the ball is in a narrow gap that is closing. Bouncing
// there would only rattle.
func (f *flight) pinched(h hit) bool {
	return f.before.box != nil && h.normal.Dot(f.before.normal) < -0.5 &&
		h.at.Sub(f.before.at).Length() < f.radius/2 && h.box.travel.Sub(f.before.box.travel).Dot(h.normal) > 0
}

// wedge keeps a ball that slides along one surface from sliding into the one before.
func (f *flight) wedge(h hit) {
	a, b := f.before.normal, h.normal
	speedA, speedB, det := f.before.box.travel.Dot(a), h.box.travel.Dot(b), a.Cross(b)
	weight := max(0, -f.acceleration.Dot(a))
	if f.velocity.Dot(a)-speedA > geom.Mul(weight, shortestHop/2)-still {
		return
	}
	if weight > still {
		f.acceleration = geom.Vec{}
	}
	if math.Abs(det) > 0.1 {
		f.velocity = geom.V(b.Y, -b.X).Scale(speedA/det).Plus(speedB/det, geom.V(-a.Y, a.X))
	}
}

// rub applies friction to a velocity relative to a surface. push is the whole
// impulse along the normal per unit of mass, and load the part of it that is weight.
func (t *ballTurning) rub(velocity, normal geom.Vec, radius, push, load float64) geom.Vec {
	if t.friction == 0 {
		return velocity
	}
	tangent := geom.V(-normal.Y, normal.X)
	along, rim, grip := velocity.Dot(tangent), geom.Mul(t.spin, radius), geom.Mul(t.friction, push)
	// An impulse changes a disc's rim speed twice as much as its centre's.
	impulse := geom.Clamp((along-rim)/3, -grip, grip)
	drag := geom.Mul(geom.Mul(rollingDrag, t.friction), load)
	drag = geom.Clamp(along-impulse, -drag, drag)
	t.spin = (rim + geom.Mul(2, impulse) - drag) / radius
	return velocity.Plus(-impulse-drag, tangent)
}

// leaveBoxes pushes a ball out of any box that it is inside, and reports the sensors that it crossed.
func (w *World) leaveBoxes(i int) {
	radius := w.balls.radius[i]
	for j := w.walls; j < len(w.boxes); j++ {
		b, at := &w.boxes[j], geom.From(w.balls.position[i])
		normal, distance := surface(at.Sub(b.position), b.half)
		switch inside := distance-radius < -sunk; {
		case b.sensor && w.OnContact != nil && (inside || w.crossed(i, b)):
			w.report(w.balls.turning[i].slot, b.slot, at, geom.Vec{}, 0)
		case inside && !b.sensor && !b.oneWay:
			w.nudge(int32(i), normal.Scale(radius-distance))
		}
	}
}

func (w *World) crossed(i int, sensor *box) bool {
	for legs := w.legs[w.balls.core[i].firstLeg:]; ; legs = legs[1:] {
		end := w.dt
		if !legs[0].last {
			end = legs[1].start
		}
		if _, _, hit := sweep(legs[0].relativeTo(sensor), w.balls.radius[i], sensor.half, end-legs[0].start, 0); hit || legs[0].last {
			return hit
		}
	}
}
