package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// patience is how long after its swap, beyond a full queue, a frame's show time is still expected.
const patience = 200 * time.Millisecond

// Outcome is what became of a frame.
type Outcome struct {
	Frame     int64
	Start     time.Duration
	Aimed     time.Duration
	At        time.Duration // when it was shown or, unless that was measured, when its swap returned
	Measured  bool
	Discarded bool
}

// Rendered says when the GPU finished a frame, and how long drawing it waited for a buffer.
func (p *Pacer) Rendered(id uint64, at, waited, now time.Duration) {
	f := p.flight.find(id)
	if f == nil {
		return
	}
	f.isRendered, f.rendered = true, min(max(at, f.submitted), now)
	f.gpu = max(f.rendered-max(f.submitted, p.flight.rendered), 0)
	f.drawWait, p.flight.rendered = min(max(waited, 0), f.submitted-f.start-f.delay), f.rendered
	if f.isSwapped {
		p.learnCost(f, false)
	}
}

// Shown says when a frame reached the screen. The period is 0 under variable refresh.
func (p *Pacer) Shown(id uint64, at, period, now time.Duration) {
	f := p.flight.find(id)
	if f == nil {
		return
	}
	// Some desktops answer as soon as they know which refresh it will be.
	if at < f.start || at > now+max(period, defaultPeriod) || period < 0 {
		f.fate = untold
		p.shows.Reject()
		return
	}
	previous := p.shows.Last()
	p.shows.Observe(at, period)
	f.fate, f.shown, p.flight.shownID = shown, at, id
	if !p.shows.Measured() {
		f.fate = untold
	}
	if f.regime == measured && f.isSwapped {
		p.learnDeadline(f, at-previous)
	}
}

func (p *Pacer) learnDeadline(f *frame, interval time.Duration) {
	lead, screen := f.shown-f.ready(), f.slot.screen
	if !screen.variable {
		p.margin.overrun(f.shown, p.deadline.observe(f.shown, lead, screen.period, refresh.Multiple(interval, screen.period) > 1))
	} else if interval > screen.period+screen.period/capTolerance {
		p.deadline.variable.Add(lead) // It did not have to wait for the panel.
	}
}

// Discarded says that a frame will never be shown.
func (p *Pacer) Discarded(id uint64) {
	if f := p.flight.find(id); f != nil {
		f.fate = discarded
		if f.regime == measured {
			p.mailbox = true
		}
	}
}

// Untold says that the display will not tell what became of a frame.
func (p *Pacer) Untold(id uint64) {
	if f := p.flight.find(id); f != nil {
		f.fate = untold
	}
}

// Awaiting reports whether show times are coming, and some have yet to.
func (p *Pacer) Awaiting() bool { return p.shows.Measured() && p.flight.len() > 0 }

// Outcome returns that of the oldest frame not yet accounted for, if it is known or no longer
// worth waiting for. Each frame has one. After the last frame, pass final to get all that are left.
func (p *Pacer) Outcome(now time.Duration, final bool) (Outcome, bool) {
	if p.flight.len() == 0 {
		return Outcome{}, false
	}
	f := p.flight.at(0)
	limit := patience + maxQueue*p.reported()
	open := p.flight.onItsWay(f) || !f.isRendered
	if open && !final && now-f.returned < limit && p.flight.len() < maxFlight {
		return Outcome{}, false
	}
	p.flight.taken++
	if overdue := f.fate == awaited && now-f.returned >= limit; overdue || f.start-p.shows.Last() > limit {
		p.shows.Silence()
	}

	outcome := Outcome{Frame: f.number, Start: f.start, Aimed: f.slot.show, At: f.returned}
	if f.regime == measured {
		outcome.At = max(outcome.At, outcome.Aimed) // Its neighbours' show times tell more than its swap.
	}
	switch f.fate {
	case discarded:
		outcome.Measured, outcome.Discarded = true, true
		return outcome, true
	case shown:
		outcome.Measured, outcome.At = true, f.shown
	}
	period := cmp.Or(p.refreshPeriod(), p.reported())
	if f.resumed || outcome.At-p.tally.last > p.settings.MaxCatchUp || outcome.Measured && p.shows.Variable() {
		period = 0
	}
	p.tally.add(outcome, period)
	return outcome, true
}
