package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// Frame is how one frame is to run.
type Frame struct {
	Delta   time.Duration // real time by which the game moves on
	Dropped time.Duration // real time that it leaves out, after a suspension
	Target  time.Duration // when the frame should be presented
}

// Pacer paces one loop. For each frame, sleep until Start and call Begin. If the frame is drawn,
// call Submit, Swapped and End. Pass on the display's feedback at any time.
type Pacer struct {
	facts
	selector      selector
	presentations refresh.Presentations
	inFlight      inFlight
	drawBlocks    [2]block // of an even and an odd frame. Each is known only once its frame is rendered.
	clock         clock
	stats         stats
}

// New makes a pacer. Its times count from the start of the run.
func New() *Pacer {
	p := &Pacer{}
	p.selector = selector{facts: &p.facts, presentations: &p.presentations, inFlight: &p.inFlight}
	p.previous.beat = -time.Hour // No cap delays the first frame.
	return p
}

// Configure changes the settings.
func (p *Pacer) Configure(s Settings) {
	p.Settings = s
	p.selector.update()
}

// Start returns when the next frame should start.
func (p *Pacer) Start(now time.Duration) time.Duration { return p.selector.plan(now).start }

// Begin starts a frame. Overslept is how late the sleep before it ended.
func (p *Pacer) Begin(number int64, now, overslept time.Duration) Frame {
	plan, interval := p.selector.plan(now), now-p.previous.started
	delta, dropped := p.clock.advance(&p.Settings, plan, interval)
	p.stats.intervals.Add(interval)
	p.previous = frame{
		plan: plan, number: number, strategy: p.selector.current, synced: p.Mode.Synced(),
		resumed: dropped > 0 || p.previous.id == 0, started: now, interval: interval,
		allowed: p.costs.total.highest - overslept, expectedGPU: p.costs.gpu.typical,
	}
	p.newStrategy = false
	return Frame{Delta: delta, Dropped: dropped, Target: plan.target}
}

// Submit says that the frame is drawn, and returns the time before which it must not be swapped.
func (p *Pacer) Submit(id uint64, now time.Duration) time.Duration {
	p.previous.id, p.previous.submitted = id, now
	p.inFlight.add(p.previous)
	return max(p.previous.release, now) + p.selector.testDelay()
}

// Swapped says when the frame's swap was called, and when the fence after it returned.
func (p *Pacer) Swapped(swapped, returned time.Duration) {
	f := p.inFlight.latest()
	f.swapped, f.returned = swapped, returned
}

// End ends a drawn frame, once the feedback that came during its swap has been passed on.
func (p *Pacer) End() {
	f := p.inFlight.latest()
	p.costs.predict(int(f.id-p.inFlight.renderedID)+1, p.Mode)

	// Waiting for the GPU is not waiting for the display.
	longest := block{length: max(f.returned-max(f.swapped, p.inFlight.rendered), 0), ended: f.returned, before: f.number + 1}
	if b := p.drawBlocks[(f.number-1)%2]; b.before == f.number-1 && b.length > longest.length {
		longest = b
	}
	p.selector.swapped(f, longest)
}

// Suspend says that the game will not run until the next Begin.
func (p *Pacer) Suspend() { p.clock.suspended = true }

// Suspended returns how long the game has not run for, or 0 if it is running.
func (p *Pacer) Suspended(now time.Duration) time.Duration {
	if !p.clock.suspended {
		return 0
	}
	return now - p.previous.started
}
