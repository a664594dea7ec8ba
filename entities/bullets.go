package entities

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/touch"
)

const (
	// maxBulletHits bounds a bullet's work in one step. Past it the bullet waits for the next.
	maxBulletHits = 16
	// slowShot is the closing distance in a step, in radii of the smaller ball, below which
	// two balls cannot pass through each other.
	slowShot = 0.5
)

type bullets struct {
	shots []shot
	near  []int32
}

// shot is a bullet, and the next ball that it will hit.
type shot struct {
	ball, target int32
	bounds       geom.Bounds
	time         float64 // +Inf if there is none
	normal       geom.Vec
	hits         int
}

// sweepBullets finds where each bullet's path meets another ball's. In order of time, both
// balls go back to that instant, bounce, and fly the rest of the step again.
func (w *World) sweepBullets() {
	if w.balls.bullets == 0 || w.ghostBalls {
		return
	}
	shots := w.bullets.shots[:0]
	for i := range int32(len(w.balls.core)) {
		if core := &w.balls.core[i]; core.course != asleep {
			if bounds := w.indexPath(i); core.bullet {
				shots = append(shots, shot{ball: i, bounds: bounds})
			}
		}
	}
	w.bullets.shots = shots
	for n := range shots {
		w.aim(&shots[n], 0)
	}
	for len(shots) > 0 {
		next := &shots[0]
		for n := range shots {
			if shots[n].time < next.time {
				next = &shots[n]
			}
		}
		if math.IsInf(next.time, 1) {
			return
		}
		hit := *next
		next.hits++
		w.strike(&hit)
		changed := [...]geom.Bounds{w.indexPath(hit.ball), w.indexPath(hit.target)}
		for n := range shots {
			s := &shots[n]
			if s.target == hit.ball || s.target == hit.target || s.bounds.Overlaps(changed[0]) || s.bounds.Overlaps(changed[1]) {
				w.aim(s, hit.time)
			}
		}
	}
}

// indexPath lets a ball be found anywhere on its way through the step.
func (w *World) indexPath(i int32) geom.Bounds {
	var room [1]geom.Leg
	bounds := w.ballPath(i, &room).Bounds(w.solids.Delta, w.balls.radius[i])
	w.queries.awake.Set(w.balls.detail[i].slot, bounds)
	return bounds
}

// aim finds a bullet's first hit from a time on.
func (w *World) aim(s *shot, from float64) {
	b, dt := &w.balls, w.solids.Delta
	var room, otherRoom [1]geom.Leg
	path := w.ballPath(s.ball, &room)
	s.bounds, s.target, s.time = path.Bounds(dt, b.radius[s.ball]), s.ball, math.Inf(1)
	if s.hits > maxBulletHits {
		return
	}
	w.bullets.near = w.ballsNear(w.bullets.near[:0], s.bounds)
	for _, slot := range w.bullets.near {
		j := w.slots[slot].index
		if j == s.ball || !w.ballsMeet(s.ball, j) {
			continue
		}
		t, normal, hit := geom.Meet(path, w.ballPath(j, &otherRoom), b.radius[s.ball]+b.radius[j], from, min(s.time, dt))
		if !hit || t >= s.time {
			continue
		}
		closing := w.motionAt(j, t).Velocity.Sub(w.motionAt(s.ball, t).Velocity)
		if closing.Dot(normal) > geom.Still && geom.Mul(closing.Length(), dt) > geom.Mul(slowShot, min(b.radius[s.ball], b.radius[j])) {
			s.target, s.time, s.normal = j, t, normal
		}
	}
}

// motionAt returns a ball's place and velocity at a time in the step. The solver keeps only the last velocity.
func (w *World) motionAt(i int32, t float64) geom.Leg {
	var room [1]geom.Leg
	motion := w.ballPath(i, &room).At(t)
	if core := &w.balls.core[i]; core.course == leaned {
		motion.Velocity = core.velocity
	}
	return motion
}

func (w *World) strike(s *shot) {
	w.wakeBall(s.target)
	bullet, target := &w.balls.core[s.ball], &w.balls.core[s.target]
	first, second := w.motionAt(s.ball, s.time), w.motionAt(s.target, s.time)
	speed := second.Velocity.Sub(first.Velocity).Dot(s.normal)
	bullet.velocity, target.velocity = first.Velocity, second.Velocity
	bullet.bounceOff(target, s.normal, geom.Mul(1+w.balls.bounce(s.ball, s.target), speed), target.mass/(bullet.mass+target.mass))
	first.Velocity, second.Velocity = bullet.velocity, target.velocity

	w.flyAgain(s.target, second)
	if s.hits < maxBulletHits {
		w.flyAgain(s.ball, first)
	} else {
		w.halt(s.ball, first)
	}
	point := first.Position.Plus(-w.balls.radius[s.ball], s.normal)
	w.noteBalls(s.ball, s.target, &touch.Touch{Point: point, Normal: s.normal, Speed: speed, Time: s.time})
}

// rewind takes back what a ball did after a time, and returns the path up to then.
func (w *World) rewind(i int32, to float64, room *[1]geom.Leg) geom.Path {
	detail := &w.balls.detail[i]
	for n := range w.touches.List {
		if t := &w.touches.List[n]; t.A.Slot == detail.slot && t.Time > to {
			t.Void = true
		}
	}
	detail.angle, detail.turned = detail.angle-detail.turned, 0
	path := w.ballPath(i, room)
	for len(path) > 1 && path[len(path)-1].Start > to {
		path = path[:len(path)-1]
	}
	return path
}

func (w *World) flyAgain(i int32, from geom.Leg) {
	var room [1]geom.Leg
	w.fly(i, w.rewind(i, from.Start, &room), from)
}

// halt holds a ball where it is for the rest of the step.
func (w *World) halt(i int32, at geom.Leg) {
	var room [1]geom.Leg
	f := &w.flights
	f.path = append(append(f.path[:0], w.rewind(i, at.Start, &room)...), geom.Leg{Start: at.Start, Position: at.Position})
	w.paths.set(w.balls.detail[i].slot, f.path)
	w.balls.core[i].course = detoured
	w.arrive(i, at.Position, f.path)
}
