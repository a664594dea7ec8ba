package loop

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// unsyncedSwap is what a simulated swap takes with vsync off, so that time still passes.
const unsyncedSwap = time.Millisecond

// Simulated is a [Display] with no window and a clock of its own, which runs as
// fast as the game can. The zero value is a 60 Hz monitor. Its fields may change
// while it runs.
type Simulated struct {
	// Refresh is the refresh rate in Hz, held within 1 to 10,000.
	Refresh float64
	// Intervals, if set, gives the time from each swap to the next in place of Refresh.
	// The display closes when it returns false. Run it with [Uncapped] pacing.
	Intervals func() (time.Duration, bool)
	// Hidden is true while the simulated window is minimised.
	Hidden bool

	now, swapped     time.Duration
	unsynced, closed bool
	script           []scripted
	events           []input.Event
}

type scripted struct {
	at    time.Duration
	event input.Event
}

// Spend lets time pass, as work or a freeze would. Nothing else costs any.
func (s *Simulated) Spend(d time.Duration) { s.now += max(d, 0) }

// Send delivers an event in the first poll at or after a time.
func (s *Simulated) Send(at time.Duration, event input.Event) {
	i := sort.Search(len(s.script), func(i int) bool { return s.script[i].at > at })
	s.script = slices.Insert(s.script, i, scripted{at, event})
}

// Now implements [Display].
func (s *Simulated) Now() time.Duration { return s.now }

// Wait implements [Display].
func (s *Simulated) Wait(d time.Duration) { s.Spend(d) }

// SetVSync implements [Display].
func (s *Simulated) SetVSync(on bool) { s.unsynced = !on }

// Poll implements [Display].
func (s *Simulated) Poll(func()) Status {
	s.events = s.events[:0]
	for len(s.script) > 0 && s.script[0].at <= s.now {
		s.events, s.script = append(s.events, s.script[0].event), s.script[1:]
	}
	return Status{Events: s.events, Refresh: s.rate().hz(), Hidden: s.Hidden, Closed: s.closed}
}

// Swap implements [Display].
func (s *Simulated) Swap() {
	switch {
	case s.Intervals != nil:
		interval, more := s.Intervals()
		s.now, s.closed = max(s.now, s.swapped+interval), !more
	case s.unsynced:
		s.now += unsyncedSwap
	default:
		past, _ := s.rate().count(s.now, 0)
		s.now = s.rate().time(past + 1)
	}
	s.swapped = s.now
}

func (s *Simulated) rate() rate {
	if hz := cmp.Or(s.Refresh, defaultHz); hz > MinRate {
		return rateOf(min(hz, MaxRate))
	}
	return rateOf(MinRate)
}
