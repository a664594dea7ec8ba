// Package digest hashes numbers, to the same result on every CPU. It is no defence against cheats.
package digest

import (
	"math"
	"math/bits"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Sum is a hash so far. The zero value is that of nothing.
type Sum uint64

// Word folds 64 bits into the hash. Released hashes depend on this arithmetic.
func (s Sum) Word(word uint64) Sum {
	s = (s ^ Sum(word) + 1) * 0x9e3779b97f4a7c15
	return s ^ s>>29
}

// Ints folds in two 32-bit numbers.
func (s Sum) Ints(a, b uint32) Sum { return s.Word(uint64(a)<<32 | uint64(b)) }

// Float folds in a number's bits.
func (s Sum) Float(v float64) Sum { return s.Word(math.Float64bits(v)) }

// Vec folds in a vector.
func (s Sum) Vec(v geom.Vec) Sum { return s.Float(v.X).Float(v.Y) }

// Pair folds in 128 bits with one multiplication, for where speed matters.
func (s Sum) Pair(a, b uint64) Sum {
	high, low := bits.Mul64(a^uint64(s)^0x9e3779b97f4a7c15, b^0xc2b2ae3d27d4eb4f)
	return Sum(high ^ low)
}

// Floats is [Sum.Pair] for two numbers' bits.
func (s Sum) Floats(a, b float64) Sum { return s.Pair(math.Float64bits(a), math.Float64bits(b)) }

// Bit returns a flag as the bit at a place.
func Bit(flag bool, place int) uint32 {
	var bit uint32
	if flag {
		bit = 1
	}
	return bit << place
}
