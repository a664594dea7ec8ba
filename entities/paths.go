package entities

import "github.com/evenstep/evenstep/entities/internal/geom"

// paths holds the ways that bodies took through the last step, where two positions do not tell.
type paths struct {
	legs   []geom.Leg
	bySlot []span
	slots  []int32 // those that have a path
}

type span struct{ from, to int32 }

func (p *paths) clear() {
	for _, slot := range p.slots {
		p.bySlot[slot] = span{}
	}
	p.legs, p.slots = p.legs[:0], p.slots[:0]
}

// of returns a body's path, which is empty if none was set.
func (p *paths) of(slot int32) geom.Path {
	if int(slot) >= len(p.bySlot) {
		return nil
	}
	return p.legs[p.bySlot[slot].from:p.bySlot[slot].to]
}

func (p *paths) set(slot int32, path geom.Path) {
	for int(slot) >= len(p.bySlot) {
		p.bySlot = append(p.bySlot, span{})
	}
	p.bySlot[slot] = span{int32(len(p.legs)), int32(len(p.legs) + len(path))}
	p.legs, p.slots = append(p.legs, path...), append(p.slots, slot)
}

func (p *paths) forget(slot int32) {
	if int(slot) < len(p.bySlot) {
		p.bySlot[slot] = span{}
	}
}

func (p *paths) copyFrom(from *paths) {
	p.legs, p.bySlot, p.slots = append(p.legs[:0], from.legs...), append(p.bySlot[:0], from.bySlot...), append(p.slots[:0], from.slots...)
}

// ballPath returns any ball's way through the last step. A single leg is put in room.
func (s *state) ballPath(i int32, room *[1]geom.Leg) geom.Path {
	b, dt := &s.balls, s.solids.Delta
	if b.core[i].course == detoured {
		return s.paths.of(b.detail[i].slot)
	}
	from := geom.From(b.previous[i])
	room[0] = geom.Leg{Position: from, Velocity: geom.From(b.position[i]).Sub(from).Scale(1 / dt), Spin: b.detail[i].spin}
	if b.core[i].course == arced {
		room[0].Velocity, room[0].Acceleration = room[0].Velocity.Plus(geom.Mul(dt, -0.5), s.gravity), s.gravity
	}
	return room[:]
}
