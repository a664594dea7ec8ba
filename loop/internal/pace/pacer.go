package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// defaultPeriod is assumed where a monitor reports none.
const defaultPeriod = time.Second / 60

// Mode is what the game asked to be paced by.
type Mode int

// The modes, as in loop.Pacing.
const (
	VSync Mode = iota
	Timer
	Uncapped
	LowLatency
)

// Synced reports whether the mode follows the display's refresh.
func (m Mode) Synced() bool { return m == VSync || m == LowLatency }

// Settings is what the game and the window decide. Any of it may change between frames.
type Settings struct {
	Mode       Mode
	Aim        bool
	Raw        bool          // game time is the raw clock's
	Cap        time.Duration // the least mean time between frames, or 0
	Reported   time.Duration // the period that the monitor reports, or 0
	Hidden     bool
	MaxCatchUp time.Duration
}

// Plan is how one frame is to run.
type Plan struct {
	Start   time.Duration
	Delta   time.Duration // real time by which the game moves on
	Dropped time.Duration // real time that it leaves out, after a suspension
	Show    time.Duration // when the frame should reach the screen
	Resume  time.Duration // work must not begin before this

	SelfPaced bool // vsync has failed, so a timer started it
}

// Pacer paces one loop. For each frame call Start until that time has come, Begin, and
// then, if the frame is drawn, Submit and Swapped. Pass on the display's news at any time.
type Pacer struct {
	settings Settings

	shows refresh.Shows
	clock clock
	watch watch
	known time.Duration // the period that was last measured while swaps waited, or 0

	cost     cost
	margin   margin
	deadline deadline
	cadence  cadence
	limit    limit
	beat     metronome
	mailbox  bool // the display has dropped an aimed frame, so it does not queue them

	flight flight
	tally  tally
	frame  frame         // the one begun last
	wake   time.Duration // when Start last said to start, if that was later; 0 once the frame has begun
}

// New makes a pacer. Its times count from the start of the run.
func New() *Pacer { return &Pacer{} }

// Configure changes the settings. What was learned of another mode or monitor is forgotten.
func (p *Pacer) Configure(s Settings) {
	if s.Mode.Synced() != p.settings.Mode.Synced() {
		p.watch = watch{}
	}
	if s.Reported != p.settings.Reported {
		p.known = 0
	}
	if s.Mode != p.settings.Mode || s.Reported != p.settings.Reported {
		p.deadline, p.cadence, p.mailbox = deadline{}, cadence{}, false
	}
	p.settings = s
}

// Suspend says that the game will not run until the next Begin.
func (p *Pacer) Suspend() { p.clock.suspended, p.clock.fresh = true, false }

// Suspended returns how long the game has not run for, or 0 if it is running.
func (p *Pacer) Suspended(now time.Duration) time.Duration {
	if !p.clock.suspended {
		return 0
	}
	return now - p.frame.start
}

// Start returns when the next frame should start. Ask again after waiting: there may be news.
func (p *Pacer) Start(now time.Duration) time.Duration {
	start := p.plan(p.regime(), now).start
	if start > now {
		if p.wake != 0 {
			p.margin.overrun(now, now-p.wake) // The loop may have woken too late for the refresh that it had chosen.
		}
		p.wake = start
	}
	return start
}

// Begin starts a frame.
func (p *Pacer) Begin(number int64, now time.Duration) Plan {
	regime, previous := p.regime(), p.frame
	now = max(now, previous.start)
	due := now
	if p.wake != 0 {
		due = min(p.wake, now)
	}
	// Swapped has read the clock, unless a timer starts this frame or it was held up since.
	if !p.clock.fresh || regime.onTimer() || now-max(p.wake, previous.returned) > p.period() {
		p.read(now, false)
	}
	p.wake = 0

	slot := p.plan(regime, now)
	p.frame = frame{number: number, regime: regime, slot: slot, unsynced: !p.settings.Mode.Synced(), start: now, due: slot.ready - (now - due)}
	if p.watched(regime) {
		p.frame.delay = p.watch.delay()
	}
	p.limit.spend(p.settings.Cap, slot)
	tick := p.beat.tick(now, p.timerPeriod(), regime == capped)

	plan := Plan{Start: now, SelfPaced: p.watch.verdict == fails, Show: slot.show, Resume: now + p.frame.delay}
	plan.Delta, plan.Dropped = p.advance(&previous, tick)
	p.frame.resumed = plan.Dropped > 0 || !previous.isSwapped
	return plan
}

// advance moves game time on to the frame that has just begun.
func (p *Pacer) advance(previous *frame, tick time.Duration) (delta, dropped time.Duration) {
	f := &p.frame
	raw := f.start - previous.start
	switch {
	case p.settings.Raw:
		return p.clock.follow(raw)
	case f.regime == measured || f.regime == held:
		// The frame before was drawn for its own aim, if it had one, whenever it is really shown.
		if previous.regime == f.regime {
			return p.clock.follow(f.slot.show - previous.slot.show)
		}
		return p.clock.follow(f.slot.show - f.slot.screen.last)
	case f.regime == capped:
		return p.clock.follow(tick)
	case p.shows.Measured() && p.shows.Variable():
		return p.clock.follow(raw)
	case f.regime == fitted:
		return p.clock.smooth(f.slot.show - f.slot.screen.last - f.slot.screen.period)
	default:
		return p.clock.smooth(0)
	}
}

// Submit says that the frame is drawn, and returns the time before which it must not be handed over.
func (p *Pacer) Submit(id uint64, now time.Duration) time.Duration {
	p.frame.id, p.frame.submitted = id, now
	p.flight.add(p.frame)
	// The display waits for the GPU, so a frame that the GPU keeps back needs no holding.
	if p.flight.gpuFree(p.flight.len(), p.cost.leastGPU()) >= p.frame.slot.handOver {
		return now
	}
	return p.frame.slot.handOver
}

// Swapped says when the frame's swap was called, and when it returned.
func (p *Pacer) Swapped(handed, returned time.Duration) {
	f := p.flight.latest()
	f.isSwapped, f.handed, f.returned = true, handed, returned
	if f.isRendered {
		p.learnCost(f, true)
	}
	p.frame = *f
	p.beat.free(returned, f.regime == capped)

	interval := returned - p.flight.returned
	p.flight.returned = returned
	if !f.regime.onTimer() {
		p.read(returned, f.waited() && f.ready()-p.clock.readAt > interval-p.reported()*5/4)
	}
	if f.regime == fitted {
		p.learnCadence(f)
	}
	if p.watched(f.regime) && !f.resumed {
		p.watch.observe(swap{interval: interval, busy: returned - f.start, wait: f.wait() + f.drawWait}, p.surroundings())
	}
	if p.swapsWait() && p.clock.Locked() {
		p.known = p.clock.Period()
	}
}

func (p *Pacer) read(now time.Duration, overran bool) {
	usual := min(max(p.period(), p.settings.Cap), time.Second)
	p.clock.read(now, refresh.Reading{Reported: p.settings.Reported, Overran: overran}, usual, p.settings.MaxCatchUp)
}

// period is the usual time between refreshes or, where they are not known, between frames.
func (p *Pacer) period() time.Duration { return cmp.Or(p.clock.Period(), defaultPeriod) }

func (p *Pacer) reported() time.Duration { return cmp.Or(p.settings.Reported, defaultPeriod) }

func (p *Pacer) surroundings() surroundings {
	s := surroundings{reported: p.settings.Reported, gpu: p.cost.gpu}
	if p.clock.Locked() {
		s.grid = p.clock.Period()
	}
	return s
}
