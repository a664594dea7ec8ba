package loop

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// Simulated is a [Display] with no window and a clock of its own, which runs as
// fast as the game can. The zero value is a 60 Hz monitor whose swap returns as its
// frame is presented, and which gives no presentation feedback. Its fields may change while it runs.
type Simulated struct {
	// Refresh is the refresh rate in Hz, held within 1 to 10,000.
	Refresh float64
	// Intervals, if set, gives the time from each swap to the next in place of Refresh.
	// The display closes when it returns false. Run it with [Uncapped] pacing.
	Intervals func() (time.Duration, bool)
	// Hidden is true while the simulated window is minimised.
	Hidden bool

	// ShowTimes makes the display give presentation feedback, as Wayland does.
	ShowTimes bool
	// VariableRefresh is VRR: the display presents each frame once it is ready, at no more than Refresh.
	VariableRefresh bool
	// Deadline is the compositor deadline: how long before a vblank its frame must be ready.
	Deadline time.Duration
	// Queue is the swap queue's depth: how many frames may still wait to be presented when a swap returns, held within 0 to 3.
	Queue int
	// WaitsInDraw moves the swap's wait to the next frame's first [Simulated.Render], as Mesa does on X11.
	WaitsInDraw bool

	now              time.Duration
	vsyncOff, closed bool
	script           []scripted
	events           []input.Event
	times            []time.Duration
	driver           simulatedDriver
}

type scripted struct {
	at    time.Duration
	event input.Event
}

// Spend lets time pass, as work or a freeze would. A game's real running time does not move this clock.
func (s *Simulated) Spend(d time.Duration) { s.now += max(d, 0) }

// Send delivers an event in the first poll at or after a time, which is also its timestamp.
func (s *Simulated) Send(at time.Duration, event input.Event) {
	i := sort.Search(len(s.script), func(i int) bool { return s.script[i].at > at })
	s.script = slices.Insert(s.script, i, scripted{at, event})
}

// Now implements [Display].
func (s *Simulated) Now() time.Duration { return s.now }

// Wait implements [Display].
func (s *Simulated) Wait(d time.Duration) { s.Spend(d) }

// SetVSync implements [Display].
func (s *Simulated) SetVSync(on bool) { s.vsyncOff = !on }

// Poll implements [Display].
func (s *Simulated) Poll(func()) Status {
	s.events, s.times = s.events[:0], s.times[:0]
	for len(s.script) > 0 && s.script[0].at <= s.now {
		s.events, s.times = append(s.events, s.script[0].event), append(s.times, s.script[0].at)
		s.script = s.script[1:]
	}
	return Status{Events: s.events, Times: s.times, Refresh: s.rate().hz(), Hidden: s.Hidden, Closed: s.closed}
}

func (s *Simulated) rate() rate {
	if hz := cmp.Or(s.Refresh, defaultHz); hz > MinRate {
		return rateOf(min(hz, MaxRate))
	}
	return rateOf(MinRate)
}
