package refresh

import (
	"cmp"
	"math"
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
)

const (
	// A presentation time within 1/toleranceShare of a period from a vblank counts as on the grid.
	// Headless GNOME jitters by a twentieth of a period; Weston on X11 is out by a fifth.
	toleranceShare = 8
	// noiseShare is the part of the period by which an interval must differ from the panel's shortest, to be told from it.
	noiseShare = 64
	// phaseMemory is how many presentation times the phase averages.
	phaseMemory = 8
	// Confidence rises by one for each plausible presentation time, and falls by two for each implausible one.
	fullConfidence, misfitPenalty = 8, 2
	// shortestPeriod is the refresh period of a 1,000 Hz monitor.
	shortestPeriod = time.Millisecond
	// delayFrames is how many frames the delay under VRR is the median of.
	delayFrames = 9
)

// Presentations tracks presentation times, and predicts vblanks from them. Desktops misreport VRR, so
// it goes by what happens: a fixed refresh rate keeps a frame waiting for a vblank, while VRR presents
// it after a constant delay. The zero value has seen no frame.
type Presentations struct {
	confidence int           // from -fullConfidence to fullConfidence
	nominal    time.Duration // the period that the desktop gives; 0 before the first frame
	claimsVRR  bool

	vblanks         VBlanks
	presented       time.Duration // the latest presentation time, unfiltered
	outlier         bool          // that time was off the grid, and was ignored
	period, periods float64       // the running mean, and how many periods are in it
	delays          recent.Durations
}

// Observe records when a frame was ready, and when it was presented. claimed is the refresh period that came with the
// feedback, where 0 claims VRR, and reported is the monitor's. Observe reports whether the time is plausible.
func (p *Presentations) Observe(ready, presented, claimed, reported time.Duration) bool {
	v, nominal := &p.vblanks, cmp.Or(claimed, reported)
	newMode := (nominal-p.nominal).Abs() > nominal/1000 || (claimed == 0) != p.claimsVRR // The first frame also counts as one.
	if newMode {
		*p = Presentations{confidence: p.confidence, nominal: nominal, claimsVRR: claimed == 0, period: float64(nominal), periods: lockAfter}
		p.presented, *v = presented, VBlanks{Last: presented, Period: nominal, Variable: p.claimsVRR}
		return false
	}
	interval, waited, tolerance := presented-p.presented, presented-ready, v.Period/toleranceShare
	noise := v.Period / noiseShare
	periods := Periods(presented-v.Last, v.Period)
	offset := presented - v.Last - periods*v.Period
	onGrid, tooSoon := offset.Abs() <= tolerance, interval < v.Period-tolerance
	p.presented, v.Last = presented, presented

	if interval > v.Period+noise && (!onGrid || v.Variable && periods == 1) {
		p.delays.Add(waited) // The frame waited for neither a vblank nor the panel's shortest period.
	}
	p.outlier = !onGrid && !v.Variable && !p.outlier
	// The first case that applies wins. The first three deal with doubtful times, the next two with a display
	// that is taken to be fixed, and the last two take one with VRR back to fixed.
	switch {
	case p.outlier: // A single time off the grid may be an outlier.
		v.Last -= offset
		return false
	case tooSoon && p.claimsVRR && interval >= shortestPeriod: // The reported period can be another monitor's.
		v.Period, p.period = interval, float64(interval)
	case !onGrid && (tooSoon || min(interval, waited) > v.Period+tolerance): // No display would do that.
		p.confidence = max(p.confidence-misfitPenalty, -fullConfidence)
		return false
	case !onGrid: // A second time in a row is off the grid, and plausible.
		v.Variable = true
	case !v.Variable: // The time is on the grid, so it refines the phase and the period.
		v.Last += offset/phaseMemory - offset
		p.periods = min(p.periods+float64(periods), fitMemory)
		p.period += float64(offset) / phaseMemory / p.periods
		v.Period = time.Duration(math.Round(p.period))
	case periods > 1 && (waited-p.Delay()).Abs() > tolerance:
		v.Variable = false // A cap can put the frames of VRR on a grid too, but they do not wait for it.
	case interval < v.Period-noise && !p.claimsVRR:
		v.Variable = false // No panel is faster than its mode, so these are noisy times on a fixed grid.
	}
	p.confidence = min(p.confidence+1, fullConfidence)
	return true
}

// Reject records a presentation time that cannot be true, such as one in the future.
func (p *Presentations) Reject() { p.confidence = -fullConfidence }

// Measured reports whether there are presentation times, and most are plausible.
func (p *Presentations) Measured() bool { return p.nominal > 0 && p.confidence > -fullConfidence/2 }

// Reliable reports whether the times have been plausible for long enough to predict the next.
func (p *Presentations) Reliable() bool { return p.confidence == fullConfidence }

// Doubtful reports whether too many times have been implausible to go on predicting.
// Confidence can also lie between Doubtful and Reliable, which gives a caller hysteresis.
func (p *Presentations) Doubtful() bool { return p.confidence <= 0 }

// VBlanks returns when the display can present, from the latest presentation on.
func (p *Presentations) VBlanks() VBlanks { return p.vblanks }

// Delay is how long a display with VRR takes to present a frame.
func (p *Presentations) Delay() time.Duration { return p.delays.Median(delayFrames) }
