package entities

import (
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/touch"
)

// Snapshot is a saved world. The zero value is an empty one, ready for [World.Save].
// [Snapshot.MarshalBinary] makes a save game of it.
type Snapshot struct {
	state      state
	lastSerial uint64
	of         *World
}

// Save copies the world into a snapshot, reusing the snapshot's memory.
func (w *World) Save(to *Snapshot) {
	to.state.copyFrom(&w.state)
	to.lastSerial, to.of = w.lastSerial, w
}

// Restore puts the world back as it was saved; the same steps then give the same
// hashes. Handles of the bodies that were alive then work again, and later ones are stale.
// If another world saved it, all handles are stale: find the bodies by [ID] or by tag.
func (w *World) Restore(from *Snapshot) {
	w.copyFrom(&from.state)
	if from.of != w {
		w.renumber()
	}
	w.solids.Reindex()
	w.touches.Keep(func(*touch.Touch) bool { return true })
	w.sleep.index.Clear()
	w.queries.awake.Clear()
	w.queries.current, w.sleep.woken = false, true
	for i := range int32(len(w.balls.core)) {
		if w.balls.core[i].course == asleep {
			w.indexSleeper(i)
		}
	}
	w.drawing.restored()
}

func (s *state) copyFrom(from *state) {
	s.gravity, s.ghostBalls, s.inelastic = from.gravity, from.ghostBalls, from.inelastic
	s.slots, s.free = append(s.slots[:0], from.slots...), append(s.free[:0], from.free...)
	s.balls.copyFrom(&from.balls)
	s.solids.CopyFrom(&from.solids)
	s.paths.copyFrom(&from.paths)
	s.touches.Clear()
	s.touches.List, s.dormant = append(s.touches.List, from.touches.List...), append(s.dormant[:0], from.dormant...)
}

// renumber gives new serial numbers to the bodies of another world, whose own could match this one's old handles.
func (w *World) renumber() {
	renumbered := map[uint64]uint64{0: 0}
	replace := func(serial *uint64) {
		if _, known := renumbered[*serial]; !known {
			w.lastSerial++
			renumbered[*serial] = w.lastSerial
		}
		*serial = renumbered[*serial]
	}
	for i := range w.slots {
		replace(&w.slots[i].serial)
	}
	for _, list := range [...][]touch.Touch{w.touches.List, w.dormant} {
		for i := range list {
			replace(&list[i].A.Serial)
			replace(&list[i].B.Serial)
		}
	}
}

// Hash sums up where every body is and how it moves. It is the same on every machine.
func (w *World) Hash() uint64 {
	hash := Hash(0, float64(len(w.balls.position)), float64(len(w.solids.All)))
	for i, p := range w.balls.position {
		v, detail := w.balls.core[i].velocity, &w.balls.detail[i]
		// Each ball on its own first, so that the CPU can work on several.
		hash = fold(hash, Hash(0, p[0], p[1], v.X, v.Y, detail.angle, detail.spin))
	}
	for i := range w.solids.All {
		s := &w.solids.All[i]
		if hash = Hash(hash, s.Position.X, s.Position.Y, s.Velocity.X, s.Velocity.Y); s.Kind == solid.Capsule {
			hash = Hash(hash, s.Arm.Angle, s.Arm.Spin)
		}
	}
	return hash
}
