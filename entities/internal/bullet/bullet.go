// Package bullet is the stage that keeps bullets from passing through other balls: continuous
// collision detection between two paths.
package bullet

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/stage"
	"github.com/evenstep/evenstep/entities/internal/store"
	"github.com/evenstep/evenstep/entities/internal/trajectory"
)

const (
	// maxHits bounds a bullet's work in one step. Past it the bullet waits for the next.
	maxHits = 16
	// slowShot is the closing distance in a step, in radii of the smaller ball, below which
	// two balls cannot pass through each other.
	slowShot = 0.5
)

// Stage is the bullets' scratch memory.
type Stage struct {
	stage.Context
	trajectory trajectory.Flight
	shots      []shot
	near       []int32
	path       geom.Path
}

// shot is a bullet, and the next ball that it will hit.
type shot struct {
	ball, target int32
	bounds       geom.Bounds
	time         float64 // of impact; +Inf if there is none
	normal       geom.Vec
	hits         int
}

// Run finds where each bullet's path meets another ball's. In order of time of impact, both
// balls go back to that instant, bounce, and fly the rest of the step again.
func (s *Stage) Run(c stage.Context) {
	if c.Balls.Bullets == 0 || c.GhostBalls {
		return
	}
	s.Context, s.shots = c, s.shots[:0]
	for i := range int32(s.Balls.Len()) {
		if s.Balls.Core[i].Asleep {
			continue
		}
		if bounds := s.IndexPath(i); s.Balls.Detail[i].Bullet {
			s.shots = append(s.shots, shot{ball: i, bounds: bounds})
		}
	}
	for n := range s.shots {
		s.findTarget(&s.shots[n], 0)
	}
	for next := s.earliest(); next != nil; next = s.earliest() {
		hit := *next
		next.hits++
		s.collide(&hit)
		changed := [...]geom.Bounds{s.IndexPath(hit.ball), s.IndexPath(hit.target)}
		for n := range s.shots {
			other := &s.shots[n]
			if other.target == hit.ball || other.target == hit.target || other.bounds.Overlaps(changed[0]) || other.bounds.Overlaps(changed[1]) {
				s.findTarget(other, hit.time)
			}
		}
	}
}

// earliest returns the shot that hits first, or nil if none hits.
func (s *Stage) earliest() (first *shot) {
	time := math.Inf(1)
	for n := range s.shots {
		if s.shots[n].time < time {
			first, time = &s.shots[n], s.shots[n].time
		}
	}
	return first
}

// findTarget finds a bullet's first hit from a time on.
func (s *Stage) findTarget(bullet *shot, from float64) {
	b, i, dt := &s.Balls, bullet.ball, s.Timestep
	var room, otherRoom [1]geom.Leg
	path := s.BallPath(i, &room)
	bullet.bounds, bullet.target, bullet.time = path.Bounds(dt, b.Radius[i]), i, math.Inf(1)
	if bullet.hits > maxHits {
		return
	}
	s.near = s.BallsNear(s.near[:0], bullet.bounds)
	for _, slot := range s.near {
		j := s.Slots()[slot].Index
		if j == i || !s.BallsMeet(i, j) {
			continue
		}
		t, normal, hit := geom.Meet(path, s.BallPath(j, &otherRoom), b.Radius[i]+b.Radius[j], from, min(bullet.time, dt))
		if !hit || t >= bullet.time {
			continue
		}
		closing := s.motionAt(j, t).Velocity.Sub(s.motionAt(i, t).Velocity)
		if closing.Dot(normal) > geom.Still && geom.Mul(closing.Length(), dt) > geom.Mul(slowShot, min(b.Radius[i], b.Radius[j])) {
			bullet.target, bullet.time, bullet.normal = j, t, normal
		}
	}
}

// motionAt returns a ball's place and velocity at a time in the step. The solver keeps only the last velocity.
func (s *Stage) motionAt(i int32, t float64) geom.Leg {
	var room [1]geom.Leg
	motion := s.BallPath(i, &room).At(t)
	if core := &s.Balls.Core[i]; core.Solved && !core.Flew() {
		motion.Velocity = core.Velocity
	}
	return motion
}

func (s *Stage) collide(hit *shot) {
	s.WakeBall(hit.target)
	bullet, target := &s.Balls.Core[hit.ball], &s.Balls.Core[hit.target]
	first, second := s.motionAt(hit.ball, hit.time), s.motionAt(hit.target, hit.time)
	speed := second.Velocity.Sub(first.Velocity).Dot(hit.normal)
	bullet.Velocity, target.Velocity = first.Velocity, second.Velocity
	change := geom.Mul(1+s.Balls.Restitution(hit.ball, hit.target), speed)
	bullet.Collide(target, hit.normal, change, target.Mass/(bullet.Mass+target.Mass))
	first.Velocity, second.Velocity = bullet.Velocity, target.Velocity

	s.flyAgain(hit.target, second)
	if hit.hits < maxHits {
		s.flyAgain(hit.ball, first)
	} else {
		s.halt(hit.ball, first)
	}
	a, b, point := s.BallRef(hit.ball), s.BallRef(hit.target), first.Position.Plus(-s.Balls.Radius[hit.ball], hit.normal)
	s.dropImpulse(a, b)
	s.Contacts.Add(a, b, events.Contact{Point: point, Normal: hit.normal, Speed: speed, Time: hit.time})
}

// dropImpulse keeps the solver from warm starting a pair that has been hit since it was solved.
func (s *Stage) dropImpulse(a, b pair.Ref) {
	if cached := s.Impulses.Current.Find(a, b); cached != nil {
		*cached = store.Impulse{}
	}
}

// rewind takes back what a ball did after a time, and returns the path up to then.
func (s *Stage) rewind(i int32, to float64, room *[1]geom.Leg) geom.Path {
	s.Contacts.Retract(s.BallRef(i), to)
	detail := &s.Balls.Detail[i]
	detail.Angle, detail.Turned = detail.Angle-detail.Turned, 0
	path := s.BallPath(i, room)
	for len(path) > 1 && path[len(path)-1].Start > to {
		path = path[:len(path)-1]
	}
	return path
}

func (s *Stage) flyAgain(i int32, from geom.Leg) {
	var room [1]geom.Leg
	s.trajectory.FlyBall(&s.Context, i, s.rewind(i, from.Start, &room), from)
	for _, touch := range s.trajectory.Touches {
		s.dropImpulse(s.BallRef(i), s.Ref(touch.Solid.Slot))
	}
}

// halt holds a ball where it is for the rest of the step.
func (s *Stage) halt(i int32, at geom.Leg) {
	var room [1]geom.Leg
	s.path = append(append(s.path[:0], s.rewind(i, at.Start, &room)...), geom.Leg{Start: at.Start, Position: at.Position})
	s.Paths.Set(s.Balls.Detail[i].Slot, s.path)
	s.Balls.Core[i].Trajectory = store.Recorded
	s.Arrive(i, at.Position)
}
