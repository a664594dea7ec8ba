package entities

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Arithmetic that gives the same bits on every CPU. Go may fuse a product into a
// sum on arm64 and amd64 v3, also inside mathgl and math; a conversion rounds the
// product and forbids that. Every product in a step goes through mul.

func mul(a, b float64) float64 { return float64(a * b) }

// vec stands in for mgl64.Vec2 in steps: a struct stays in registers, and an array does not.
type vec struct{ x, y float64 }

func toVec(v mgl64.Vec2) vec     { return vec{v[0], v[1]} }
func (a vec) public() mgl64.Vec2 { return mgl64.Vec2{a.x, a.y} }

func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y} }
func (a vec) scale(k float64) vec { return vec{mul(a.x, k), mul(a.y, k)} }
func (a vec) dot(b vec) float64   { return mul(a.x, b.x) + mul(a.y, b.y) }
func (a vec) cross(b vec) float64 { return mul(a.x, b.y) - mul(a.y, b.x) }
func (a vec) length() float64     { return math.Sqrt(a.dot(a)) }
func (a vec) abs() vec            { return vec{math.Abs(a.x), math.Abs(a.y)} }
func (a vec) swapped() vec        { return vec{a.y, a.x} }

// plus returns a + k·b.
func (a vec) plus(k float64, b vec) vec { return vec{a.x + mul(k, b.x), a.y + mul(k, b.y)} }

// within reports whether a lies strictly inside a box around the origin. NaN does not.
func (a vec) within(half vec) bool { return math.Abs(a.x) < half.x && math.Abs(a.y) < half.y }

func (a vec) grown(by float64) vec { return vec{a.x + by, a.y + by} }

func clamp(v, low, high float64) float64 {
	switch {
	case v < low:
		return low
	case v > high:
		return high
	}
	return v
}

// Sincos is math.Sincos for use in steps: its result is the same on every CPU.
func Sincos(angle float64) (sin, cos float64) {
	x := math.Remainder(angle, 2*math.Pi)
	square := mul(x, x)
	sin, cos = 1, 1
	// Fourteen terms of Taylor's series, in Horner's form, leave under 1e-15 at π.
	for n := 28.0; n > 0; n -= 2 {
		sin = 1 - mul(sin, square)/mul(n, n+1)
		cos = 1 - mul(cos, square)/mul(n, n-1)
	}
	return mul(sin, x), cos
}

// Hash folds numbers into a hash, so that a game can add its own state to [World.Hash].
func Hash(hash uint64, values ...float64) uint64 {
	for _, v := range values {
		hash = fold(hash, math.Float64bits(v))
	}
	return hash
}

func fold(hash, word uint64) uint64 {
	hash = (hash ^ word + 1) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}
