package entities

import (
	"iter"

	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/touch"
)

// Body is a handle to a ball, box, capsule or character. Handles can be compared and used
// as map keys. One whose body was removed never means another: it reads as zero and
// ignores changes, as the zero Body does.
type Body struct {
	world  *World
	serial uint64
	slot   int32
}

// ID names a body in a save game or across a network. Worlds that were built and stepped
// alike give the same ids, and a [Snapshot] keeps them. No body has the id 0.
type ID uint64

// Kind is what a body was added as.
type Kind int

// The kinds. A body that is not alive is of KindNone.
const (
	KindNone Kind = iota
	KindBall
	KindBox
	KindCapsule
	KindCharacter
)

// String returns "ball", "box", "capsule", "character" or "none".
func (k Kind) String() string {
	if k < KindBall || k > KindCharacter {
		return "none"
	}
	return [...]string{"ball", "box", "capsule", "character"}[k-KindBall]
}

// slot is where a handle finds its body, which moves as others are removed.
type slot struct {
	serial     uint64 // 0 when free
	tag        int
	index      int32  // in the balls; or the complement of that in the solids
	generation uint32 // how many bodies it has held
	filter     solid.Filter
}

func (w *World) newBody(index int32, tag int, filter solid.Filter) Body {
	w.lastSerial++
	at := int32(len(w.slots))
	if last := len(w.free) - 1; last >= 0 {
		at, w.free = w.free[last], w.free[:last]
	} else {
		w.slots = append(w.slots, slot{})
	}
	w.slots[at] = slot{w.lastSerial, tag, index, w.slots[at].generation + 1, filter}
	return w.body(w.ref(at))
}

// ref names the body in a slot, or a wall if that is negative.
func (s *state) ref(at int32) touch.Ref {
	if at < 0 {
		return touch.Ref{Slot: at}
	}
	return touch.Ref{Serial: s.slots[at].serial, Slot: at}
}

// body returns the zero Body for a wall.
func (w *World) body(ref touch.Ref) Body {
	if ref.Slot < 0 {
		return Body{}
	}
	return Body{w, ref.Serial, ref.Slot}
}

// Bodies yields every body.
func (w *World) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for at := int32(0); int(at) < len(w.slots); at++ {
			if w.slots[at].serial != 0 && !yield(w.body(w.ref(at))) {
				return
			}
		}
	}
}

// Body returns the body that has an id, or the zero Body.
func (w *World) Body(id ID) Body {
	if at := uint32(id); int64(at) < int64(len(w.slots)) && w.slots[at].serial != 0 && w.slots[at].generation == uint32(id>>32) {
		return w.body(w.ref(int32(at)))
	}
	return Body{}
}

// ID returns the body's id.
func (b Body) ID() ID {
	if !b.Alive() {
		return 0
	}
	return ID(b.world.slots[b.slot].generation)<<32 | ID(b.slot)
}

// Alive reports whether the body is in its world.
func (b Body) Alive() bool {
	return b.world != nil && int(b.slot) < len(b.world.slots) && b.world.slots[b.slot].serial == b.serial
}

// find returns a ball's index, or else -1 and a solid, which is nil for a stale handle.
func (b Body) find() (int32, *solid.Solid) {
	if !b.Alive() {
		return -1, nil
	}
	index := b.world.slots[b.slot].index
	if index >= 0 {
		return index, nil
	}
	return -1, &b.world.solids.All[^index]
}

// Kind returns what the body is.
func (b Body) Kind() Kind {
	switch i, s := b.find(); {
	case i >= 0:
		return KindBall
	case s != nil:
		return [...]Kind{solid.Box: KindBox, solid.Capsule: KindCapsule, solid.Character: KindCharacter}[s.Kind]
	}
	return KindNone
}

// Tag returns the game's own number for the body, such as what it is or its place in a list.
func (b Body) Tag() int {
	if !b.Alive() {
		return 0
	}
	return b.world.slots[b.slot].tag
}

// SetTag changes the tag.
func (b Body) SetTag(tag int) {
	if b.Alive() {
		b.world.slots[b.slot].tag = tag
	}
}

// Remove takes the body out of its world.
func (b Body) Remove() {
	if !b.Alive() {
		return
	}
	b.stir()
	w, index := b.world, b.world.slots[b.slot].index
	var moved int32
	if index >= 0 {
		w.queries.awake.Remove(b.slot)
		moved = w.balls.remove(index)
	} else {
		moved = w.solids.All[len(w.solids.All)-1].Slot
		w.solids.Remove(^index)
	}
	w.slots[moved].index = index
	w.slots[b.slot] = slot{generation: w.slots[b.slot].generation}
	w.free = append(w.free, b.slot)
}
