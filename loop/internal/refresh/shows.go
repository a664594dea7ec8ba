package refresh

import (
	"math"
	"math/bits"
	"time"
)

const (
	// fitShare is how far, as a part of the period, an interval may be from a whole number
	// of periods. Headless GNOME strays by a twentieth; Weston on X11 is out by a fifth.
	fitShare = 8
	// The next show time is predicted once no more than trialMisfits of the last 8 were wrong.
	trialShows, trialMisfits = 8, 1
	// Of the last 16, this many wrong ones end the predictions, and this many all belief.
	unsteadyMisfits, maxMisfits = 8, 14
	// phaseGain is the part of a show time's distance from the grid by which the grid follows it.
	phaseGain = 8
)

// trust is how far the desktop's show times are believed.
//
//	silent       -> trial         on a show time
//	trial        -> steady        when nearly all of the last 8 intervals agree with the period
//	steady       -> trial         when half of the last 16 do not, as on a busy desktop
//	trial        -> contradicted  when nearly none of the last 16 does
//	any          -> contradicted  on a time that cannot be true
//	contradicted -> steady        as from trial
//	any          -> silent        when the answers stop
type trust int

const (
	silent trust = iota
	trial
	steady
	contradicted
)

// Shows follows the times at which frames were shown, and checks them against the
// period that comes with them. The zero value has heard of none.
type Shows struct {
	trust     trust
	misfits   uint16 // a bit for each recent show time that made no sense
	intervals int    // since the trial began

	last    time.Duration // as told
	refresh time.Duration // the same with its jitter filtered out
	period  time.Duration // as told

	span, refreshes time.Duration // of all the intervals that fitted this period
}

// Observe takes in a show time and its period, which is 0 under variable refresh.
func (s *Shows) Observe(at, period time.Duration) {
	interval := at - s.last
	switch {
	case s.trust == silent:
		*s = Shows{trust: trial, refresh: at}
	case interval <= 0:
		s.Reject()
		return
	case period == 0:
		s.span, s.refreshes, s.refresh = 0, 0, at
		s.judge(true)
	default:
		s.judge(s.follow(at, period))
	}
	s.last, s.period = at, period
}

// follow moves the grid to a show time, and reports whether that lay on it.
func (s *Shows) follow(at, period time.Duration) bool {
	if (period - s.period).Abs() > period/1000 {
		s.span, s.refreshes, s.refresh = 0, 0, at
		return true // It is another monitor.
	}
	refreshes := Multiple(at-s.last, period)
	if (at - s.last - refreshes*period).Abs() > period/fitShare {
		s.refresh = at
		return false
	}
	s.span, s.refreshes = s.span+at-s.last, s.refreshes+refreshes
	s.refresh += refreshes * s.Period()
	s.refresh += (at - s.refresh) / phaseGain
	return true
}

// Reject takes in a show time that cannot be true, such as one in the future.
func (s *Shows) Reject() { s.trust, s.misfits = contradicted, math.MaxUint16 }

func (s *Shows) judge(fits bool) {
	s.intervals++
	if s.misfits <<= 1; !fits {
		s.misfits |= 1
	}
	switch wrong := bits.OnesCount16(s.misfits); {
	case wrong >= maxMisfits:
		s.trust = contradicted
	case wrong >= unsteadyMisfits:
		if s.trust == steady {
			s.trust = trial
		}
	case s.intervals >= trialShows && bits.OnesCount8(uint8(s.misfits)) <= trialMisfits:
		s.trust = steady
	}
}

// Silence says that the show times have stopped coming.
func (s *Shows) Silence() { *s = Shows{} }

// Measured reports whether there are show times, and nothing speaks against them.
func (s *Shows) Measured() bool { return s.trust == trial || s.trust == steady }

// Steady reports whether they have agreed for long enough to predict the next.
func (s *Shows) Steady() bool { return s.trust == steady }

// Variable reports whether the display refreshes when it is given a frame.
func (s *Shows) Variable() bool { return s.period == 0 }

// Last is the refresh at which the latest frame was shown.
func (s *Shows) Last() time.Duration { return s.refresh }

// Period is the mean time between refreshes, and the one told until there is a mean.
func (s *Shows) Period() time.Duration {
	if s.refreshes < gridProof {
		return s.period
	}
	return (s.span + s.refreshes/2) / s.refreshes
}
