package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

const (
	// tolerance is how near two times may be and still be the same, as timestamps are noisy.
	tolerance = 500 * time.Microsecond
	// A held frame is swapped 1/guardShare of a period after the previous vblank's deadline, so that it cannot make
	// that vblank. That is more than timestamps jitter, so a display with VRR is recognised by presenting it off the grid.
	guardShare = 6
)

// presentationStrategy plans from presentation feedback. Each plan is made afresh from the
// latest presentation time, so one late frame does not delay those after it.
type presentationStrategy struct {
	*planInputs
	display  *refresh.Presentations
	inFlight *inFlight

	deadline   deadline
	swapBlocks bool   // a swap returns only once its own frame is presented, so the CPU cannot work beside the GPU
	mailbox    bool   // a newer frame replaces a waiting one, and does not queue behind it
	lastID     uint64 // of the frame that was presented last
}

// plan picks the earliest vblank that the frame can make, and works back from it to the start and the hold.
func (s *presentationStrategy) plan(now time.Duration) (p plan) {
	v, lead := s.display.VBlanks(), s.deadline.lead
	if v.Variable {
		lead = s.display.Delay()
	}
	gpuIdle, previous := s.forecast(now, v, lead)
	hold, half := s.Aim && s.worthHolding(v), v.Spacing()/2

	earliest := v.Next(max(s.ready(now, gpuIdle, v, hold)+lead, previous+v.Period-half))
	p.target, p.capTime = s.applyCap(earliest, v)
	p.delta = p.target - s.previous.target
	if s.newStrategy {
		p.delta = p.target - previous
	}

	due := p.target - lead // when the compositor needs the frame
	p.start = due - s.headStart(v.Period)
	if s.slow(s.costs.cpu.maximum, s.costs.gpu.maximum, v) { // A slow game has no time to sleep: that would delay its next frame.
		p.start = min(p.start, due-s.costs.total.maximum-v.Spacing())
	}
	switch {
	case p.target <= previous+v.Period+half && !s.mailbox:
		// No hold is needed: the frame queues behind the previous one, so it cannot be presented early.
	case hold && v.Variable:
		p.swapAfter = due
	case hold:
		p.swapAfter = due - v.Period + v.Period/guardShare
	}
	return p
}

// forecast returns when the last frame in flight will be rendered, and presented.
func (s *presentationStrategy) forecast(now time.Duration, v refresh.VBlanks, lead time.Duration) (rendered, presented time.Duration) {
	rendered, presented = s.inFlight.rendered, v.Last
	for i := range s.inFlight.len() {
		f := s.inFlight.at(i)
		ready := f.ready()
		if f.id > s.inFlight.renderedID {
			rendered = max(max(rendered, f.submitted)+f.expectedGPU, now)
			ready = max(ready, rendered)
		}
		if !s.inFlight.queued(f) {
			continue
		}
		if f.synced {
			presented += v.Period
		}
		presented = max(presented, v.Next(ready+lead))
	}
	return rendered, presented
}

// worthHolding reports whether holding early frames gains more than it costs. Holding removes the judder
// of uneven costs. But it loses frame rate, as the CPU cannot begin the next frame while the GPU renders this one.
func (s *presentationStrategy) worthHolding(v refresh.VBlanks) bool {
	c := &s.costs
	overlapped := max(c.cpu.typical, c.gpu.typical, v.Period, s.Cap) // the frame interval without holding
	lost := c.total.typical - v.Spacing()/2 - overlapped             // On a grid, a hold ends half a period early on average.
	// Without a hold, intervals would spread as the costs do, but only by what a frame takes beyond the usual interval.
	judder := min(c.total.maximum-c.total.typical, max(c.cpu.maximum, c.gpu.maximum)-overlapped)
	return s.swapBlocks || lost <= max(judder, 0)
}

// ready predicts when the frame will be rendered. A held frame can be late but never early, so its prediction is cautious.
func (s *presentationStrategy) ready(now, gpuIdle time.Duration, v refresh.VBlanks, hold bool) time.Duration {
	c := &s.costs
	slowest := max(now+c.total.maximum, gpuIdle+c.gpu.maximum)
	switch {
	case !hold: // Without a hold, an early frame judders as much as a late one.
		return max(now+c.total.typical, gpuIdle+c.gpu.typical)
	case s.swapBlocks && !v.Variable: // A later vblank costs a whole period, which pays only once an eighth of frames would miss.
		return now + c.total.p87
	case s.slow(c.cpu.typical, c.gpu.typical, v): // A slow game skips vblanks anyway, so skip one that it might only just make.
		return slowest + v.Spacing()/guardShare
	default:
		return slowest
	}
}

// slow reports whether a frame with these costs is too slow for the refresh rate, or for the cap if that is lower.
// It is false where swaps block, as the CPU and GPU then never work on two frames at once.
func (s *presentationStrategy) slow(cpu, gpu time.Duration, v refresh.VBlanks) bool {
	shortest := max((s.Cap + s.Cap/capSlack).Truncate(v.Spacing()), v.Period)
	return max(cpu, gpu) > shortest && !s.swapBlocks
}

// observe learns how the desktop behaves from a frame that was presented interval after the previous one.
func (s *presentationStrategy) observe(f *frame, interval time.Duration) {
	v := s.display.VBlanks()
	if f.presented-f.swapped > 2*tolerance { // A frame that is presented at once shows nothing about blocking.
		s.swapBlocks = f.returned >= f.presented-tolerance
	}
	if f.id > s.lastID+1 && f.presented < f.target-v.Period/2 { // The frame replaced a discarded one, and so came early.
		s.mailbox = true
	}
	if !v.Variable {
		skipped := refresh.Periods(interval, v.Period) > 1
		if s.deadline.observe(f.presented-f.ready(), v.Period, skipped) {
			s.costs.addOverrun(s.costs.margin(s.Mode)) // The stall used up the whole margin, so widen it.
		}
	}
	s.lastID = f.id
}
