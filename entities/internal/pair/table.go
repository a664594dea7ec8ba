// Package pair keeps a value for each pair of bodies in contact, from one step to the next.
// The solver's warm-start cache is one use of it, and the contact events are another.
package pair

import (
	"math/bits"
	"slices"
)

// Ref names a body, even after it is removed. A wall has a negative Slot and no Serial.
type Ref struct {
	Serial uint64
	Slot   int32
}

// Entry is a pair and its value. A is a ball or a character.
type Entry[T any] struct {
	A, B  Ref
	Value T
}

// Table is a list of entries in which a pair can be found, in either order. The zero value is empty.
type Table[T any] struct {
	List      []Entry[T]
	places    []int32 // open addressing; each is a place in List, counted from 1
	unindexed bool    // List may hold a pair twice, and places is out of date
}

// Clear empties the table.
func (t *Table[T]) Clear() {
	if len(t.List) > 0 {
		t.List = t.List[:0]
		clear(t.places)
	}
	t.unindexed = false
}

// Swap makes a list the entries of an empty table, at no cost until a pair is looked for. It returns the table's old memory.
func (t *Table[T]) Swap(list []Entry[T]) (spare []Entry[T]) {
	spare, t.List, t.unindexed = t.List, list, true
	return spare
}

// Entries returns the list, with each pair once.
func (t *Table[T]) Entries() []Entry[T] {
	if t.unindexed {
		t.Fill(t.List)
	}
	return t.List
}

// Reserve makes room for a number of pairs. The hash table is a power of two, and at most half full.
func (t *Table[T]) Reserve(count int) {
	t.List, t.places = slices.Grow(t.List, count-len(t.List)), make([]int32, 2<<bits.Len(uint(count)))
	for i := range t.List {
		*t.place(t.List[i].A, t.List[i].B) = int32(i + 1)
	}
}

// Put returns a pair's value to write to, and whether the pair had to be added.
func (t *Table[T]) Put(a, b Ref) (value *T, added bool) {
	if 2*len(t.Entries()) >= len(t.places) {
		t.Reserve(len(t.List) + 1)
	}
	place := t.place(a, b)
	if *place == 0 {
		t.List = append(t.List, Entry[T]{A: a, B: b})
		*place, added = int32(len(t.List)), true
	}
	return &t.List[*place-1].Value, added
}

// Set adds an entry, or replaces its pair's value.
func (t *Table[T]) Set(entry *Entry[T]) {
	value, _ := t.Put(entry.A, entry.B)
	*value = entry.Value
}

// Find returns a pair's value, or nil.
func (t *Table[T]) Find(a, b Ref) *T {
	if len(t.Entries()) == 0 {
		return nil
	}
	if place := *t.place(a, b); place != 0 {
		return &t.List[place-1].Value
	}
	return nil
}

// Fill replaces the entries with a list, which may be the table's own.
func (t *Table[T]) Fill(list []Entry[T]) {
	t.List, t.unindexed = t.List[:0], false
	clear(t.places)
	for _, entry := range list {
		t.Set(&entry)
	}
}

func (t *Table[T]) place(a, b Ref) *int32 {
	low, high := min(a.Slot, b.Slot), max(a.Slot, b.Slot)
	hash := (uint64(low)*0x9e3779b97f4a7c15 + uint64(high)*0xc2b2ae3d27d4eb4f) >> 32
	for ; ; hash++ {
		place := &t.places[hash&uint64(len(t.places)-1)]
		if *place == 0 {
			return place
		}
		if e := &t.List[*place-1]; e.A == a && e.B == b || e.A == b && e.B == a {
			return place
		}
	}
}
