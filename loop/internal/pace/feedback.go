package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// feedbackTimeout is how long to wait for a frame's feedback, on top of the time that a full swap queue takes.
const feedbackTimeout = 200 * time.Millisecond

// Rendered records when the GPU finished a frame, and how long drawing it waited for a buffer.
func (p *Pacer) Rendered(id uint64, at, waited, now time.Duration) {
	f := p.inFlight.find(id)
	if f == nil {
		return
	}
	f.rendered = min(max(at, f.submitted), now)
	waited = min(max(waited, 0), f.submitted-f.started)
	p.drawWaits[f.number%2] = displayWait{length: waited, ended: f.started + waited, nextFrame: f.number, inDraw: true}

	cpu, gpu := f.submitted-f.started-waited, max(f.rendered-max(f.submitted, p.inFlight.rendered), 0)
	p.inFlight.rendered, p.inFlight.renderedID = f.rendered, id
	if p.costs.sampled >= minSamples { // The first frames load things, and nothing predicts them.
		p.costs.addOverrun(cpu + gpu - f.budget)
	}
	p.costs.add(f.started, cpu, gpu)
}

// Presented records a frame's presentation time. The period and the vblank count are 0 if the desktop gives none.
func (p *Pacer) Presented(id uint64, at, period time.Duration, vblank uint64, now time.Duration) {
	f := p.inFlight.find(id)
	if f == nil {
		return
	}
	p.inFlight.feedbackAt = now
	// A time may be up to a period in the future: some desktops report as soon as they know which vblank it will be.
	if at < f.started || at > now+max(period, defaultPeriod) || period < 0 {
		p.presentations.Reject()
	} else {
		previous := p.presentations.VBlanks().Last
		f.presented, f.vblank, p.inFlight.presentedID = at, vblank, id
		if p.presentations.Observe(f.ready(), at, period, p.period()) {
			p.selector.presented(f, at-previous)
		}
	}
	f.fate = Unknown
	if p.presentations.Measured() {
		f.fate = Presented
	}
	p.selector.update()
}

// Lost records that a frame will have no presentation time: it was Discarded, or its fate is Unknown.
func (p *Pacer) Lost(id uint64, fate Fate) {
	if f := p.inFlight.find(id); f != nil {
		f.fate = fate
	}
}

// Awaiting reports whether the desktop gives presentation times, and some frames are still in flight.
func (p *Pacer) Awaiting() bool { return p.presentations.Measured() && p.inFlight.len() > 0 }

// Outcome is what became of a frame.
type Outcome struct {
	Frame           int64
	Fate            Fate
	Started, Target time.Duration
	At              time.Duration // when it was presented or, if that is unknown, an estimate
}

// Outcome returns the outcome of the oldest frame in flight, once it is known or has timed out.
// Each frame has exactly one. After the last frame, pass final to get all that are left.
func (p *Pacer) Outcome(now time.Duration, final bool) (Outcome, bool) {
	if p.inFlight.len() == 0 {
		return Outcome{}, false
	}
	f, limit := p.inFlight.at(0), feedbackTimeout+maxQueue*p.period()
	overdue := now-f.returned >= limit
	unresolved := p.inFlight.queued(f) || f.id > p.inFlight.renderedID
	if unresolved && !overdue && !final && p.inFlight.len() < maxInFlight {
		return Outcome{}, false
	}
	p.inFlight.removed++
	if f.started-p.inFlight.feedbackAt > limit {
		p.presentations = refresh.Presentations{} // The feedback has stopped.
		p.selector.update()
	}

	o := Outcome{Frame: f.number, Fate: f.fate, Started: f.started, Target: f.target, At: f.presented}
	if f.fate == pending || f.fate == Unknown {
		o.Fate, o.At = Unknown, f.returned
	}
	if f.fate != Discarded {
		p.count(f, o)
	}
	return o, true
}
