package store

import (
	"github.com/evenstep/evenstep/entities/internal/cow"
	"github.com/evenstep/evenstep/entities/internal/digest"
	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// spareSlots is how many slots, besides the balls', may keep changing before snapshots stop sharing the old ones.
const spareSlots = 16

// Snapshot is a saved store. The zero value is that of an empty one.
type Snapshot struct {
	settings Settings
	balls    Balls
	solids   solid.Snapshot
	paths    pathLog
	impulses pair.Saved[Impulse]
	slots    cow.Snapshot[Slot]
	free     cow.Snapshot[freeSlot]
	arrivals []int32
}

// Save copies the store into a snapshot, reusing the snapshot's memory.
func (s *Store) Save(to *Snapshot) {
	to.settings = s.Settings
	to.balls.copyFrom(&s.Balls)
	s.Solids.Save(&to.solids)
	to.paths.copyFrom(&s.Paths.pathLog)
	s.Impulses.Save(&to.impulses)
	// The capacity is about the most balls that there have been, and each has had a slot.
	busy := cap(s.Balls.Core) + spareSlots
	s.slots.Save(&to.slots, busy)
	s.free.Save(&to.free, busy)
	to.arrivals = append(to.arrivals[:0], s.arrivals.List()...)
}

// Restore puts the store back as it was saved. If another store saved it, [Store.Renumber] must follow.
func (s *Store) Restore(from *Snapshot) {
	s.Settings = from.settings
	s.Balls.copyFrom(&from.balls)
	s.Solids.Restore(&from.solids)
	s.Paths.restore(&from.paths)
	s.Impulses.Restore(&from.impulses)
	s.slots.Restore(&from.slots)
	s.free.Restore(&from.free)
	s.arrivals.Clear()
	for _, slot := range from.arrivals {
		s.arrivals.Add(slot)
	}

	s.sleepers.Clear()
	s.awake.Clear()
	s.awakeIndexed = false
	s.wakes++ // Something may have woken just before the snapshot.
	for i := range int32(s.Balls.Len()) {
		if s.Balls.Core[i].Asleep {
			s.indexSleeper(i)
		}
	}
}

// Renumber gives new serial numbers to bodies that come from another store, whose own could match
// this one's old handles. It returns the function that gives the new number for an old one.
func (s *Store) Renumber() (replacement func(serial uint64) uint64) {
	renumbered := map[uint64]uint64{0: 0}
	replacement = func(serial uint64) uint64 {
		if _, known := renumbered[serial]; !known {
			s.lastSerial++
			renumbered[serial] = s.lastSerial
		}
		return renumbered[serial]
	}
	for i := range int32(len(s.slots.Rows)) {
		slot := s.slots.Edit(i)
		slot.Serial = replacement(slot.Serial)
	}
	s.Impulses.Renumber(replacement)
	return replacement
}

// Digest hashes all that decides how the bodies move from here on.
func (s *Snapshot) Digest() digest.Sum {
	sum := s.solids.Digest().Vec(s.settings.Gravity).Word(uint64(digest.Bit(s.settings.GhostBalls, 0)))
	sum = sum.Word(uint64(s.slots.Digest())).Word(uint64(s.free.Digest()))
	sum += s.balls.digest()
	// The order of the arrivals and of the cache decides nothing, so their entries are added up.
	for _, slot := range s.arrivals {
		sum += digest.Sum(0).Word(uint64(slot)).Word(0)
	}
	for _, list := range [...][]pair.Entry[Impulse]{s.impulses.Current, s.impulses.Dormant} {
		for i := range list {
			if e := &list[i]; e.Value != (Impulse{}) {
				sum += digest.Sum(0).Floats(e.Value.Force, e.Value.Friction).Pair(uint64(e.A.Slot), uint64(e.B.Slot))
			}
		}
		sum = sum.Word(0)
	}
	return sum
}

// digest hashes each ball on its own, with its index, so that the CPU can work on several at once.
func (b *Balls) digest() (sum digest.Sum) {
	for i := range b.Core {
		core, detail := &b.Core[i], &b.Detail[i]
		flags := digest.Bit(core.Asleep, 0) | digest.Bit(core.Grounded, 1) | digest.Bit(core.Squeezed, 2) | digest.Bit(core.Spins, 3) | digest.Bit(detail.Bullet, 4)
		ball := digest.Sum(0).Pair(uint64(i), uint64(flags)<<32|uint64(detail.CalmSteps)<<8|uint64(detail.Jams))
		ball = ball.Floats(b.Position[i][0], b.Position[i][1]).Floats(core.Velocity.X, core.Velocity.Y).Floats(detail.Angle, detail.Spin)
		sum += ball.Floats(b.Radius[i], core.Mass).Floats(detail.Friction, detail.Restitution)
	}
	return sum
}
