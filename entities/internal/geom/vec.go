// Package geom is arithmetic that gives the same bits on every CPU, and the
// distances, rays and times of impact that are built on it.
//
// Go may fuse a product into a sum on arm64 and amd64 v3, also inside mathgl and
// math. A conversion rounds the product and forbids that, so every product in a
// step goes through [Mul].
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// Touching is the gap, in units, below which two shapes touch.
	Touching = 1e-7
	// Sunk is the overlap, in units, past which a shape is inside another, not against it.
	Sunk = 1e-4
	// Still is the speed or acceleration that is only rounding.
	Still = 1e-7
)

// Mul is a product that is never fused.
func Mul(a, b float64) float64 { return float64(a * b) }

// Vec stands in for mgl64.Vec2 in steps: a struct stays in registers, and an array does not.
type Vec struct{ X, Y float64 }

// V makes a vector.
func V(x, y float64) Vec { return Vec{x, y} }

// From converts from the public type.
func From(v mgl64.Vec2) Vec { return Vec{v[0], v[1]} }

// Public converts to the public type.
func (a Vec) Public() mgl64.Vec2 { return mgl64.Vec2{a.X, a.Y} }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Scale returns k·a.
func (a Vec) Scale(k float64) Vec { return Vec{float64(a.X * k), float64(a.Y * k)} }

// Plus returns a + k·b.
func (a Vec) Plus(k float64, b Vec) Vec { return Vec{a.X + float64(k*b.X), a.Y + float64(k*b.Y)} }

// Dot is the dot product.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Cross is the cross product's z.
func (a Vec) Cross(b Vec) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// Length is the Euclidean length.
func (a Vec) Length() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a at length 1, or zero for zero.
func (a Vec) Unit() Vec {
	length := a.Length()
	if length == 0 {
		return Vec{}
	}
	return Vec{a.X / length, a.Y / length}
}

// Abs drops both signs.
func (a Vec) Abs() Vec { return Vec{math.Abs(a.X), math.Abs(a.Y)} }

// Swapped exchanges the axes.
func (a Vec) Swapped() Vec { return Vec{a.Y, a.X} }

// Perp returns a turned a quarter turn clockwise, with y down.
func (a Vec) Perp() Vec { return Vec{-a.Y, a.X} }

// Turned returns a turned by the angle whose [Direction] is given.
func (a Vec) Turned(direction Vec) Vec { return direction.Scale(a.X).Plus(a.Y, direction.Perp()) }

// Grown adds a number to both axes.
func (a Vec) Grown(by float64) Vec { return Vec{a.X + by, a.Y + by} }

// Within reports whether a lies strictly inside a box around the origin. NaN does not.
func (a Vec) Within(half Vec) bool { return math.Abs(a.X) < half.X && math.Abs(a.Y) < half.Y }

// Same is == for bits, so it tells 0 from -0, as a hash does.
func (a Vec) Same(b Vec) bool {
	return math.Float64bits(a.X) == math.Float64bits(b.X) && math.Float64bits(a.Y) == math.Float64bits(b.Y)
}

// Lerp goes a share t of the way from a to b.
func Lerp(a, b Vec, t float64) Vec { return a.Plus(t, b.Sub(a)) }

// Clamp limits v to a range.
func Clamp(v, low, high float64) float64 {
	switch {
	case v < low:
		return low
	case v > high:
		return high
	}
	return v
}
