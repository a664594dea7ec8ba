package entities

import "maps"

// Snapshot is a saved world. The zero value is an empty one, ready for [World.Save].
type Snapshot struct {
	state state
	of    *World
}

// Save copies the world into a snapshot, reusing the snapshot's memory.
func (w *World) Save(to *Snapshot) {
	to.state.copyFrom(&w.state)
	to.of = w
}

// Restore puts the world back as it was saved; the same steps then give the same
// hashes. Handles of the bodies that were alive then work again, and later ones are stale.
func (w *World) Restore(from *Snapshot) {
	w.copyFrom(&from.state)
	if from.of == w {
		return
	}
	// Another world's serial numbers could match this one's old handles.
	for i := range w.slots {
		if w.slots[i].serial != 0 {
			w.lastSerial++
			w.slots[i].serial = w.lastSerial
		}
	}
}

func (s *state) copyFrom(from *state) {
	old := *s
	*s = *from
	s.slots, s.free, s.boxes, s.legs, s.balls = old.slots, old.free, old.boxes, old.legs, old.balls
	s.slots = append(s.slots[:0], from.slots...)
	s.free = append(s.free[:0], from.free...)
	s.boxes = append(s.boxes[:0], from.boxes...)
	s.legs = append(s.legs[:0], from.legs...)
	s.balls.copyFrom(&from.balls)
	s.supports = maps.Clone(from.supports)
}

// Hash sums up where every body is and how it moves. It is the same on every machine.
func (w *World) Hash() uint64 {
	hash := Hash(0, float64(len(w.balls.position)), float64(len(w.boxes)))
	for i, p := range w.balls.position {
		v, turn := w.balls.core[i].velocity, &w.balls.turning[i]
		// Each ball on its own first, so that the CPU can work on several.
		hash = fold(hash, Hash(0, p[0], p[1], v.X, v.Y, turn.angle, turn.spin))
	}
	for i := range w.boxes {
		b := &w.boxes[i]
		hash = Hash(hash, b.position.X, b.position.Y, b.velocity.X, b.velocity.Y)
	}
	return hash
}
