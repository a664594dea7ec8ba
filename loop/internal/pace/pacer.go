package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// Frame is what the loop needs from the pacer to run one frame.
type Frame struct {
	Delta   time.Duration // the smoothed delta time, before pausing and the time scale
	Dropped time.Duration // real time that is not simulated, after a suspension
	Target  time.Duration // the predicted presentation time
}

// Pacer paces one loop. For each frame, sleep until Start and call Begin. If the frame is drawn, call
// Submit, Swapped and End. Call Rendered, Presented and Lost whenever the display's feedback arrives.
type Pacer struct {
	planInputs
	selector      selector
	presentations refresh.Presentations
	inFlight      inFlight
	drawWaits     [2]displayWait // by frame number modulo 2, as each is known only once its frame is rendered
	clock         clock
	stats         stats
}

// New makes a pacer. Its times count from the start of the run.
func New() *Pacer {
	p := &Pacer{}
	p.selector = selector{planInputs: &p.planInputs, presentations: &p.presentations, inFlight: &p.inFlight}
	p.previous.capTime = -time.Hour // No cap delays the first frame.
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
	// From here on this frame is the previous one, for the next plan.
	p.previous = frame{
		plan: plan, number: number, strategy: p.selector.current, synced: p.Mode.Synced(),
		resumed: dropped > 0 || p.previous.id == 0, started: now, interval: interval,
		budget: p.costs.total.maximum - overslept, expectedGPU: p.costs.gpu.typical,
	}
	p.newStrategy = false
	return Frame{Delta: delta, Dropped: dropped, Target: plan.target}
}

// Submit records that the frame is drawn, and returns the time until which its swap must be held.
func (p *Pacer) Submit(id uint64, now time.Duration) time.Duration {
	p.previous.id, p.previous.submitted = id, now
	p.inFlight.add(p.previous)
	return max(p.previous.swapAfter, now) + p.selector.testDelay()
}

// Swapped records when the frame's swap was called, and when the fence after it returned.
func (p *Pacer) Swapped(swapped, returned time.Duration) {
	f := p.inFlight.latest()
	f.swapped, f.returned = swapped, returned
}

// End finishes a drawn frame: it predicts the next frame's cost, and shows the strategy how long the display
// kept this frame waiting. Call it after passing on the feedback that arrived during the swap.
func (p *Pacer) End() {
	f := p.inFlight.latest()
	p.costs.predict(int(f.id-p.inFlight.renderedID)+1, p.Mode)

	// A driver waits for the vblank either in the swap or in the next frame's first draw call, so take the
	// longer wait. Time that the swap spent waiting for the GPU does not count.
	longest := displayWait{length: max(f.returned-max(f.swapped, p.inFlight.rendered), 0), ended: f.returned, nextFrame: f.number + 1}
	inDraw := p.drawWaits[(f.number-1)%2]
	if inDraw.nextFrame == f.number-1 && inDraw.length > longest.length {
		longest = inDraw
	}
	p.selector.swapped(f, longest)
}

// Suspend records that the game will not run until the next Begin.
func (p *Pacer) Suspend() { p.clock.suspended = true }

// Suspended returns how long the game has not run for, or 0 if it is running.
func (p *Pacer) Suspended(now time.Duration) time.Duration {
	if !p.clock.suspended {
		return 0
	}
	return now - p.previous.started
}
