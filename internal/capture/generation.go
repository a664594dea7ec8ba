package capture

import (
	"math"
	"strings"
)

// maxMultiplier is more than any frame generation offers.
const maxMultiplier = 16

// frameKind is what PresentMon's FrameType says of a frame.
type frameKind int

const (
	unmarked frameKind = iota
	rendered
	generated
)

func kindOf(cell string) frameKind {
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "#n/a", "unknown", "notset", "repeated":
		return unmarked
	case "application":
		return rendered
	}
	return generated // It is named for its maker, as in "AMD AFMF".
}

// simulation works out how far the game moves in each frame. Under frame generation, presents come
// in bursts that say nothing of the motion: one step of the game is shared evenly between several frames.
type simulation struct {
	multiplier int     // 0 without frame generation
	step       float64 // of one frame; NaN if it is not known

	frames    int     // since the latest step
	presented float64 // the time that those took
	generated int     // frames marked so, since the latest that was rendered

	// Since the multiplier changed, of the frames that have both:
	stepTotal, shownTotal float64
}

// advance records a row, and returns its frame's step.
func (s *simulation) advance(v *values, kind frameKind) float64 {
	s.findMultiplier(v, kind)
	s.frames++
	if v[interval] > 0 {
		s.presented += v[interval]
	}
	switch step := v[simulationStep]; {
	case s.multiplier == 0 && step > 0:
		s.step = step
	case s.multiplier == 0:
		s.step = math.NaN()
	case step > 0 && s.frames > 1: // Only rendered frames have a step.
		s.step = step / float64(s.multiplier)
	case step > 0:
		s.step = s.share(step, v[displayChange])
	case s.frames >= s.multiplier: // There is no step, and a whole burst stands in for one.
		s.step = s.presented / float64(s.frames)
	default:
		return s.step
	}
	s.frames, s.presented = 0, 0
	return s.step
}

func (s *simulation) findMultiplier(v *values, kind frameKind) {
	found := s.multiplier
	switch {
	case v[multiplier] >= 0:
		found = int(math.Round(min(v[multiplier], maxMultiplier)))
	case kind == generated:
		s.generated++
		found = max(found, min(s.generated+1, maxMultiplier))
	case kind == rendered:
		found, s.generated = min(s.generated+1, maxMultiplier), 0
	}
	if found < 2 {
		found = 0
	}
	if found != s.multiplier {
		s.multiplier, s.step, s.stepTotal, s.shownTotal = found, math.NaN(), 0, 0
	}
}

// share returns a frame's part of a step that every row has. That is the frame's own
// if the steps keep pace with the screen, and its whole burst's if they run well ahead.
func (s *simulation) share(step, shown float64) float64 {
	const wellAhead = 1.5
	if shown > 0 {
		s.stepTotal, s.shownTotal = s.stepTotal+step, s.shownTotal+shown
	}
	if s.stepTotal > wellAhead*s.shownTotal {
		return step / float64(s.multiplier)
	}
	return step
}
