// Package touch keeps the pairs of bodies that touched in a step, once each. Reports,
// the beginning and end of contacts, and the solver's warm start all read it.
package touch

import (
	"math/bits"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Ref names a body, even after it is removed. A wall has a negative Slot and no Serial.
type Ref struct {
	Serial uint64
	Slot   int32
}

// Touch is a pair of bodies in touch. A is a ball or a character.
type Touch struct {
	A, B          Ref
	Point, Normal geom.Vec
	Speed         float64
	Time          float64 // within the step
	// Force and Friction are what the pair bore at the end of the step, if the solver moved it.
	Force, Friction float64
	// Void marks a touch on a stretch of path that was then flown differently.
	Void bool
}

// Ledger is a list of touches in which a pair can be found. The zero value is empty.
type Ledger struct {
	List  []Touch
	table []int32 // open addressing; each is a place in List, counted from 1
}

// Clear empties the ledger.
func (l *Ledger) Clear() {
	if len(l.List) > 0 {
		l.List = l.List[:0]
		clear(l.table)
	}
}

// Reserve makes room for a number of touches. The table is a power of two, and at most half full.
func (l *Ledger) Reserve(count int) {
	l.List, l.table = slices.Grow(l.List, count-len(l.List)), make([]int32, 2<<bits.Len(uint(count)))
	for i := range l.List {
		*l.place(l.List[i].A, l.List[i].B) = int32(i + 1)
	}
}

// Add notes a touch. A pair that touches again keeps its first point and its highest speed.
func (l *Ledger) Add(t *Touch) {
	if 2*len(l.List) >= len(l.table) {
		l.Reserve(len(l.List) + 1)
	}
	place := l.place(t.A, t.B)
	if *place == 0 {
		l.List = append(l.List, *t)
		*place = int32(len(l.List))
	} else if known := &l.List[*place-1]; known.Void {
		*known = *t
	} else {
		known.Speed, known.Force, known.Friction = max(known.Speed, t.Speed), t.Force, t.Friction
	}
}

// Find returns the touch of two bodies, in either order, or nil.
func (l *Ledger) Find(a, b Ref) *Touch {
	if len(l.List) == 0 {
		return nil
	}
	if place := *l.place(a, b); place != 0 && !l.List[place-1].Void {
		return &l.List[place-1]
	}
	return nil
}

// Keep drops the touches for which keep is false.
func (l *Ledger) Keep(keep func(*Touch) bool) {
	all := l.List
	l.Clear()
	for i := range all {
		if keep(&all[i]) {
			l.Add(&all[i])
		}
	}
}

func (l *Ledger) place(a, b Ref) *int32 {
	low, high := min(a.Slot, b.Slot), max(a.Slot, b.Slot)
	hash := (uint64(low)*0x9e3779b97f4a7c15 + uint64(high)*0xc2b2ae3d27d4eb4f) >> 32
	for ; ; hash++ {
		place := &l.table[hash&uint64(len(l.table)-1)]
		if *place == 0 {
			return place
		}
		if t := &l.List[*place-1]; t.A == a && t.B == b || t.A == b && t.B == a {
			return place
		}
	}
}
