package solid

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/cow"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/idset"
)

// wallDepth is half the thickness of a world's walls. Collision is continuous, so any would do.
const wallDepth = 1024

// Set is a world's solids. Where two are hit at once, the one with the lower index wins.
type Set struct {
	Walls int      // how many of the first solids are the world's walls
	Size  geom.Vec // inside the walls
	Delta float64  // of the last step, in seconds

	table   cow.Table[Solid]
	sensors int

	// These follow from the table. The ids in them are its indexes.
	active               idset.Set
	fixtures, characters broad.Index
	tiles                []tile

	near, inside, held []int32 // scratch
}

// All returns the solids. Every write to one that is not active needs a call of [Set.Changed].
func (s *Set) All() []Solid { return s.table.Rows }

// At returns the solid at an index.
func (s *Set) At(i int32) *Solid { return &s.table.Rows[i] }

// Active lists the characters, and the kinematic solids: those that move or have just stopped.
// The rest are static, and cost a step and a snapshot nothing. During a step the list is in order.
func (s *Set) Active() []int32 { return s.active.List() }

// tile is all that a ray needs of a plain box that stands still, besides its bounds. In a large
// level these stay in the cache, where whole solids do not. Any other solid's is zero.
type tile struct {
	layer uint32
	slot  int32
}

// Tile returns what a ray needs of a solid, if that is a plain box that stands still.
func (s *Set) Tile(i int32) (bounds geom.Bounds, layer uint32, slot int32, plain bool) {
	if int(i) < s.Walls || s.tiles[i].layer == 0 {
		return bounds, 0, 0, false
	}
	return s.fixtures.Bounds(i), s.tiles[i].layer, s.tiles[i].slot, true
}

// index brings all that follows from a solid up to date.
func (s *Set) index(i int32) {
	solid, own, other := s.At(i), &s.fixtures, &s.characters
	if solid.Kind == Character {
		own, other = other, own
	}
	other.Remove(i)
	own.Set(i, solid.Bounds())
	if solid.static() {
		s.active.Remove(i)
	} else {
		s.active.Add(i)
	}
	for int(i) >= len(s.tiles) {
		s.tiles = append(s.tiles, tile{})
	}
	s.tiles[i] = tile{}
	if solid.Kind == Box && !solid.OneWay && !solid.Sensor && solid.Previous == solid.Position {
		s.tiles[i] = tile{solid.Layer, solid.Slot}
	}
}

func (s *Set) unindex(i int32) {
	s.fixtures.Remove(i)
	s.characters.Remove(i)
	s.active.Remove(i)
}

// Enclose puts walls round an empty set.
func (s *Set) Enclose(size geom.Vec) {
	middle := size.Scale(0.5)
	upright, level := geom.V(wallDepth, middle.Y+wallDepth), geom.V(middle.X+wallDepth, wallDepth)
	for i, wall := range [...][2]geom.Vec{
		{geom.V(-wallDepth, middle.Y), upright}, {geom.V(size.X+wallDepth, middle.Y), upright},
		{geom.V(middle.X, -wallDepth), level}, {geom.V(middle.X, size.Y+wallDepth), level},
	} {
		s.table.Push(Solid{
			Previous: wall[0], Position: wall[0], Shape: geom.Shape{Half: wall[1]},
			Slot: int32(-1 - i), Filter: Filter{math.MaxUint32, math.MaxUint32},
		})
	}
	s.Size, s.Walls = size, len(s.All())
}

// Confine returns the nearest place inside the walls for a shape of a half size.
func (s *Set) Confine(at, half geom.Vec) geom.Vec {
	if s.Walls == 0 {
		return at
	}
	return geom.V(geom.Clamp(at.X, half.X, s.Size.X-half.X), geom.Clamp(at.Y, half.Y, s.Size.Y-half.Y))
}

// Empty reports whether there is nothing but walls.
func (s *Set) Empty() bool { return len(s.All()) == s.Walls }

// Sensors returns how many solids are sensors.
func (s *Set) Sensors() int { return s.sensors }

// Add adds a solid, as the last.
func (s *Set) Add(solid Solid) {
	if solid.Sensor {
		s.sensors++
	}
	s.Changed(s.table.Push(solid))
}

// Changed must follow any change to a solid.
func (s *Set) Changed(i int32) {
	s.table.Changed(i)
	s.index(i)
}

// Remove puts the last solid in the place of another.
func (s *Set) Remove(i int32) {
	if s.At(i).Sensor {
		s.sensors--
	}
	moved := s.table.Pop()
	last := int32(len(s.All()))
	s.unindex(last)
	if i != last {
		*s.At(i) = moved
		s.Changed(i)
	}
}

// Advance starts a step: it moves the boxes and capsules. It calls wake with the bounds
// of each that moves or has just stopped.
func (s *Set) Advance(dt float64, wake func(geom.Bounds)) {
	s.Delta = dt
	// Backwards, as a solid that has come to rest leaves the list.
	for _, i := range slices.Backward(s.Active()) {
		solid := s.table.Edit(i)
		solid.Previous = solid.Position
		if solid.Kind == Character {
			continue
		}
		moved := solid.Moves()
		solid.advance(dt)
		s.index(i)
		if moved || solid.Moves() {
			wake(solid.Bounds())
		}
	}
	s.active.Sort()
}

// Fixtures appends the walls, boxes and capsules that may overlap bounds, in order.
func (s *Set) Fixtures(found []int32, bounds geom.Bounds) []int32 {
	room := geom.Bounds{High: s.Size}.Grown(geom.V(-2*geom.Sunk, -2*geom.Sunk))
	if s.Walls > 0 && !room.Holds(bounds) {
		found = append(found, 0, 1, 2, 3)
	}
	return s.fixtures.Near(found, bounds)
}

// Characters appends the characters that may overlap bounds, in order.
func (s *Set) Characters(found []int32, bounds geom.Bounds) []int32 {
	return s.characters.Near(found, bounds)
}

// Covers reports whether a point is in a box that is solid from every side, and is on a layer in mask.
func (s *Set) Covers(point geom.Vec, mask uint32) bool {
	s.near = s.Fixtures(s.near[:0], geom.Bounds{Low: point, High: point})
	return slices.ContainsFunc(s.near, func(i int32) bool {
		box := s.At(i)
		return box.Kind == Box && !box.OneWay && !box.Sensor && box.Layer&mask != 0 && point.Sub(box.Position).Within(box.Shape.Half)
	})
}

// Near returns all that may overlap bounds, in order, in the memory of buffer.
func (s *Set) Near(buffer []int32, bounds geom.Bounds) []int32 {
	found := s.Fixtures(buffer[:0], bounds)
	if s.characters.Len() > 0 {
		found = s.characters.Near(found, bounds)
		slices.Sort(found)
	}
	return found
}

// Along calls visit with each solid, but no wall, that a ray may hit. See [broad.Index.Along].
func (s *Set) Along(ray *geom.Ray, limit float64, visit func(i int32) (limit float64)) {
	s.fixtures.Along(ray, limit, func(i int32) float64 {
		limit = visit(i)
		return limit
	})
	s.characters.Along(ray, limit, visit)
}
