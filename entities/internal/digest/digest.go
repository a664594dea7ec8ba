// Package digest hashes numbers, to the same result on every CPU. It is no defence against cheats.
package digest

import (
	"math"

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

// Bits packs flags into a number.
func Bits(flags ...bool) (bits uint32) {
	for _, set := range flags {
		bits <<= 1
		if set {
			bits |= 1
		}
	}
	return bits
}
