package entities

import (
	"iter"

	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// Body is a handle to a ball, box, capsule or character. Handles can be compared and used
// as map keys. One whose body was removed never means another: it reads as zero and
// ignores changes, as the zero Body does.
type Body struct {
	world *World
	ref   pair.Ref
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

// body returns the zero Body for a wall.
func (w *World) body(ref pair.Ref) Body {
	if ref.Slot < 0 {
		return Body{}
	}
	return Body{w, ref}
}

func (w *World) bodyIn(slot int32) Body { return w.body(w.store.Ref(slot)) }

// Bodies yields every body.
func (w *World) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for slot := int32(0); int(slot) < len(w.store.Slots()); slot++ {
			if w.store.Slots()[slot].Serial != 0 && !yield(w.bodyIn(slot)) {
				return
			}
		}
	}
}

// Body returns the body that has an id, or the zero Body.
func (w *World) Body(id ID) Body {
	slots, slot, generation := w.store.Slots(), uint32(id), uint32(id>>32)
	if int64(slot) < int64(len(slots)) && slots[slot].Serial != 0 && slots[slot].Generation == generation {
		return w.bodyIn(int32(slot))
	}
	return Body{}
}

// ID returns the body's id.
func (b Body) ID() ID {
	if !b.Alive() {
		return 0
	}
	return ID(b.slot().Generation)<<32 | ID(b.ref.Slot)
}

// Alive reports whether the body is in its world.
func (b Body) Alive() bool { return b.world != nil && b.world.store.Exists(b.ref) }

// Asleep reports whether a ball or character is at rest, and costs a step next to nothing.
// It wakes by itself when anything that it depends on changes.
func (b Body) Asleep() bool { return b.world != nil && b.world.store.Asleep(b.ref) }

// find returns a ball's index, or else -1 and a solid, which is nil for a stale handle.
func (b Body) find() (int32, *solid.Solid) {
	if b.world == nil {
		return -1, nil
	}
	return b.world.store.Find(b.ref)
}

// These are for a body that is alive.

func (b Body) slot() *store.Slot   { return &b.world.store.Slots()[b.ref.Slot] }
func (b Body) balls() *store.Balls { return &b.world.store.Balls }
func (b Body) wake()               { b.world.store.Wake(b.ref.Slot) }
func (b Body) wakeAround()         { b.world.store.WakeAround(b.ref.Slot) }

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
	return b.slot().Tag
}

// SetTag changes the tag.
func (b Body) SetTag(tag int) {
	if b.Alive() {
		b.world.store.SetTag(b.ref.Slot, tag)
	}
}

// Remove takes the body out of its world.
func (b Body) Remove() {
	if b.Alive() {
		b.world.store.Remove(b.ref.Slot)
	}
}
