// Package cow is a copy-on-write table. Its snapshots share one copy of the rows that have
// not changed, so saving, restoring and checksumming cost only as much as the rest.
package cow

import (
	"slices"

	"github.com/evenstep/evenstep/entities/internal/digest"
	"github.com/evenstep/evenstep/entities/internal/idset"
)

// Row is what a table holds.
type Row interface {
	// Digest hashes the row for a checksum.
	Digest() digest.Sum
}

// Table is a list of rows. The zero value is empty.
type Table[T Row] struct {
	// Rows may be read freely. Every write needs a call of [Table.Changed].
	Rows []T

	base     *base[T]
	changed  idset.Set // the rows that may differ from the base, or be missing from either
	overhead int       // how many rows snapshots have copied that a newer base would have spared them
	restored []int32
}

// base is the rows as they once were. It is never written, so any number of snapshots can share it.
type base[T Row] struct {
	rows []T
	sum  digest.Sum
}

// Snapshot is a saved table: a base, and the rows that differ from it.
type Snapshot[T Row] struct {
	base   *base[T]
	length int32
	ids    []int32
	rows   []T // with ids; zero where the id is past length
}

// Changed notes that a row has been written.
func (t *Table[T]) Changed(i int32) { t.changed.Add(i) }

// Edit returns a row to write to.
func (t *Table[T]) Edit(i int32) *T {
	t.Changed(i)
	return &t.Rows[i]
}

// Push adds a last row, and returns its index.
func (t *Table[T]) Push(row T) int32 {
	i := int32(len(t.Rows))
	t.Rows = append(t.Rows, row)
	t.Changed(i)
	return i
}

// Pop removes the last row, and returns it.
func (t *Table[T]) Pop() T {
	last := len(t.Rows) - 1
	row := t.Rows[last]
	t.Rows = t.Rows[:last]
	if t.base != nil && last < len(t.base.rows) {
		t.Changed(int32(last))
	} else {
		t.changed.Remove(int32(last))
	}
	return row
}

// Save copies the table into a snapshot. busy is how many rows are expected to keep changing.
//
// A new base costs a copy of the whole table. One is made once snapshots have spent half as much
// on copying rows that changed only once.
func (t *Table[T]) Save(to *Snapshot[T], busy int) {
	t.overhead += max(0, len(t.changed.List())-busy)
	if t.overhead > len(t.Rows)/2 {
		t.rebase()
	}
	to.base, to.length = t.base, int32(len(t.Rows))
	to.ids, to.rows = append(to.ids[:0], t.changed.List()...), to.rows[:0]
	for _, i := range to.ids {
		var row T
		if i < to.length {
			row = t.Rows[i]
		}
		to.rows = append(to.rows, row)
	}
}

func (t *Table[T]) rebase() {
	t.base, t.overhead = &base[T]{rows: slices.Clone(t.Rows)}, 0
	t.changed.Clear()
	for i := range t.Rows {
		t.base.sum += term(int32(i), &t.Rows[i])
	}
}

// Restore puts the table back as it was saved. It returns the rows that may have been changed,
// added or removed by that, some of them twice. The list is valid until the next call.
func (t *Table[T]) Restore(from *Snapshot[T]) []int32 {
	t.restored = t.restored[:0]
	if t.base == from.base {
		t.restored = append(t.restored, t.changed.List()...)
	} else {
		for i := range max(int32(len(t.Rows)), from.length) {
			t.restored = append(t.restored, i)
		}
		t.base, t.overhead = from.base, 0
	}
	t.Rows = slices.Grow(t.Rows, max(0, int(from.length)-len(t.Rows)))[:from.length]
	for _, i := range t.restored {
		if i < from.length && t.base.has(i) {
			t.Rows[i] = t.base.rows[i]
		}
	}
	t.changed.Clear()
	for n, i := range from.ids {
		t.Changed(i)
		if i < from.length {
			t.Rows[i] = from.rows[n]
		}
	}
	t.restored = append(t.restored, from.ids...)
	return t.restored
}

func (b *base[T]) has(i int32) bool { return b != nil && int(i) < len(b.rows) }

// Digest hashes the rows and their order. It is a sum over the rows, so it does not depend on which are in the base.
func (s *Snapshot[T]) Digest() (sum digest.Sum) {
	if s.base != nil {
		sum = s.base.sum
	}
	for n, i := range s.ids {
		if s.base.has(i) {
			sum -= term(i, &s.base.rows[i])
		}
		if i < s.length {
			sum += term(i, &s.rows[n])
		}
	}
	return sum
}

// term is one row's part of the sum. The last word mixes the index into every bit.
func term[T Row](i int32, row *T) digest.Sum { return (*row).Digest().Word(uint64(i)).Word(0) }
