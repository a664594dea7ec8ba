package solver

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

const (
	// grip is the friction between balls that rest on each other. Without any, an island is a liquid and never stops.
	grip = 0.2
	// slop is the overlap that is left alone, in radii of the smaller ball. Without it contacts come and go.
	slop = 0.02
	// maxGive is the most overlap, in radii, that is put down to a contact's load. An island is a
	// little springy, and to push out what is only compressed would keep it from sleeping.
	maxGive = 0.25
	// An overlap is undone at correctionSpeed, in radii a second, and correctionRate times its depth
	// besides. In a jam the deepest must push hardest, or it would stay.
	correctionSpeed, correctionRate = 30, 150
	// leastLoading, in radii a second, lets a crowd carry a load where there is no gravity.
	leastLoading = 1
	// leastCorrection, in radii, is the smallest overlap worth undoing.
	leastCorrection = 1e-3
)

// Contact is two balls that are near each other. It does nothing unless they touch.
type Contact struct {
	A, B   int32
	Normal geom.Vec // from B to A
	Gap    float64
	// Impulse and Friction are those of the last substep. The next is warm started from them.
	Impulse, Friction float64
	Speed             float64 // of the hardest hit
	Action

	mass   float64 // the reduced mass
	most   float64 // of this substep's impulse that can be load
	leeway float64 // the closing speed that just shuts the gap in a substep
}

// Join adds a contact, with its cached impulses.
func (s *Solver) Join(a, b int32, impulse, friction float64) {
	mass := 1 / (s.Bodies[a].InverseMass + s.Bodies[b].InverseMass)
	s.Contacts = append(s.Contacts, Contact{A: a, B: b, Impulse: impulse, Friction: friction, Action: Action{impulse > 0, s.Time}, mass: mass})
}

// prepareContacts measures each contact, corrects the positions of balls that overlap, and warm starts.
func (s *Solver) prepareContacts() {
	bodies, rate := s.Bodies, 1/s.h
	for i := range s.Contacts {
		c := &s.Contacts[i]
		a, b := &bodies[c.A], &bodies[c.B]
		offset := a.Position.Sub(b.Position)
		distance := offset.Length()
		normal, gap := offset.Scale(1/distance), distance-a.Radius-b.Radius
		if distance < geom.Touching {
			normal = geom.Scatter(int32(i))
		}
		c.Normal, c.Gap, c.leeway = normal, gap, geom.Mul(atLeastZero(gap), rate)
		if gap < geom.Mul(-slop, a.Radius) || gap < geom.Mul(-slop, b.Radius) {
			s.correctPositions(c, a, b)
		}
		c.most = c.Impulse + geom.Mul(c.mass, s.loading(a))
		if c.Impulse > 0 {
			impulse := normal.Scale(c.Impulse).Plus(c.Friction, normal.Perp())
			a.Velocity, b.Velocity = a.Velocity.Plus(a.InverseMass, impulse), b.Velocity.Plus(-b.InverseMass, impulse)
		}
	}
}

// correctPositions moves two balls apart about their centre of mass. It leaves their velocities
// alone, so a crowd that starts on one spot spreads and does not burst.
func (s *Solver) correctPositions(c *Contact, a, b *Body) {
	radius := min(a.Radius, b.Radius)
	give := min(geom.Mul(c.Impulse, s.h)/c.mass, geom.Mul(maxGive, radius))
	excess := -c.Gap - geom.Mul(slop, radius) - give
	if excess < geom.Mul(leastCorrection, radius) {
		return
	}
	speed := geom.Mul(correctionSpeed, radius) + geom.Mul(correctionRate, excess)
	by := c.Normal.Scale(geom.Mul(c.mass, min(excess, geom.Mul(speed, s.h))))
	a.Position, b.Position = a.Position.Plus(a.InverseMass, by), b.Position.Plus(-b.InverseMass, by)
	c.act(s.Time)
}

// solveContacts changes each contact's impulse so that its balls stop closing, but never to a pull.
func (s *Solver) solveContacts(from, to, step int) {
	bodies, contacts := s.Bodies, s.Contacts
	for i := from; i != to; i += step {
		c := &contacts[i]
		a, b := &bodies[c.A], &bodies[c.B]
		relative, normal := b.Velocity.Sub(a.Velocity), c.Normal
		excess := relative.Dot(normal) - c.leeway
		if c.Impulse == 0 && (excess <= geom.Still || !s.begins(c, a, b)) {
			continue
		}
		impulse := atLeastZero(c.Impulse + geom.Mul(excess, c.mass))
		limit := geom.Mul(grip, impulse)
		friction := within(c.Friction+geom.Mul(normal.Cross(relative), c.mass), limit)
		change := normal.Scale(impulse-c.Impulse).Plus(friction-c.Friction, normal.Perp())
		c.Impulse, c.Friction = impulse, friction
		a.Velocity, b.Velocity = a.Velocity.Plus(a.InverseMass, change), b.Velocity.Plus(-b.InverseMass, change)
	}
}

// forgetHits keeps of each impulse what is load. A hit is over, and to start the next substep
// from it would add energy.
func (s *Solver) forgetHits() {
	for i := range s.Contacts {
		if c := &s.Contacts[i]; c.Impulse > c.most {
			c.Impulse, c.Friction = c.most, within(c.Friction, geom.Mul(grip, c.most))
		}
	}
	for i := range s.Supports {
		p := &s.Supports[i]
		p.Impulse = min(p.Impulse, p.most)
	}
}

// loading is the most closing speed that counts as a heavier load, not as a hit.
func (s *Solver) loading(b *Body) float64 { return s.bounceSpeed + geom.Mul(leastLoading, b.Radius) }

// begins decides on a speculative contact that has no impulse, and whose gap is about to shut. It reports
// whether the balls come to rest on each other. If not, they have bounced, or will pass each other by.
func (s *Solver) begins(c *Contact, a, b *Body) bool {
	relative := b.Velocity.Sub(a.Velocity)
	normal, at := c.Normal, 0.0
	if c.Gap > 0 {
		ray := geom.Ray{Origin: normal.Scale(c.Gap + a.Radius + b.Radius), Way: relative.Scale(-1)}
		var hit bool
		at, normal, hit = ray.Enters(&geom.Shape{Radius: a.Radius + b.Radius}, geom.Vec{})
		if !hit || at > s.h {
			return false
		}
	}
	speed := min(relative.Dot(normal), s.free[c.B].Sub(s.free[c.A]).Dot(normal))
	restitution := min(s.Wheels[c.A].Restitution, s.Wheels[c.B].Restitution)
	c.Speed = max(c.Speed, speed)
	c.act(s.Time + at)
	if speed <= s.bounceSpeed || restitution == 0 && c.Gap <= 0 {
		return true
	}
	impulse := geom.Mul(geom.Mul(1+restitution, speed), c.mass)
	s.strike(c.A, normal.Scale(geom.Mul(impulse, a.InverseMass)), at)
	s.strike(c.B, normal.Scale(geom.Mul(-impulse, b.InverseMass)), at)
	c.Normal, c.Gap, c.leeway = normal, 0, 0
	return false
}

// atLeastZero and within have no branch to mispredict, and are cheaper than min and max, which mind NaNs.

func atLeastZero(v float64) float64 { return geom.Mul(v+math.Abs(v), 0.5) }

func within(v, limit float64) float64 { return geom.Mul(math.Abs(v+limit)-math.Abs(v-limit), 0.5) }
