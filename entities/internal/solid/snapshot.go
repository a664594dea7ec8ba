package solid

import (
	"github.com/evenstep/evenstep/entities/internal/cow"
	"github.com/evenstep/evenstep/entities/internal/digest"
	"github.com/evenstep/evenstep/entities/internal/geom"
)

// spareRows is how many static solids may change, and keep changing, before snapshots stop sharing the old ones.
const spareRows = 16

// Snapshot is a saved set. It shares the static solids with other snapshots.
type Snapshot struct {
	table          cow.Snapshot[Solid]
	walls, sensors int
	size           geom.Vec
	delta          float64
}

// Save copies the set into a snapshot, reusing the snapshot's memory.
func (s *Set) Save(to *Snapshot) {
	for _, i := range s.Active() {
		s.table.Changed(i)
	}
	s.table.Save(&to.table, len(s.Active())+spareRows)
	to.walls, to.sensors, to.size, to.delta = s.Walls, s.sensors, s.Size, s.Delta
}

// Restore puts the set back as it was saved.
func (s *Set) Restore(from *Snapshot) {
	for _, i := range s.Active() {
		s.table.Changed(i)
	}
	s.Walls, s.sensors, s.Size, s.Delta = from.walls, from.sensors, from.size, from.delta
	for _, i := range s.table.Restore(&from.table) {
		if int(i) >= s.Walls && int(i) < len(s.All()) {
			s.index(i)
		} else {
			s.unindex(i)
		}
	}
}

// Digest hashes all that decides what the solids do next.
func (s *Snapshot) Digest() digest.Sum { return s.table.Digest().Vec(s.size).Float(s.delta) }

// Digest hashes all that decides what the solid does next. Its layers are in its slot.
func (s Solid) Digest() digest.Sum {
	w := &s.Walker
	flags := digest.Bit(s.OneWay, 0) | digest.Bit(s.Sensor, 1) | digest.Bit(w.KeepsLiftSpeed, 2) |
		digest.Bit(w.Grounded, 3) | digest.Bit(w.Squeezed, 4) | digest.Bit(w.Asleep, 5)
	sum := digest.Sum(s.Kind).Ints(uint32(s.Slot), flags).Vec(s.Previous).Vec(s.Position).Vec(s.Velocity).Vec(s.Travel).Vec(s.Shape.Half)
	switch s.Kind {
	case Capsule:
		return sum.Vec(s.Arm.From).Vec(s.Arm.To).Float(s.Shape.Radius).Float(s.Arm.Angle).Float(s.Arm.Spin).Float(s.Turn).Float(s.Arm.Kick)
	case Character:
		return sum.Float(w.Mass).Float(w.StepHeight).Float(w.SlopeCosine).Float(w.Drift)
	default:
		return sum
	}
}
