package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// patience is how long after its swap, beyond a full queue, a frame's feedback is still expected.
const patience = 200 * time.Millisecond

// Rendered says when the GPU finished a frame, and how long drawing it waited for a buffer.
func (p *Pacer) Rendered(id uint64, at, waited, now time.Duration) {
	f := p.inFlight.find(id)
	if f == nil {
		return
	}
	f.rendered = min(max(at, f.submitted), now)
	waited = min(max(waited, 0), f.submitted-f.started)
	p.drawBlocks[f.number%2] = block{length: waited, ended: f.started + waited, before: f.number, inDraw: true}

	cpu, gpu := f.submitted-f.started-waited, max(f.rendered-max(f.submitted, p.inFlight.rendered), 0)
	p.inFlight.rendered, p.inFlight.renderedID = f.rendered, id
	if p.costs.sampled >= minSamples { // The first frames load things, and nothing predicts them.
		p.costs.addOverrun(cpu + gpu - f.allowed)
	}
	p.costs.add(f.started, cpu, gpu)
}

// Presented says when a frame reached the screen. The period and the vblank count are 0 if the desktop gives none.
func (p *Pacer) Presented(id uint64, at, period time.Duration, vblank uint64, now time.Duration) {
	f := p.inFlight.find(id)
	if f == nil {
		return
	}
	p.inFlight.answered = now
	// Some desktops answer as soon as they know which vblank it will be.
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

// Lost says that a frame will have no presentation time: it was Discarded, or its fate is Unknown.
func (p *Pacer) Lost(id uint64, fate Fate) {
	if f := p.inFlight.find(id); f != nil {
		f.fate = fate
	}
}

// Awaiting reports whether presentation times are coming, and some have yet to.
func (p *Pacer) Awaiting() bool { return p.presentations.Measured() && p.inFlight.len() > 0 }

// Outcome is what became of a frame.
type Outcome struct {
	Frame           int64
	Fate            Fate
	Started, Target time.Duration
	At              time.Duration // when it was presented or, if that is unknown, an estimate
}

// Outcome returns that of the oldest frame in flight, if it is known or no longer worth waiting
// for. Each frame has one. After the last frame, pass final to get all that are left.
func (p *Pacer) Outcome(now time.Duration, final bool) (Outcome, bool) {
	if p.inFlight.len() == 0 {
		return Outcome{}, false
	}
	f, limit := p.inFlight.at(0), patience+maxQueue*p.period()
	overdue := now-f.returned >= limit
	open := p.inFlight.queued(f) || f.id > p.inFlight.renderedID
	if open && !overdue && !final && p.inFlight.len() < maxInFlight {
		return Outcome{}, false
	}
	p.inFlight.removed++
	if f.started-p.inFlight.answered > limit {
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
