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

	// The median of this many intervals is a new grid's first guess, and of this many the usual interval.
	guessFrames, usualFrames = 5, 12
)

// Smoother is the frame clock. It turns raw intervals into whole refreshes while
// the grid explains them, and passes them on as they are while it does not.
type Smoother struct {
	grid   grid
	recent recent.Durations
	owed   time.Duration // real time minus the time handed out
	early  time.Duration // handed out since the last refresh, to frames that came before the next
}

// Advance returns how far the game moves for a reading. It is never negative.
func (s *Smoother) Advance(r Reading) time.Duration {
	raw := r.Interval
	s.recent.Add(raw)
	locked := s.grid.locked()
	whole, ok := s.grid.observe(r)
	if !ok {
		s.grid.restart(s.guess(r))
	}

	s.owed += raw
	delta := raw
	switch {
	case !locked || !ok:
		s.early = 0
		delta += bleed(s.owed-delta, delta)
		// A debt run up on a slower monitor must not outlast the move to a faster one.
		limit := s.recent.Median(guessFrames)
		delta = min(max(delta, s.owed-limit), s.owed+limit)
	case whole == 0:
		s.early += raw
	default:
		delta = time.Duration(math.Round(whole)) - s.early
		s.early = 0
		delta += bleed(s.owed-delta-s.Late(), s.Period())
	}
	if (s.owed - delta).Abs() < time.Microsecond {
		delta = s.owed // An exact clock stays exact.
	}
	delta = max(delta, 0)
	s.owed -= delta
	return delta
}

// guess is the period that a new fit starts from.
func (s *Smoother) guess(r Reading) time.Duration {
	usual := s.recent.Median(guessFrames)
	if r.Overran && Explains(r.Reported, usual) {
		return usual / Multiple(usual, r.Reported)
	}
	return usual
}

// bleed returns the part of an offset that one frame makes up.
func bleed(offset, frame time.Duration) time.Duration {
	limit := min(time.Duration(float64(frame)*maxBleedShare), maxBleed)
	return min(max(offset/bleedFrames, -limit), limit)
}

// Owe adds to the time that later frames will make up. It may be negative.
func (s *Smoother) Owe(d time.Duration) { s.owed += d }

// Owed is real time less the time handed out.
func (s *Smoother) Owed() time.Duration { return s.owed }

// Locked reports whether the readings lie on a grid.
func (s *Smoother) Locked() bool { return s.grid.locked() }

// OnGrid reports whether the latest reading lay on it.
func (s *Smoother) OnGrid() bool { return s.Locked() && s.grid.strays&1 == 0 }

// Late is how long after its refresh the latest reading came.
func (s *Smoother) Late() time.Duration { return time.Duration(s.grid.late) }

// Period is the grid's period, or else the usual interval; 0 before the first.
func (s *Smoother) Period() time.Duration {
	if s.grid.locked() {
		return time.Duration(math.Round(s.grid.period))
	}
	return s.recent.Median(usualFrames)
}
