package refresh

import (
	"math"
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
)

const (
	// bleedFrames is the time constant, in frames, with which game time rejoins real time.
	bleedFrames = 64
	// A frame is stretched or shrunk by no more than either of these, which no eye can see.
	maxBleedShare = 0.005
	maxBleed      = 100 * time.Microsecond
)

// Smoother is the frame clock. It turns raw intervals into whole refreshes while
// the grid explains them, and passes them on as they are while it does not.
type Smoother struct {
	grid   grid
	recent recent.Durations
	Owed   time.Duration // real time minus the time handed out
	early  time.Duration // handed out since the last refresh, to frames that came before the next
}

// Advance returns how far the game moves for a raw interval. It is never negative.
func (s *Smoother) Advance(raw time.Duration) time.Duration {
	s.recent.Add(raw)
	locked := s.grid.locked()
	whole, ok := s.grid.observe(raw)
	if !ok {
		s.grid.restart(s.recent.Median(5))
	}

	s.Owed += raw
	delta := raw
	switch {
	case !locked || !ok:
		s.early = 0
		delta += bleed(s.Owed-delta, delta)
		// A debt run up on a slower monitor must not outlast the move to a faster one.
		limit := s.recent.Median(5)
		delta = min(max(delta, s.Owed-limit), s.Owed+limit)
	case whole == 0:
		s.early += raw
	default:
		delta = time.Duration(math.Round(whole)) - s.early
		s.early = 0
		delta += bleed(s.Owed-delta-time.Duration(s.grid.late), s.Period())
	}
	if (s.Owed - delta).Abs() < time.Microsecond {
		delta = s.Owed // An exact clock stays exact.
	}
	delta = max(delta, 0)
	s.Owed -= delta
	return delta
}

// bleed returns the part of an offset that one frame makes up.
func bleed(offset, frame time.Duration) time.Duration {
	limit := min(time.Duration(float64(frame)*maxBleedShare), maxBleed)
	return min(max(offset/bleedFrames, -limit), limit)
}

// Period is the refresh period, or else the usual interval; 0 before the first.
func (s *Smoother) Period() time.Duration {
	if s.grid.locked() {
		return time.Duration(math.Round(s.grid.period))
	}
	return s.recent.Median(recent.Size)
}
