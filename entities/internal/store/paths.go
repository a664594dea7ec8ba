package store

import (
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Paths holds the ways that bodies took through the last step, where two positions do not tell.
type Paths struct {
	pathLog
	bySlot []span
}

// pathLog is the paths in the order in which they were set. A body's last one counts.
type pathLog struct {
	legs  []geom.Leg
	spans []span
}

// span is the part of the legs that is one body's path.
type span struct{ slot, from, to int32 }

// Reserve makes room for a number of legs and bodies.
func (p *Paths) Reserve(count int) {
	p.legs, p.spans, p.bySlot = slices.Grow(p.legs, count), slices.Grow(p.spans, count), slices.Grow(p.bySlot, count)
}

// Of returns a body's path, which is empty if none was set.
func (p *Paths) Of(slot int32) geom.Path {
	if int(slot) >= len(p.bySlot) {
		return nil
	}
	return p.legs[p.bySlot[slot].from:p.bySlot[slot].to]
}

// Set copies in a body's path.
func (p *Paths) Set(slot int32, path geom.Path) {
	s := span{slot, int32(len(p.legs)), int32(len(p.legs) + len(path))}
	p.legs, p.spans = append(p.legs, path...), append(p.spans, s)
	p.index(s)
}

func (p *Paths) index(s span) {
	for int(s.slot) >= len(p.bySlot) {
		p.bySlot = append(p.bySlot, span{})
	}
	p.bySlot[s.slot] = s
}

func (p *Paths) forget(slot int32) {
	if len(p.Of(slot)) > 0 {
		p.Set(slot, nil)
	}
}

func (p *Paths) clear() {
	for _, s := range p.spans {
		p.bySlot[s.slot] = span{}
	}
	p.legs, p.spans = p.legs[:0], p.spans[:0]
}

func (p *Paths) restore(from *pathLog) {
	p.clear()
	p.copyFrom(from)
	for _, s := range p.spans {
		p.index(s)
	}
}

func (l *pathLog) copyFrom(from *pathLog) {
	l.legs, l.spans = append(l.legs[:0], from.legs...), append(l.spans[:0], from.spans...)
}

// BallPath returns any ball's way through the last step. A single leg is put in room.
func (s *Store) BallPath(i int32, room *[1]geom.Leg) geom.Path {
	b, dt := &s.Balls, s.Solids.Delta
	if b.Core[i].Trajectory == Recorded {
		return s.Paths.Of(b.Detail[i].Slot)
	}
	from := geom.From(b.Previous[i])
	room[0] = geom.Leg{Position: from, Velocity: geom.From(b.Position[i]).Sub(from).Scale(1 / dt), Spin: b.Detail[i].Spin}
	if b.Core[i].Trajectory == Parabola {
		room[0].Velocity, room[0].Acceleration = room[0].Velocity.Plus(geom.Mul(dt, -0.5), s.Gravity), s.Gravity
	}
	return room[:]
}
