package refresh

import (
	"cmp"
	"math"
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
)

const (
	// toleranceShare is how far from a vblank, as a part of the period, a presentation time is
	// still on it. Headless GNOME strays by a twentieth; Weston on X11 is out by a fifth.
	toleranceShare = 8
	// phaseMemory is how many presentation times the phase averages.
	phaseMemory = 8
	// Confidence rises by one for each time that makes sense, and falls by two for each that does not.
	fullConfidence, misfitPenalty = 8, 2
	// shortestPeriod is that of a 1,000 Hz monitor.
	shortestPeriod = time.Millisecond
	// delayFrames is how many frames the delay under VRR is the median of.
	delayFrames = 9
)

// Presentations follows the times at which frames were presented. Desktops misreport variable
// refresh, so it goes by what happens: a fixed refresh keeps a frame waiting for a vblank,
// and a variable one presents it after a constant delay. The zero value has heard of no frame.
type Presentations struct {
	confidence int           // from -fullConfidence to fullConfidence
	nominal    time.Duration // the period that the desktop gives; 0 before the first frame
	claimsVRR  bool

	vblanks         VBlanks
	presented       time.Duration // the latest time, as it was given
	strayed         bool          // it was off a fixed grid, which was kept
	period, periods float64       // the running mean, and how many periods are in it
	delays          recent.Durations
}

// Observe takes in when a frame was ready, when it was presented, the period that came with that
// time, which is 0 to claim VRR, and the monitor's period. It reports whether the time is believed.
func (p *Presentations) Observe(ready, presented, claimed, reported time.Duration) bool {
	v, nominal := &p.vblanks, cmp.Or(claimed, reported)
	if (nominal-p.nominal).Abs() > nominal/1000 || (claimed == 0) != p.claimsVRR { // It is the first frame, or another mode.
		*p = Presentations{confidence: p.confidence, nominal: nominal, claimsVRR: claimed == 0, period: float64(nominal), periods: lockAfter}
		p.presented, *v = presented, VBlanks{Last: presented, Period: nominal, Variable: p.claimsVRR}
		return false
	}
	interval, waited, tolerance := presented-p.presented, presented-ready, v.Period/toleranceShare
	periods := Periods(presented-v.Last, v.Period)
	offset := presented - v.Last - periods*v.Period
	onGrid, tooSoon := offset.Abs() <= tolerance, interval < v.Period-tolerance
	p.presented, v.Last = presented, presented

	if interval > v.Period+tolerance/8 && (!onGrid || v.Variable && periods == 1) {
		p.delays.Add(waited) // It waited for neither a vblank nor the panel.
	}
	p.strayed = !onGrid && !v.Variable && !p.strayed
	switch {
	case p.strayed: // One time off the grid may be a wrong one.
		v.Last -= offset
		return false
	case tooSoon && p.claimsVRR && interval >= shortestPeriod: // The reported period can be another monitor's.
		v.Period, p.period = interval, float64(interval)
	case !onGrid && (tooSoon || min(interval, waited) > v.Period+tolerance): // No display would do that.
		p.confidence = max(p.confidence-misfitPenalty, -fullConfidence)
		return false
	case !onGrid:
		v.Variable = true
	case !v.Variable:
		v.Last += offset/phaseMemory - offset
		p.periods = min(p.periods+float64(periods), fitMemory)
		p.period += float64(offset) / phaseMemory / p.periods
		v.Period = time.Duration(math.Round(p.period))
	case periods > 1 && (waited-p.Delay()).Abs() > tolerance:
		v.Variable = false // A cap can put the frames of VRR on a grid too, but they do not wait for it.
	case interval < v.Period-tolerance/8 && !p.claimsVRR:
		v.Variable = false // No panel is faster than its mode, so these are noisy times on a fixed grid.
	}
	p.confidence = min(p.confidence+1, fullConfidence)
	return true
}

// Reject takes in a presentation time that cannot be true, such as one in the future.
func (p *Presentations) Reject() { p.confidence = -fullConfidence }

// Measured reports whether there are presentation times, and they mostly make sense.
func (p *Presentations) Measured() bool { return p.nominal > 0 && p.confidence > -fullConfidence/2 }

// Reliable reports whether the times have made sense for long enough to predict the next.
func (p *Presentations) Reliable() bool { return p.confidence == fullConfidence }

// Doubtful reports whether too many have made no sense to go on predicting. Between the two, either will do.
func (p *Presentations) Doubtful() bool { return p.confidence <= 0 }

// VBlanks returns when the display can present, from the latest presentation on.
func (p *Presentations) VBlanks() VBlanks { return p.vblanks }

// Delay is how long a display with VRR takes to present a frame.
func (p *Presentations) Delay() time.Duration { return p.delays.Median(delayFrames) }
