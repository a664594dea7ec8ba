package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Arithmetic that gives the same bits on every CPU. Go may fuse a product into a
// sum on arm64 and amd64 v3, also inside mathgl and math; a conversion rounds the
// product and forbids that. Every product in a step goes through mul.

func Mul(a, b float64) float64 { return float64(a * b) }

// vec stands in for mgl64.Vec2 in steps: a struct stays in registers, and an array does not.
type Vec struct{ X, Y float64 }

func From(v mgl64.Vec2) Vec      { return Vec{v[0], v[1]} }
func (a Vec) Public() mgl64.Vec2 { return mgl64.Vec2{a.X, a.Y} }

func (a Vec) Add(b Vec) Vec       { return Vec{a.X + b.X, a.Y + b.Y} }
func (a Vec) Sub(b Vec) Vec       { return Vec{a.X - b.X, a.Y - b.Y} }
func (a Vec) Scale(k float64) Vec { return Vec{Mul(a.X, k), Mul(a.Y, k)} }
func (a Vec) Dot(b Vec) float64   { return Mul(a.X, b.X) + Mul(a.Y, b.Y) }
func (a Vec) Cross(b Vec) float64 { return Mul(a.X, b.Y) - Mul(a.Y, b.X) }
func (a Vec) Length() float64     { return math.Sqrt(a.Dot(a)) }
func (a Vec) Abs() Vec            { return Vec{math.Abs(a.X), math.Abs(a.Y)} }
func (a Vec) Swapped() Vec        { return Vec{a.Y, a.X} }

// plus returns a + k·b.
func (a Vec) Plus(k float64, b Vec) Vec { return Vec{a.X + Mul(k, b.X), a.Y + Mul(k, b.Y)} }

// within reports whether a lies strictly inside a box around the origin. NaN does not.
func (a Vec) Within(half Vec) bool { return math.Abs(a.X) < half.X && math.Abs(a.Y) < half.Y }

func (a Vec) Grown(by float64) Vec { return Vec{a.X + by, a.Y + by} }

func Clamp(v, low, high float64) float64 {
	switch {
	case v < low:
		return low
	case v > high:
		return high
	}
	return v
}

// V makes a vector.
func V(x, y float64) Vec { return Vec{x, y} }

// Touching is the gap, in units, below which two shapes touch.
const Touching = 1e-7
