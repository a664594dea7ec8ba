package store

import (
	"github.com/evenstep/evenstep/entities/internal/digest"
	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// Slot is where a handle finds its body, whose index changes as others are removed.
type Slot struct {
	Serial     uint64 // 0 when free
	Tag        int
	Index      int32  // in the balls; or the complement of that in the solids
	Generation uint32 // how many bodies it has held
	Filter     solid.Filter
}

// Digest leaves out the serial number, which only tells one world's handles apart.
func (s Slot) Digest() digest.Sum {
	return digest.Sum(0).Word(uint64(s.Tag)).Ints(uint32(s.Index), s.Generation).Ints(s.Filter.Layer, s.Filter.Mask)
}

// freeSlot is the number of a slot that holds no body.
type freeSlot int32

func (f freeSlot) Digest() digest.Sum { return digest.Sum(0).Word(uint64(f)) }

// Slots returns every slot, to be read only.
func (s *Store) Slots() []Slot { return s.slots.Rows }

// Ref names the body in a slot, or a wall if that is negative.
func (s *Store) Ref(slot int32) pair.Ref {
	if slot < 0 {
		return pair.Ref{Slot: slot}
	}
	return pair.Ref{Serial: s.slots.Rows[slot].Serial, Slot: slot}
}

// BallRef names the ball at an index.
func (s *Store) BallRef(i int32) pair.Ref { return s.Ref(s.Balls.Detail[i].Slot) }

// Exists reports whether a body is in the world. A wall always is.
func (s *Store) Exists(ref pair.Ref) bool {
	return ref.Slot < 0 || int(ref.Slot) < len(s.slots.Rows) && s.slots.Rows[ref.Slot].Serial == ref.Serial
}

// Find returns a ball's index, or else -1 and a solid. That is nil for a wall or a removed body.
func (s *Store) Find(ref pair.Ref) (int32, *solid.Solid) {
	if ref.Slot < 0 || !s.Exists(ref) {
		return -1, nil
	}
	index := s.slots.Rows[ref.Slot].Index
	if index >= 0 {
		return index, nil
	}
	return -1, s.Solids.At(^index)
}

// SetTag changes a body's tag.
func (s *Store) SetTag(slot int32, tag int) { s.slots.Edit(slot).Tag = tag }

// SetFilter changes a body's layers.
func (s *Store) SetFilter(slot int32, filter solid.Filter) {
	s.slots.Edit(slot).Filter = filter
	if i, body := s.Find(s.Ref(slot)); body != nil {
		body.Filter = filter
	} else {
		s.Balls.Core[i].Filtered = filter != solid.DefaultFilter
	}
	s.WakeAround(slot)
}

func (s *Store) takeSlot(index int32, tag int, filter solid.Filter) int32 {
	var slot int32
	if len(s.free.Rows) > 0 {
		slot = int32(s.free.Pop())
	} else {
		slot = s.slots.Push(Slot{})
	}
	s.lastSerial++
	row := s.slots.Edit(slot)
	*row = Slot{Serial: s.lastSerial, Tag: tag, Index: index, Generation: row.Generation + 1, Filter: filter}
	if s.Solids.Delta > 0 { // Before the first step nothing sleeps.
		s.arrivals.Add(slot)
	}
	return slot
}

// Remove takes a body out of the world.
func (s *Store) Remove(slot int32) {
	s.WakeAround(slot)
	s.arrivals.Remove(slot)
	index := s.slots.Rows[slot].Index
	var moved int32
	if index >= 0 {
		s.awake.Remove(slot)
		moved = s.Balls.remove(index)
	} else {
		moved = s.Solids.All()[len(s.Solids.All())-1].Slot
		s.Solids.Remove(^index)
	}
	s.slots.Edit(moved).Index = index
	*s.slots.Edit(slot) = Slot{Generation: s.slots.Rows[slot].Generation}
	s.free.Push(freeSlot(slot))
}
