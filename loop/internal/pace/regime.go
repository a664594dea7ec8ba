package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// regime is what paces a frame. It is never stored between frames: it follows from the
// settings and from what is known of the display.
type regime int

const (
	free     regime = iota // it starts when the last one ends
	timed                  // it starts on a timer, at the monitor's rate
	capped                 // it starts on a timer, at the cap
	measured               // it is aimed from show times
	fitted                 // it is aimed from the grid on which swaps return
	held                   // it is handed over on a timer, at the cap
)

func (r regime) onTimer() bool { return r == timed || r == capped }

func (p *Pacer) regime() regime {
	s := &p.settings
	unsynced := !s.Mode.Synced() || s.Hidden
	switch {
	case s.Cap > 0 && s.Mode == Uncapped, p.capBinds() && (unsynced || !s.Aim):
		return capped
	case s.Mode == Timer || s.Hidden:
		return timed
	case unsynced:
		return free
	case p.shows.Steady() && (s.Aim || s.Mode == LowLatency):
		return measured
	case p.capBinds():
		if p.clock.Locked() && refresh.Near(p.clock.Period(), s.Reported) && !p.cadence.refuted {
			return fitted
		}
		return held
	case p.watch.state == pacing:
		return timed
	case p.watch.state == measuring && p.watch.verdict == holds && p.clock.Locked():
		return fitted
	default:
		return free
	}
}

// capBinds reports whether the cap is below the refresh rate, as far as that is known.
func (p *Pacer) capBinds() bool {
	period := p.shortestPeriod()
	return p.settings.Cap > period+period/capTolerance
}

// shortestPeriod is the least time between two refreshes, or 0 if nothing tells.
func (p *Pacer) shortestPeriod() time.Duration {
	if p.shows.Steady() {
		return cmp.Or(p.shows.Period(), p.settings.Reported)
	}
	return cmp.Or(p.known, p.settings.Reported)
}

func (p *Pacer) timerPeriod() time.Duration {
	if p.regime() == capped {
		return p.settings.Cap
	}
	return p.reported()
}

// watched reports whether the swaps of a regime tell anything about vsync.
func (p *Pacer) watched(r regime) bool {
	return p.settings.Mode.Synced() && !p.settings.Hidden && r != measured && !p.capBinds()
}

// swapsWait reports whether the display paces frames through their swaps.
func (p *Pacer) swapsWait() bool {
	if r := p.regime(); !p.watched(r) {
		return r == fitted
	}
	return p.watch.verdict == holds
}

// Status is what a pacer knows of the display.
type Status struct {
	Period         time.Duration // between refreshes if PeriodMeasured, and else between frames
	PeriodMeasured bool
	ShowsMeasured  bool
	VSync          bool
	SelfPaced      bool
	Settled        bool
	Missed         int64
	Latency        time.Duration
}

// Status returns what is known so far.
func (p *Pacer) Status() Status {
	r := p.regime()
	s := Status{
		Period: p.clock.Period(), ShowsMeasured: p.shows.Measured(), VSync: r == measured || p.swapsWait(), Settled: true,
		Missed: p.tally.missed, Latency: p.tally.latency(),
	}
	if p.watched(r) {
		s.SelfPaced, s.Settled = p.watch.verdict == fails, p.watch.verdict != undecided
	}
	if period := p.refreshPeriod(); period > 0 {
		s.Period, s.PeriodMeasured = period, true
	}
	return s
}

// refreshPeriod is the measured time between refreshes, or 0.
func (p *Pacer) refreshPeriod() time.Duration {
	switch {
	case p.shows.Measured() && p.shows.Variable():
		return p.tally.interval()
	case p.shows.Measured():
		return p.shows.Period()
	case p.known == 0 && p.swapsWait():
		return p.clock.Period()
	default:
		return p.known
	}
}
