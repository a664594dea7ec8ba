package entities

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/solve"
	"github.com/evenstep/evenstep/entities/internal/touch"
)

const (
	// lanes is how many runs of pairs are dealt together. Neighbours in the list then share
	// no ball, and the CPU can work on several at once.
	lanes = 8
	// runOver is the depth, in radii, at which a solid no longer holds a ball but is passing through it.
	runOver = 0.1
)

// makeContacts turns pairs, and the solids near each member, into the solver's contacts.
// Each starts from what it bore before.
func (w *World) makeContacts(h float64) {
	p := &w.piles
	p.Contacts, p.Supports, p.solids = p.Contacts[:0], p.Supports[:0], p.solids[:0]
	run := (len(p.pairs) + lanes - 1) / lanes
	for first := range run {
		for n := first; n < len(p.pairs); n += run {
			a, b := p.pairs[n][0], p.pairs[n][1]
			force, friction := w.borne(w.memberRef(a), w.memberRef(b))
			p.Join(a, b, geom.Mul(force, h), geom.Mul(friction, h))
		}
	}
	for n := range int32(len(p.members)) {
		m, body := &p.members[n], &p.Bodies[n]
		m.start, m.grounded = body.Position, false
		mover := w.mover(m.ball)
		reach := m.reach + geom.Mul(body.Velocity.Length(), min(w.solids.Delta, longestSlice))
		p.near = w.solids.Near(p.near, geom.Around(body.Position, geom.V(reach, reach)))
		for _, i := range p.near {
			if s := &w.solids.All[i]; s.Blocks(&mover) && s.Near(body.Position, geom.V(reach, reach)) {
				force, _ := w.borne(w.memberRef(n), w.ref(s.Slot))
				p.Supports, p.solids = append(p.Supports, solve.Support{Ball: n, Impulse: geom.Mul(force, h)}), append(p.solids, i)
			}
		}
	}
}

func (w *World) memberRef(n int32) touch.Ref {
	return w.ref(w.balls.detail[w.piles.members[n].ball].slot)
}

// borne returns the forces between two bodies in the last slice, or else in the last step.
func (w *World) borne(a, b touch.Ref) (force, friction float64) {
	t := w.touches.Find(a, b)
	if t == nil {
		t = w.reports.last.Find(a, b)
	}
	if t == nil {
		return 0, 0
	}
	return t.Force, t.Friction
}

// measureSupports tells the solver where each solid is, for the substep from time t.
func (w *World) measureSupports(t, h float64) {
	p := &w.piles
	for from, to := 0, 0; from < len(p.Supports); from = to {
		n := p.Supports[from].Ball
		for to < len(p.Supports) && p.Supports[to].Ball == n {
			to++
		}
		mover, near := w.mover(p.members[n].ball), p.solids[from:to]
		for k, i := range near {
			p.Supports[from+k].Plane = w.plane(&w.solids.All[i], &mover, n, t, h, near)
		}
	}
}

func (w *World) plane(s *solid.Solid, mover *solid.Mover, n int32, t, h float64, near []int32) solve.Plane {
	body, shape := &w.piles.Bodies[n], w.solids.ShapeAt(s, mover, t)
	normal, gap := shape.Surface(body.Position.Sub(s.At(t)))
	plane := solve.Plane{Normal: normal, Gap: gap, Velocity: s.VelocityAt(body.Position, t), Kick: s.Arm.Kick}

	depth := geom.Mul(runOver, body.Radius)
	if s.OneWay || w.balls.core[w.piles.members[n].ball].squeezed {
		depth = geom.Sunk
	}
	passes := gap < -depth || !s.Stops(normal) || w.solids.Seam(s, mover, body.Position, normal, t, near)
	// The plane at a corner reaches on past it, into the way of a ball that only passes by.
	if !passes && gap > geom.Mul(runOver, body.Radius) && s.Turn == 0 && s.Shape.Rounds(normal) {
		leg := geom.Leg{Start: t, Position: body.Position, Velocity: body.Velocity.Plus(h, w.gravity)}
		_, hits := w.solids.Sweep(s, mover, &leg, h, 0)
		passes = !hits
	}
	if passes {
		plane.Gap = math.Inf(1)
	}
	return plane
}

// sweepMembers makes sure that no ball has been pushed into or through a solid that stands still.
func (w *World) sweepMembers() {
	p := &w.piles
	for n := range p.members {
		m, body := &p.members[n], &p.Bodies[n]
		mover := w.mover(m.ball)
		if w.solids.Empty() {
			body.Position = w.solids.Confine(body.Position, mover.Reach())
		} else {
			body.Position = w.solids.Glide(&mover, m.start, body.Position)
		}
	}
}

// noteContacts notes what touched in a slice, and with what force.
func (w *World) noteContacts(h float64) {
	p, rate := &w.piles, 1/h
	for i := range p.Contacts {
		c := &p.Contacts[i]
		if !c.Acted && c.Gap > geom.Sunk {
			continue
		}
		a, b, body := &p.members[c.A], &p.members[c.B], &p.Bodies[c.A]
		a.leaned, b.leaned = a.leaned || c.Acted, b.leaned || c.Acted
		if lift := -geom.Mul(c.Impulse, c.Normal.Dot(w.gravity)); lift != 0 {
			a.grounded, b.grounded = a.grounded || lift > 0, b.grounded || lift < 0
		}
		w.noteBalls(a.ball, b.ball, &touch.Touch{
			Point: body.Position.Plus(-body.Radius, c.Normal), Normal: c.Normal, Speed: c.Speed,
			Force: geom.Mul(c.Impulse, rate), Friction: geom.Mul(c.Friction, rate),
		})
	}
	for i := range p.Supports {
		s := &p.Supports[i]
		m, body := &p.members[s.Ball], &p.Bodies[s.Ball]
		if m.held = m.held || s.Acted; !s.Acted || !m.leaned {
			continue
		}
		m.grounded = m.grounded || s.Impulse > 0 && s.Normal.Dot(w.gravity) < 0
		w.touches.Add(&touch.Touch{
			A: w.memberRef(s.Ball), B: w.ref(w.solids.All[p.solids[i]].Slot),
			Point: body.Position.Plus(-body.Radius, s.Normal), Normal: s.Normal, Speed: s.Speed, Force: geom.Mul(s.Impulse, rate),
		})
	}
}
