// Package solver is the contact solver: the stage that moves islands of balls which rest on
// each other. It uses sequential impulses with warm starting, in short substeps.
//
// [Stage] finds the islands and their contacts. [Solver] is the arithmetic, and knows a solid only as a plane.
package solver

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/response"
)

// substepRate is the fewest substeps a second. An island's stiffness goes with its square,
// and does not depend on the step rate.
const substepRate = 480

// Body is a ball.
type Body struct {
	Position, Velocity  geom.Vec
	InverseMass, Radius float64
}

// Wheel is the part of a ball that only supports need.
type Wheel struct{ Spin, Friction, Restitution float64 }

// Solver holds the balls, and their constraints. Wheels goes with Bodies.
type Solver struct {
	Bodies   []Body
	Wheels   []Wheel
	Contacts []Contact
	Supports []Support
	Gravity  geom.Vec
	Time     float64 // at which the next substep starts

	// free is each ball's velocity before the warm start. That is a guess, which the substep
	// may take back, so nothing must bounce from it.
	free []geom.Vec

	h           float64 // the length of a substep, in seconds
	bounceSpeed float64 // slower than this, a ball comes to rest and does not bounce
}

// Substeps returns how many substeps a span of time takes.
func Substeps(span float64) int {
	const rounding = 1e-3 // A step is a whole number of nanoseconds, so may be a hair long.
	return max(1, int(math.Ceil(geom.Mul(span, substepRate)-rounding)))
}

// Substep advances by a time h. The supports must have been measured for its start.
func (s *Solver) Substep(h float64) {
	s.h, s.bounceSpeed = h, geom.Mul(s.Gravity.Length(), response.ShortestHop)
	gain := s.Gravity.Scale(h)
	s.free = s.free[:0]
	for i := range s.Bodies {
		s.Bodies[i].Velocity = s.Bodies[i].Velocity.Add(gain)
		s.free = append(s.free, s.Bodies[i].Velocity)
	}
	s.placeSupports()
	s.prepareContacts()
	s.prepareSupports()
	// There and back again, which is symmetric Gauss-Seidel. Supports come last, so that they hold exactly.
	s.solveContacts(0, len(s.Contacts), 1)
	s.solveSupports()
	s.solveContacts(len(s.Contacts)-1, -1, -1)
	s.solveSupports()
	s.rollOnSupports()
	for i := range s.Bodies {
		b := &s.Bodies[i]
		b.Position = b.Position.Plus(h, b.Velocity)
	}
	s.clearSupports()
	s.forgetHits()
	s.Time += h
}

// Action is whether a constraint has changed how its balls move, and since when.
type Action struct {
	Acted bool
	Time  float64
}

func (a *Action) act(time float64) {
	if !a.Acted {
		a.Acted, a.Time = true, time
	}
}

// strike changes a ball's velocity at a time within the substep. The ball is set
// back by what it would otherwise gain from having the new velocity all along.
func (s *Solver) strike(ball int32, change geom.Vec, at float64) {
	b := &s.Bodies[ball]
	b.Velocity, b.Position, s.free[ball] = b.Velocity.Add(change), b.Position.Plus(-at, change), s.free[ball].Add(change)
}
