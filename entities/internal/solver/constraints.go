package solver

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/store"
)

const (
	// lanes is how many runs of pairs are dealt together. Neighbours in the list then share
	// no ball, and the CPU can work on several at once.
	lanes = 8
	// runOver is the depth, in radii, at which a solid no longer holds a ball but is passing through it.
	runOver = 0.1
)

// makeContacts turns the pairs into contacts, each warm started from the cache.
func (s *Stage) makeContacts(h float64) {
	s.solver.Contacts = s.solver.Contacts[:0]
	run := (len(s.pairs) + lanes - 1) / lanes
	for first := range run {
		for n := first; n < len(s.pairs); n += run {
			a, b := s.pairs[n][0], s.pairs[n][1]
			cached := s.cachedImpulse(s.memberRef(a), s.memberRef(b))
			s.solver.Join(a, b, geom.Mul(cached.Force, h), geom.Mul(cached.Friction, h))
		}
	}
}

// makeSupports does the same for the solids near each member.
func (s *Stage) makeSupports(h float64) {
	s.solver.Supports, s.solids = s.solver.Supports[:0], s.solids[:0]
	for n := range int32(len(s.members)) {
		state, body, mover := &s.states[n], &s.solver.Bodies[n], s.Mover(s.members[n].Ball)
		state.start, state.grounded = body.Position, false
		reach := geom.Vec{}.Grown(state.reach + geom.Mul(body.Velocity.Length(), min(s.Timestep, longestSlice)))
		s.near = s.Solids.Near(s.near, geom.Around(body.Position, reach))
		for _, i := range s.near {
			if other := s.Solids.At(i); other.Blocks(&mover) && other.Near(body.Position, reach) {
				cached := s.cachedImpulse(s.memberRef(n), s.Ref(other.Slot))
				s.solver.Supports = append(s.solver.Supports, Support{Ball: n, Impulse: geom.Mul(cached.Force, h)})
				s.solids = append(s.solids, i)
			}
		}
	}
}

func (s *Stage) memberRef(n int32) pair.Ref { return s.BallRef(s.members[n].Ball) }

// cachedImpulse returns the load on a pair in the last slice, or else in the last step.
func (s *Stage) cachedImpulse(a, b pair.Ref) store.Impulse {
	cached := s.Impulses.Current.Find(a, b)
	if cached == nil {
		cached = s.Impulses.Previous.Find(a, b)
	}
	if cached == nil {
		return store.Impulse{}
	}
	return *cached
}

// measureSupports tells the solver where each solid is, for the substep from time t.
func (s *Stage) measureSupports(t, h float64) {
	supports := s.solver.Supports
	for from, to := 0, 0; from < len(supports); from = to {
		n := supports[from].Ball
		for to < len(supports) && supports[to].Ball == n {
			to++
		}
		mover, near := s.Mover(s.members[n].Ball), s.solids[from:to]
		for k, i := range near {
			supports[from+k].Plane = s.plane(s.Solids.At(i), &mover, n, t, h, near)
		}
	}
}

func (s *Stage) plane(other *solid.Solid, mover *solid.Mover, n int32, t, h float64, near []int32) Plane {
	body, shape := &s.solver.Bodies[n], s.Solids.ShapeAt(other, mover, t)
	normal, gap := shape.Surface(body.Position.Sub(other.At(t)))
	plane := Plane{Normal: normal, Gap: gap, Velocity: other.VelocityAt(body.Position, t), Kick: other.Arm.Kick}

	depth := geom.Mul(runOver, body.Radius)
	i := s.members[n].Ball
	if s.Balls.Core[i].Squeezed || other.OneWay && gap < -geom.Sunk && !s.Solids.Holds(other, mover, geom.From(s.Balls.Previous[i]), body.Position, near) {
		depth = geom.Sunk
	}
	passes := gap < -depth || !other.Stops(normal) || s.Solids.Seam(other, mover, body.Position, normal, t, near)
	// The plane at a corner reaches on past it, into the way of a ball that only passes by.
	if !passes && gap > geom.Mul(runOver, body.Radius) && other.Turn == 0 && other.Shape.Rounds(normal) {
		leg := geom.Leg{Start: t, Position: body.Position, Velocity: body.Velocity.Plus(h, s.Gravity)}
		_, hits := s.Solids.Sweep(other, mover, &leg, h, 0)
		passes = !hits
	}
	if passes {
		plane.Gap = math.Inf(1)
	}
	return plane
}

// sweepMembers makes sure that no ball has been pushed into or through a static solid.
func (s *Stage) sweepMembers() {
	for n, m := range s.members {
		body, mover := &s.solver.Bodies[n], s.Mover(m.Ball)
		if s.Solids.Empty() {
			body.Position = s.Solids.Confine(body.Position, mover.Reach())
		} else {
			body.Position = s.Solids.Glide(&mover, s.states[n].start, body.Position)
		}
	}
}

// recordContacts caches and logs the pairs of balls that touched in a slice.
func (s *Stage) recordContacts(h float64) {
	rate := 1 / h
	for i := range s.solver.Contacts {
		c := &s.solver.Contacts[i]
		if !c.Acted && c.Gap > geom.Sunk {
			continue
		}
		if !c.Acted {
			c.Time = s.solver.Time
		}
		a, b := &s.members[c.A], &s.members[c.B]
		a.Pushed, b.Pushed = a.Pushed || c.Acted, b.Pushed || c.Acted
		if lift := -geom.Mul(c.Impulse, c.Normal.Dot(s.Gravity)); lift > 0 {
			s.states[c.A].grounded = true
		} else if lift < 0 {
			s.states[c.B].grounded = true
		}
		impulse := store.Impulse{Force: geom.Mul(c.Impulse, rate), Friction: geom.Mul(c.Friction, rate)}
		s.record(c.A, s.memberRef(c.B), impulse, events.Contact{Normal: c.Normal, Speed: c.Speed, Time: c.Time})
	}
}

// recordSupports does the same for balls and solids.
func (s *Stage) recordSupports(h float64) {
	rate := 1 / h
	for i := range s.solver.Supports {
		p := &s.solver.Supports[i]
		state := &s.states[p.Ball]
		state.supported = state.supported || p.Acted
		if !p.Acted || !s.members[p.Ball].Pushed {
			continue
		}
		state.grounded = state.grounded || p.Impulse > 0 && p.Normal.Dot(s.Gravity) < 0
		other := s.Ref(s.Solids.At(s.solids[i]).Slot)
		s.record(p.Ball, other, store.Impulse{Force: geom.Mul(p.Impulse, rate)}, events.Contact{Normal: p.Normal, Speed: p.Speed, Time: p.Time})
	}
}

func (s *Stage) record(member int32, other pair.Ref, impulse store.Impulse, contact events.Contact) {
	ball, body := s.memberRef(member), &s.solver.Bodies[member]
	cached, _ := s.Impulses.Current.Put(ball, other)
	*cached = impulse
	contact.Point = body.Position.Plus(-body.Radius, contact.Normal)
	s.Contacts.Add(ball, other, contact)
}
