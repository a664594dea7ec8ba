package pace

import "time"

const (
	// aimShare is the most margin, as a part of the period, for which a slow game gives up
	// a refresh that it might have made. More would cost it frames.
	aimShare = 4
	// variableMargin is the margin under variable refresh, where a late frame is wrong
	// only by its lateness, and all of the margin comes off the frame rate.
	variableMargin = 500 * time.Microsecond
	// holdGuard is how long past a refresh's deadline a frame is held, so that it cannot make it.
	holdGuard = 250 * time.Microsecond
	// maxQueue is the most refreshes by which a frame starts earlier than it needs to.
	maxQueue = 3
)

// screen is when a display can show the next frame.
type screen struct {
	last     time.Duration // when the frame before it is shown
	period   time.Duration // under variable refresh, the shortest
	deadline time.Duration // how long before a refresh its frame must be ready
	variable bool
}

// first returns when a frame that is ready at a time is shown.
func (s screen) first(ready time.Duration) time.Duration {
	if s.variable {
		return max(ready+s.deadline, s.last+s.period)
	}
	return s.last + refreshesFor(ready+s.deadline-s.last, s.period)*s.period
}

// refreshesFor returns the fewest refreshes, and at least one, that last longer than d.
func refreshesFor(d, period time.Duration) time.Duration { return max(d, 0)/period + 1 }

// slot is a frame's place in time.
type slot struct {
	screen   screen
	start    time.Duration
	ready    time.Duration // as predicted, if it starts now
	handOver time.Duration // not before this; 0 if it need not be held
	show     time.Duration
}

// plan places a frame that could start now.
func (p *Pacer) plan(r regime, now time.Duration) slot {
	s := slot{start: now, ready: now + p.cost.total, show: now + p.period()}
	switch r {
	case free:
		return s
	case timed, capped:
		s.start = p.beat.next
		return s
	case fitted:
		s.screen = screen{last: p.clock.readAt - p.clock.Late(), period: p.clock.Period(), deadline: p.deadline.lead}
		s.show = s.screen.last + max(p.cadence.refreshes(s.screen.period, p.settings.Aim), p.limit.refreshes(p.settings.Cap, s.screen))*s.screen.period
	case held:
		s.screen = screen{last: max(p.frame.slot.show, p.frame.ready()), period: p.shortestPeriod(), variable: true}
		s.show = p.aim(&s, now)
	case measured:
		s.screen = p.measuredScreen()
		s.show = p.aim(&s, now)
	}
	if p.settings.Aim {
		s.handOver = handOver(s.screen, s.show, r != held && !p.mailbox)
	}
	if r == measured || p.settings.Mode == LowLatency {
		s.start = p.lateStart(s.screen, s.show, now)
	}
	return s
}

// measuredScreen goes on from the latest show time, through the frames still on their way.
func (p *Pacer) measuredScreen() screen {
	s := screen{last: p.shows.Last(), period: p.shows.Period(), deadline: p.deadline.lead}
	if p.shows.Variable() {
		s.period, s.deadline, s.variable = p.reported(), p.deadline.variableLead(), true
	}
	for i := range p.flight.len() {
		f := p.flight.at(i)
		if replaced := f.unsynced && i+1 < p.flight.len() && p.flight.at(i+1).unsynced; p.flight.onItsWay(f) && !replaced {
			s.last = s.first(max(f.handed, p.flight.gpuFree(i+1, p.cost.leastGPU())))
		}
	}
	return s
}

// aim returns the first refresh that the frame can make, and that the cap allows.
func (p *Pacer) aim(s *slot, now time.Duration) time.Duration {
	screen := s.screen
	s.ready = max(s.ready, p.flight.gpuFree(p.flight.len(), p.cost.gpu)+p.cost.gpu)
	if screen.variable {
		return max(screen.first(s.ready+variableMargin), p.frame.slot.show+p.settings.Cap)
	}
	// A frame that might just make a refresh is safer at the next. But margin alone never
	// takes a game below the rate that it can hold.
	safe := screen.first(s.ready + min(p.marginAt(now), screen.period/aimShare))
	sustained := screen.last + p.cost.refreshes(screen.period)*screen.period
	allowed := screen.last + p.limit.refreshes(p.settings.Cap, screen)*screen.period
	return max(screen.first(s.ready), min(safe, sustained), allowed)
}

// handOver returns the time after which a frame cannot be shown sooner than it should.
func handOver(s screen, show time.Duration, queues bool) time.Duration {
	switch next := s.last + s.period; {
	case show <= next && queues:
		return 0 // It queues behind the frame before it.
	case s.variable:
		return show - s.deadline
	default:
		// The true deadline may have come closer since it was learned.
		return show - s.period - s.deadline + min(s.deadline, s.period/8) + holdGuard
	}
}

// lateStart returns the last safe time to start. A game that cannot fill every refresh
// that it is allowed has no time to sleep, and is only kept from running away.
func (p *Pacer) lateStart(s screen, show, now time.Duration) time.Duration {
	allowed := max(s.period, p.settings.Cap)
	if !s.variable {
		allowed = time.Duration(capRatio(p.settings.Cap, s.period)) * s.period
	}
	margin := p.marginAt(now)
	if p.cost.interval > allowed {
		margin = max(margin, maxQueue*s.period)
	}
	return show - s.deadline - p.cost.total - margin
}
