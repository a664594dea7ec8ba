package solid

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/geom"
)

// wallDepth is half the thickness of a world's walls. Collision is continuous, so any would do.
const wallDepth = 1024

// Set is a world's solids. Where two are hit at once, the earlier in All wins.
type Set struct {
	All   []Solid // the walls come first
	Walls int
	Size  geom.Vec // inside the walls
	Delta float64  // of the last step, in seconds
	// Active lists the characters, and the other solids that move or have just changed.
	// The rest cost a step nothing.
	Active []int32

	fixtures, characters broad.Index // by place in All
	tiles                []tile      // by place in All
	sensors              int
	near, inside         []int32 // scratch
}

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

func (s *Set) index(i int32) {
	solid := &s.All[i]
	s.indexOf(solid).Set(i, solid.Bounds())
	for int(i) >= len(s.tiles) {
		s.tiles = append(s.tiles, tile{})
	}
	if s.tiles[i] = (tile{}); solid.Kind == Box && !solid.OneWay && !solid.Sensor && solid.Previous == solid.Position {
		s.tiles[i] = tile{solid.Layer, solid.Slot}
	}
}

// Enclose puts walls round an empty set.
func (s *Set) Enclose(size geom.Vec) {
	middle := size.Scale(0.5)
	upright, level := geom.V(wallDepth, middle.Y+wallDepth), geom.V(middle.X+wallDepth, wallDepth)
	for i, wall := range [...][2]geom.Vec{
		{geom.V(-wallDepth, middle.Y), upright}, {geom.V(size.X+wallDepth, middle.Y), upright},
		{geom.V(middle.X, -wallDepth), level}, {geom.V(middle.X, size.Y+wallDepth), level},
	} {
		s.All = append(s.All, Solid{
			Previous: wall[0], Position: wall[0], Shape: geom.Shape{Half: wall[1]},
			Slot: int32(-1 - i), Filter: Filter{math.MaxUint32, math.MaxUint32},
		})
	}
	s.Size, s.Walls = size, len(s.All)
}

// Confine returns the nearest place inside the walls for a shape of a half size.
func (s *Set) Confine(at, half geom.Vec) geom.Vec {
	if s.Walls == 0 {
		return at
	}
	return geom.V(geom.Clamp(at.X, half.X, s.Size.X-half.X), geom.Clamp(at.Y, half.Y, s.Size.Y-half.Y))
}

// Empty reports whether there is nothing but walls.
func (s *Set) Empty() bool { return len(s.All) == s.Walls }

// Sensors returns how many solids are sensors.
func (s *Set) Sensors() int { return s.sensors }

// Add adds a solid, as the last.
func (s *Set) Add(solid Solid) {
	if s.All = append(s.All, solid); solid.Sensor {
		s.sensors++
	}
	s.Changed(int32(len(s.All) - 1))
}

// Changed must follow any change to a solid.
func (s *Set) Changed(i int32) {
	s.index(i)
	if solid := &s.All[i]; !solid.active {
		solid.active, s.Active = true, append(s.Active, i)
	}
}

// Remove puts the last solid in the place of another.
func (s *Set) Remove(i int32) {
	last := int32(len(s.All) - 1)
	if s.All[i].Sensor {
		s.sensors--
	}
	s.forget(i)
	s.forget(last)
	s.All[i], s.All = s.All[last], s.All[:last]
	if i != last {
		s.Changed(i)
	}
}

func (s *Set) forget(i int32) {
	solid := &s.All[i]
	s.indexOf(solid).Remove(i)
	if solid.active {
		at := slices.Index(s.Active, i)
		solid.active, s.Active = false, slices.Delete(s.Active, at, at+1)
	}
}

func (s *Set) indexOf(solid *Solid) *broad.Index {
	if solid.Kind == Character {
		return &s.characters
	}
	return &s.fixtures
}

// CopyFrom takes another set's solids. [Set.Reindex] must come before any search.
func (s *Set) CopyFrom(from *Set) {
	s.All, s.Active = append(s.All[:0], from.All...), append(s.Active[:0], from.Active...)
	s.Walls, s.Size, s.Delta, s.sensors = from.Walls, from.Size, from.Delta, from.sensors
}

// Reindex finds every solid afresh.
func (s *Set) Reindex() {
	s.fixtures.Clear()
	s.characters.Clear()
	for i := s.Walls; i < len(s.All); i++ {
		s.index(int32(i))
	}
}

// Advance starts a step: it moves the boxes and capsules. It calls disturb with the bounds
// of each that moves or has just stopped.
func (s *Set) Advance(dt float64, disturb func(geom.Bounds)) {
	s.Delta = dt
	slices.Sort(s.Active)
	s.Active = slices.DeleteFunc(s.Active, func(i int32) bool {
		solid := &s.All[i]
		if solid.Previous = solid.Position; solid.Kind == Character {
			return false
		}
		moved := solid.Moves()
		if solid.advance(dt); moved || solid.Moves() {
			s.Changed(i)
			disturb(solid.Bounds())
		}
		solid.active = solid.Moves()
		return !solid.active
	})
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
