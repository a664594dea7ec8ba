package broad

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

const (
	// cellsAlong is the most cells that an item's longer side spans.
	cellsAlong = 8
	// smallestCell, in units, is for items of no size.
	smallestCell = 1.0 / 64
	// lastCell keeps a cell's number within an int64, past which CPUs convert differently.
	lastCell = 1 << 60
)

// Index finds the items near a place or along a ray, at a cost that does not depend on the
// far ones. It is a hierarchical spatial hash: each item is listed in the cells that it
// covers, in a grid whose cells suit its size. The zero value is empty.
type Index struct {
	items   []item // by id
	levels  []level
	buckets []int32 // each one's first entry
	entries []entry // entry 0 stands for none
	free    int32   // the first unused entry
	count   int
}

type item struct {
	bounds geom.Bounds
	level  int32 // counted from 1; 0 if there is no such item
	place  int32 // in the level's members
}

type level struct {
	side, perUnit float64
	members       []int32
	extent        geom.Bounds // holds every member, and may be larger
}

type entry struct{ id, next int32 }

// cells is a rectangle of cells, with its edges.
type cells struct{ left, top, right, bottom int64 }

// Len returns the number of items.
func (x *Index) Len() int { return x.count }

// Bounds returns the item's bounding box.
func (x *Index) Bounds(id int32) geom.Bounds { return x.items[id].bounds }

// Clear removes every item.
func (x *Index) Clear() {
	for i := range x.levels {
		l := &x.levels[i]
		for _, id := range l.members {
			x.items[id].level = 0
		}
		l.members = l.members[:0]
	}
	clear(x.buckets)
	x.entries, x.free, x.count = x.entries[:0], 0, 0
}

// Set adds or moves an item. Ids are small numbers of the caller's choice.
func (x *Index) Set(id int32, bounds geom.Bounds) {
	for int(id) >= len(x.items) {
		x.items = append(x.items, item{})
	}
	number := x.levelFor(bounds)
	it, l := &x.items[id], &x.levels[number-1]
	if it.level != number || l.cover(it.bounds) != l.cover(bounds) {
		x.Remove(id)
		if len(l.members) == 0 {
			l.extent = bounds
		}
		*it = item{bounds, number, int32(len(l.members))}
		l.members = append(l.members, id)
		x.count++
		if 4*x.count > len(x.buckets) {
			x.rehash()
		} else {
			x.link(id)
		}
	}
	it.bounds = bounds
	if !l.extent.Holds(bounds) {
		l.extent = l.extent.Union(bounds)
	}
}

// Remove takes an item out, if it is in.
func (x *Index) Remove(id int32) {
	if int(id) >= len(x.items) || x.items[id].level == 0 {
		return
	}
	it := &x.items[id]
	l := &x.levels[it.level-1]
	c := l.cover(it.bounds)
	for row := c.top; row <= c.bottom; row++ {
		for column := c.left; column <= c.right; column++ {
			link := x.bucket(it.level, column, row)
			for x.entries[*link].id != id {
				link = &x.entries[*link].next
			}
			found := *link
			*link = x.entries[found].next
			x.entries[found].next, x.free = x.free, found
		}
	}
	last := l.members[len(l.members)-1]
	l.members[it.place], x.items[last].place = last, it.place
	l.members, it.level = l.members[:len(l.members)-1], 0
	x.count--
}

// Near appends the items that overlap bounds, in order of id. It changes nothing in the index.
func (x *Index) Near(found []int32, bounds geom.Bounds) []int32 {
	first := len(found)
	bounds = bounds.Grown(geom.V(2*geom.Sunk, 2*geom.Sunk))
	for i := range x.levels {
		l := &x.levels[i]
		if len(l.members) == 0 || !l.extent.Overlaps(bounds) {
			continue
		}
		c := l.cover(bounds)
		if geom.Mul(float64(c.right-c.left+1), float64(c.bottom-c.top+1)) > float64(len(l.members)) {
			for _, id := range l.members {
				if x.items[id].bounds.Overlaps(bounds) {
					found = append(found, id)
				}
			}
			continue
		}
		for row := c.top; row <= c.bottom; row++ {
			for column := c.left; column <= c.right; column++ {
				for e := *x.bucket(int32(i+1), column, row); e != 0; e = x.entries[e].next {
					if id := x.entries[e].id; x.items[id].bounds.Overlaps(bounds) {
						found = append(found, id)
					}
				}
			}
		}
	}
	if len(found)-first < 2 {
		return found
	}
	slices.Sort(found[first:])
	return found[:first+len(slices.Compact(found[first:]))]
}

// levelFor returns the level whose cells are a power of two, and about twice an item's shorter side.
func (x *Index) levelFor(bounds geom.Bounds) int32 {
	size := bounds.High.Sub(bounds.Low)
	want := max(geom.Mul(1.5, min(size.X, size.Y)), max(size.X, size.Y)/cellsAlong, smallestCell)
	for i := range x.levels {
		if side := x.levels[i].side; want < side && side <= want+want {
			return int32(i + 1)
		}
	}
	_, exponent := math.Frexp(want)
	x.levels = append(x.levels, level{side: math.Ldexp(1, exponent), perUnit: math.Ldexp(1, -exponent)})
	return int32(len(x.levels))
}

// cover leaves out the cells that bounds only border on, so that an aligned tile is in one.
func (l *level) cover(b geom.Bounds) cells {
	left, top := l.floor(b.Low.X), l.floor(b.Low.Y)
	return cells{left, top, max(left, -l.floor(-b.High.X)-1), max(top, -l.floor(-b.High.Y)-1)}
}

func (l *level) floor(at float64) int64 {
	return int64(math.Floor(geom.Clamp(geom.Mul(at, l.perUnit), -lastCell, lastCell)))
}

func (x *Index) bucket(level int32, column, row int64) *int32 {
	// The cells of a short run along a row share a cache line.
	const runBits = 4
	hash := (uint64(column>>runBits)*0x9e3779b97f4a7c15+uint64(row)*0xc2b2ae3d27d4eb4f+uint64(level)*0x165667b19e3779f9)>>32 + uint64(column)
	return &x.buckets[hash&uint64(len(x.buckets)-1)]
}

func (x *Index) link(id int32) {
	if len(x.entries) == 0 {
		x.entries = append(x.entries, entry{})
	}
	it := &x.items[id]
	c := x.levels[it.level-1].cover(it.bounds)
	for row := c.top; row <= c.bottom; row++ {
		for column := c.left; column <= c.right; column++ {
			if x.free == 0 {
				x.free, x.entries = int32(len(x.entries)), append(x.entries, entry{})
			}
			e, head := x.free, x.bucket(it.level, column, row)
			x.free = x.entries[e].next
			x.entries[e], *head = entry{id, *head}, e
		}
	}
}

func (x *Index) rehash() {
	x.buckets, x.entries, x.free = make([]int32, max(64, 2*len(x.buckets))), x.entries[:0], 0
	for i := range x.levels {
		for _, id := range x.levels[i].members {
			x.link(id)
		}
	}
}
