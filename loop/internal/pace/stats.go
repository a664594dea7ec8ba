package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// statsFrames is how many frames the latency and the frame interval are the medians of.
const statsFrames = 15

type stats struct {
	missed    int64
	presented time.Duration // the latest frame's presentation time
	vblank    uint64        // the desktop's vblank counter at that time
	behind    time.Duration // how far estimated presentation times have fallen behind a rate of one frame a vblank

	latencies, intervals, presentedIntervals recent.Durations
}

// count records the latency of a frame that was presented, and counts the vblanks before it that had no new frame.
func (p *Pacer) count(f *frame, o Outcome) {
	s, v := &p.stats, p.presentations.VBlanks()
	interval, period := o.At-s.presented, cmp.Or(p.selector.measured, p.period())
	if o.Fate == Presented {
		period = cmp.Or(v.Period, period)
	}
	switch {
	case f.resumed || interval > p.MaxCatchUp:
		s.behind = 0
	case o.Fate == Unknown:
		// A swap that returns late is followed by one that returns early, unless a vblank
		// was really missed. So only a lag that outlasts the next frame is counted.
		behind := max(s.behind+interval-period, 0)
		missed := (min(s.behind, behind) + period/4) / period
		s.missed, s.behind = s.missed+int64(missed), behind-missed*period
	case !v.Variable:
		s.missed += int64(refresh.Periods(interval, period) - 1)
	case s.vblank > 0 && f.vblank > s.vblank:
		// Under VRR, a miss is the panel repeating a frame, and only the desktop's vblank counter shows that.
		s.missed += int64(min(f.vblank-s.vblank, uint64(refresh.Periods(interval, period))) - 1)
	}
	s.presented, s.vblank = o.At, f.vblank
	s.latencies.Add(o.At - o.Started)
	s.presentedIntervals.Add(interval)
}

// Status is what a pacer knows of the display.
type Status struct {
	Period         time.Duration // between vblanks if PeriodMeasured, and otherwise between the starts of frames
	PeriodMeasured bool
	Measured       bool // presentation times come from feedback, and are not estimated
	VSync          VSyncState
	Missed         int64
	Latency        time.Duration
}

// Status returns what is known so far.
func (p *Pacer) Status() Status {
	s := Status{
		Period: p.selector.measured, Measured: p.presentations.Measured(), VSync: p.VSync(),
		Missed: p.stats.missed, Latency: p.stats.latencies.Median(statsFrames),
	}
	v := p.presentations.VBlanks()
	if s.Measured && v.Variable {
		s.Period = p.stats.presentedIntervals.Median(statsFrames)
	} else if s.Measured {
		s.Period = v.Period
	}
	s.PeriodMeasured = s.Period > 0
	s.Period = cmp.Or(s.Period, p.stats.intervals.Median(statsFrames))
	return s
}
