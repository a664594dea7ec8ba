package entities

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/digest"
	"github.com/evenstep/evenstep/entities/internal/geom"
)

// These give the same bits on every CPU, which mathgl's and math's do not.
// mathgl's Add and Sub are safe with them.

// Scale returns v times k.
func Scale(v mgl64.Vec2, k float64) mgl64.Vec2 { return geom.From(v).Scale(k).Public() }

// AddScaled returns a + b times k, as for a position after a time at a velocity.
func AddScaled(a, b mgl64.Vec2, k float64) mgl64.Vec2 {
	return geom.From(a).Plus(k, geom.From(b)).Public()
}

// Dot returns the dot product.
func Dot(a, b mgl64.Vec2) float64 { return geom.From(a).Dot(geom.From(b)) }

// Cross returns the cross product's z: positive if b is clockwise of a on the screen.
func Cross(a, b mgl64.Vec2) float64 { return geom.From(a).Cross(geom.From(b)) }

// Length returns a vector's length.
func Length(v mgl64.Vec2) float64 { return geom.From(v).Length() }

// Normalize returns v at length 1, or zero for zero.
func Normalize(v mgl64.Vec2) mgl64.Vec2 { return geom.From(v).Unit().Public() }

// Rotate turns v clockwise on the screen.
func Rotate(v mgl64.Vec2, angle float64) mgl64.Vec2 {
	return geom.From(v).Turned(geom.Direction(angle)).Public()
}

// Sincos is math.Sincos for use in steps.
func Sincos(angle float64) (sin, cos float64) {
	direction := geom.Direction(angle)
	return direction.Y, direction.X
}

// Atan2 is math.Atan2 for use in steps, for finite numbers. It gives 0 for (0, 0).
func Atan2(y, x float64) float64 { return geom.V(x, y).Angle() }

// Hash folds numbers into a hash, so that a game can add its own state to [World.Hash].
func Hash(hash uint64, values ...float64) uint64 {
	sum := digest.Sum(hash)
	for _, v := range values {
		sum = sum.Float(v)
	}
	return uint64(sum)
}
