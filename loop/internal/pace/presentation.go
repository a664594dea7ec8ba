package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

const (
	// tolerance is how near two times may be and still be the same, as timestamps are noisy.
	tolerance = 500 * time.Microsecond
	// guardShare is how far, as a part of the period, a held frame keeps from the deadline before
	// its own. It is more than timestamps stray, so a display with VRR gives itself away.
	guardShare = 6
)

// presentationStrategy plans from presentation feedback. Each plan is made afresh from the
// latest presentation time, so a late frame leaves no debt.
type presentationStrategy struct {
	*facts
	display  *refresh.Presentations
	inFlight *inFlight

	deadline   deadline
	swapBlocks bool   // a swap waits for its own frame, so the CPU cannot work beside the GPU
	mailbox    bool   // a newer frame replaces a waiting one, and does not queue behind it
	lastID     uint64 // of the frame that was presented last
}

func (s *presentationStrategy) plan(now time.Duration) (p plan) {
	v, deadline := s.display.VBlanks(), s.deadline.lead
	if v.Variable {
		deadline = s.display.Delay()
	}
	gpuIdle, previous := s.forecast(now, v, deadline)
	hold, half := s.Aim && s.worthHolding(v), v.Window()/2

	earliest := v.Next(max(s.ready(now, gpuIdle, v, hold)+deadline, previous+v.Period-half))
	p.target, p.beat = s.applyCap(earliest, v)
	p.step = p.target - s.previous.target
	if s.newStrategy {
		p.step = p.target - previous
	}

	due := p.target - deadline
	p.start = due - s.headStart(v.Period)
	if s.slow(s.costs.cpu.highest, s.costs.gpu.highest, v) { // A slow game's sleep would come out of its next frame.
		p.start = min(p.start, due-s.costs.total.highest-v.Window())
	}
	switch {
	case p.target <= previous+v.Period+half && !s.mailbox:
		// It cannot be early, as the frame before it is in the way.
	case hold && v.Variable:
		p.release = due
	case hold:
		p.release = due - v.Period + v.Period/guardShare
	}
	return p
}

// forecast returns when the last frame in flight will be rendered, and presented.
func (s *presentationStrategy) forecast(now time.Duration, v refresh.VBlanks, deadline time.Duration) (rendered, presented time.Duration) {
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
		presented = max(presented, v.Next(ready+deadline))
	}
	return rendered, presented
}

// worthHolding weighs two ways to run. Holding each early frame removes the judder of uneven
// costs. But then the CPU cannot begin the next frame while the GPU is still on this one.
func (s *presentationStrategy) worthHolding(v refresh.VBlanks) bool {
	c := &s.costs
	overlapped := max(c.cpu.typical, c.gpu.typical, v.Period, s.Cap)
	lost := c.total.typical - v.Window()/2 - overlapped // On a grid, a hold ends half a period early on average.
	judder := min(c.total.highest-c.total.typical, max(c.cpu.highest, c.gpu.highest)-overlapped)
	return s.swapBlocks || lost <= max(judder, 0)
}

// ready returns when to count on the frame's being rendered.
func (s *presentationStrategy) ready(now, gpuIdle time.Duration, v refresh.VBlanks, hold bool) time.Duration {
	c := &s.costs
	slowest := max(now+c.total.highest, gpuIdle+c.gpu.highest)
	switch {
	case !hold: // It is as wrong early as late.
		return max(now+c.total.typical, gpuIdle+c.gpu.typical)
	case s.swapBlocks && !v.Variable: // A later vblank costs a whole period, which pays only once an eighth of frames would miss.
		return now + c.total.most
	case s.slow(c.cpu.typical, c.gpu.typical, v): // It skips vblanks anyway, so it skips one that it might only just make.
		return slowest + v.Window()/guardShare
	default:
		return slowest
	}
}

// slow reports whether a frame of some cost takes longer than the shortest time between two.
func (s *presentationStrategy) slow(cpu, gpu time.Duration, v refresh.VBlanks) bool {
	shortest := max((s.Cap + s.Cap/capSlack).Truncate(v.Window()), v.Period)
	return max(cpu, gpu) > shortest && !s.swapBlocks
}

// observe takes in a frame that was presented some interval after the one before.
func (s *presentationStrategy) observe(f *frame, interval time.Duration) {
	v := s.display.VBlanks()
	if f.presented-f.swapped > 2*tolerance { // A frame that is presented at once cannot tell.
		s.swapBlocks = f.returned >= f.presented-tolerance
	}
	if f.id > s.lastID+1 && f.presented < f.target-v.Period/2 { // It took a discarded frame's place.
		s.mailbox = true
	}
	if !v.Variable {
		skipped := refresh.Periods(interval, v.Period) > 1
		if s.deadline.observe(f.presented-f.ready(), v.Period, skipped) {
			s.costs.addOverrun(s.costs.margin(s.Mode)) // The stall used all of it up.
		}
	}
	s.lastID = f.id
}
