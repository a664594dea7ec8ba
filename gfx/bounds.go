package gfx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Bounds is an axis-aligned bounding box (AABB), from its top left corner to its bottom right one.
type Bounds struct{ Min, Max mgl64.Vec2 }

// emptyBounds contains no point. It is the start for a bounding box that is grown with including.
var emptyBounds = Bounds{mgl64.Vec2{math.Inf(1), math.Inf(1)}, mgl64.Vec2{math.Inf(-1), math.Inf(-1)}}

// Around returns the bounds that have a centre and a size.
func Around(centre, size mgl64.Vec2) Bounds {
	return Bounds{centre.Sub(size.Mul(0.5)), centre.Add(size.Mul(0.5))}
}

// Centre returns the centre of the box.
func (b Bounds) Centre() mgl64.Vec2 { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the width and the height.
func (b Bounds) Size() mgl64.Vec2 { return b.Max.Sub(b.Min) }

// Contains reports whether a point, such as the cursor, is inside. The right and bottom edges are not.
func (b Bounds) Contains(point mgl64.Vec2) bool {
	return point[0] >= b.Min[0] && point[0] < b.Max[0] && point[1] >= b.Min[1] && point[1] < b.Max[1]
}

// Overlaps reports whether two boxes overlap or touch.
func (b Bounds) Overlaps(other Bounds) bool {
	return b.Min[0] <= other.Max[0] && other.Min[0] <= b.Max[0] && b.Min[1] <= other.Max[1] && other.Min[1] <= b.Max[1]
}

// including returns the box grown to contain a point. It ignores a coordinate that is NaN.
func (b Bounds) including(point mgl64.Vec2) Bounds {
	for axis, at := range point {
		if at < b.Min[axis] {
			b.Min[axis] = at
		}
		if at > b.Max[axis] {
			b.Max[axis] = at
		}
	}
	return b
}
