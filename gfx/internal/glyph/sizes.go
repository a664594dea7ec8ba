package glyph

import (
	"math"
	"slices"
)

const (
	// MaxEm is the largest size, in pixels, that is rasterised. Larger text is magnified.
	MaxEm = 384
	// rungsPerOctave spaces the sizes at which changing text is rasterised, so that it is shrunk by 16% at most.
	rungsPerOctave = 4
	// nearSize is the ratio within which a size may be the same text as one in the frame before.
	nearSize = 1.25
	// maxSizes is the most that are told apart in a frame. Any more count as changing.
	maxSizes = 64
)

// sizes tells text whose size is changing from text that keeps it, by the sizes of the frame before.
type sizes struct {
	frame       int64
	now, before []seenSize
}

type seenSize struct {
	pixels float64
	fresh  bool // the frame before did not have it
}

func newSizes() sizes {
	return sizes{now: make([]seenSize, 0, maxSizes), before: make([]seenSize, 0, maxSizes)}
}

// Em returns the size, in pixels, at which to rasterise text that is drawn in a frame. Steady text
// gets its own, to be crisp. Changing text gets the next of a few, so that it needs no new glyphs.
func (f *Font) Em(pixels float64, frame int64) (em int, changing bool) {
	if f.sizes.note(pixels, frame) {
		rung := math.Exp2(math.Ceil(rungsPerOctave*math.Log2(pixels)) / rungsPerOctave)
		return int(min(math.Ceil(rung), MaxEm)), true
	}
	return SteadyEm(pixels), false
}

// SteadyEm is the size at which text that keeps its size is rasterised.
func SteadyEm(pixels float64) int { return int(min(math.Round(pixels), MaxEm)) }

// note reports whether a size is changing: it is new, and near one that was new in the frame before.
func (s *sizes) note(pixels float64, frame int64) (changing bool) {
	if frame != s.frame {
		s.now, s.before = s.before[:0], s.now
		if frame != s.frame+1 {
			s.before = s.before[:0]
		}
		s.frame = frame
	}
	same := func(seen seenSize) bool { return seen.pixels == pixels }
	fresh := !slices.ContainsFunc(s.before, same)
	if !slices.ContainsFunc(s.now, same) {
		if len(s.now) == maxSizes {
			return true
		}
		s.now = append(s.now, seenSize{pixels, fresh})
	}
	return fresh && slices.ContainsFunc(s.before, func(seen seenSize) bool {
		return seen.fresh && seen.pixels < pixels*nearSize && pixels < seen.pixels*nearSize
	})
}
