package entities

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Sincos is math.Sincos for use in steps: its result is the same on every CPU.
func Sincos(angle float64) (sin, cos float64) {
	x := math.Remainder(angle, 2*math.Pi)
	square := geom.Mul(x, x)
	sin, cos = 1, 1
	// Fourteen terms of Taylor's series, in Horner's form, leave under 1e-15 at π.
	for n := 28.0; n > 0; n -= 2 {
		sin = 1 - geom.Mul(sin, square)/geom.Mul(n, n+1)
		cos = 1 - geom.Mul(cos, square)/geom.Mul(n, n-1)
	}
	return geom.Mul(sin, x), cos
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
