package report

import (
	"math"
	"slices"
	"time"

	"github.com/evenstep/evenstep/internal/bench/probe"
	"github.com/evenstep/evenstep/internal/capture"
	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/loop"
)

const (
	// lookAhead is within how many frames a swap that returns late must be made up for, to be no miss.
	// A take's last few have too few after them to tell.
	lookAhead, undecided = 8, 3
	// A freeze is a frame of over leastFreeze ms, and over freezePeriods refresh periods.
	leastFreeze, freezePeriods = figures.LeastFreeze, 3
)

// Take is one stretch of frames: a run in one interpolation mode, or a measurement of latency under one pacing.
type Take struct {
	Round         int // from 0
	Interpolation string
	Pacing        loop.Pacing
	ForLatency    bool

	Rows    []framelog.Row
	VSync   bool
	Refresh float64 // what the desktop says with its presentation times, or 0

	Update, Draw, GPU, Latency time.Duration // totals
	GPUFrames, LatencyFrames   int
	GCPauses                   int64
	GCTime, Dropped            time.Duration
	PixelsPerSecond            float64
}

// grid is what is known of a display's vblanks.
type grid struct {
	period   float64 // in ms; under VRR, the shortest
	longest  float64 // under VRR, the ms after which the panel repeats a frame; 0 on a fixed grid
	measured bool    // the rows have presentation times
	vsync    bool    // swaps waited for the vblank
}

func (g grid) variable() bool { return g.longest > 0 }

// gridOf goes by the probe where that found VRR, as the runs then show only the computer's rate.
func (m *Monitor) gridOf(runs []*Take) grid {
	g := fitGrid(runs)
	switch {
	case !g.measured:
	case m.VariableRefresh != nil:
		g.period, g.longest = 1000/float64(m.VariableRefresh.MaxHz), 1000/float64(m.VariableRefresh.MinHz)
	case m.Probe == nil && m.ReportedHz > 0 && !liesOn(runs, g.period) && !liesOn(runs, 1000/m.ReportedHz):
		// It was stopped before the probe, so no repeat can be told from a slow frame.
		g.period, g.longest = 1000/m.ReportedHz, math.Inf(1)
	}
	return g
}

// liesOn reports whether the runs' presentation times lie on a grid of some ms.
func liesOn(runs []*Take, period float64) bool {
	var intervals []time.Duration
	for _, t := range runs {
		for _, row := range t.Rows {
			if row.DisplayChange > 0 {
				intervals = append(intervals, row.DisplayChange)
			}
		}
	}
	return probe.OnGrid(intervals, time.Duration(period*float64(time.Millisecond)))
}

// fitGrid fits a fixed period to some runs.
func fitGrid(runs []*Take) grid {
	g := grid{vsync: true}
	var rows, told int
	for _, t := range runs {
		g.vsync, rows = g.vsync && t.VSync, rows+len(t.Rows)
		for _, row := range t.Rows {
			if row.DisplayChange > 0 || row.Discarded {
				told++
			}
		}
	}
	const nearlyAll = 0.9
	g.measured = float64(told) > nearlyAll*float64(rows)

	var gaps []float64
	for _, t := range runs {
		gaps = append(gaps, g.gaps(t)...)
	}
	g.period = nearMedian(gaps)
	if g.measured && runs[0].Refresh > 0 {
		g.period = 1000 / runs[0].Refresh
	}
	// That is good enough to count vblanks by, and the time that they all took gives a better one.
	var total, refreshes float64
	for _, t := range runs {
		gaps := g.gaps(t)
		for i, missed := range g.misses(t) {
			total, refreshes = total+gaps[i], refreshes+float64(1+missed)
		}
	}
	if refreshes > 0 {
		g.period = total / refreshes
	}
	return g
}

// nearMedian is the mean of the values within a quarter of their median, which leaves out missed vblanks.
func nearMedian(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	slices.Sort(values)
	median, total, count := values[len(values)/2], 0.0, 0.0
	for _, v := range values {
		if math.Abs(v-median) <= median/4 {
			total, count = total+v, count+1
		}
	}
	return total / count
}

// gaps returns the times between frames: on the screen if those are known, or else between swaps.
func (g grid) gaps(t *Take) (ms []float64) {
	for _, row := range t.Rows {
		if !g.measured {
			ms = append(ms, framelog.Milliseconds(row.Interval))
		} else if row.DisplayChange > 0 {
			ms = append(ms, framelog.Milliseconds(row.DisplayChange))
		}
	}
	return ms
}

// misses returns how many vblanks had no new frame in each gap, as far as that can be told.
func (g grid) misses(t *Take) (missed []int) {
	gaps := g.gaps(t)
	if g.measured {
		for _, gap := range gaps {
			missed = append(missed, g.repeatsIn(gap))
		}
		return missed
	}
	if !g.vsync || t.Pacing == loop.Timer || t.Pacing == loop.Uncapped {
		return nil
	}
	// A swap returns some time after its vblank, and never before. So only the lateness that
	// the next few returns all share is a miss.
	late := make([]float64, len(gaps)+1)
	for i, gap := range gaps {
		late[i+1] = late[i] + gap - g.period
	}
	lasting := func(i int) float64 { return slices.Min(late[i:min(i+1+lookAhead, len(late))]) }
	for i := 0; i+undecided < len(gaps); i++ {
		missed = append(missed, max(0, int(math.Round((lasting(i+1)-lasting(i))/g.period))))
	}
	return missed
}

// repeatsIn returns how often the display showed a frame again, within a measured gap.
func (g grid) repeatsIn(gap float64) int {
	if g.variable() { // Each repeat starts after the longest wait, and takes a period.
		return max(0, int((gap-g.period/2)/g.longest))
	}
	return max(0, int(math.Round(gap/g.period))-1)
}

func (g grid) missed(t *Take) (total int) {
	for _, missed := range g.misses(t) {
		total += missed
	}
	return total
}

// freezes counts the times that the game stood still, for the player or by its own clock.
func (g grid) freezes(t *Take) int {
	var started, shown int
	long := max(leastFreeze, freezePeriods*g.period)
	for _, row := range t.Rows {
		if framelog.Milliseconds(row.Interval) > long {
			started++
		}
		if framelog.Milliseconds(row.DisplayChange) > long {
			shown++
		}
	}
	if t.Dropped > 0 {
		started = max(started, 1)
	}
	return max(started, shown)
}

// frames returns a take's rows as any capture's, timed on the screen if they can be.
// The first has no error, as the one before it was interpolated another way.
func (g grid) frames(t *Take) []capture.Frame {
	frames, missed, follows := make([]capture.Frame, len(t.Rows)), g.misses(t), false
	for i, row := range t.Rows {
		f := capture.Unknown()
		if !g.measured {
			f.Interval = framelog.Milliseconds(row.Interval)
		}
		switch {
		case g.measured && row.Discarded:
			f.Dropped = 1
		case g.measured && row.DisplayChange > 0:
			f.Shown = framelog.Milliseconds(row.DisplayChange)
			f.Interval = f.Shown
			if follows {
				f.Error = framelog.Milliseconds(row.AnimationError)
			}
			follows = true
		case !g.measured && i > 1:
			// This row's interval ended as the swap of the one before returned.
			stayed := f.Interval
			if i < len(missed) {
				stayed = float64(1+missed[i]) * g.period
			} else if g.vsync {
				stayed = math.NaN()
			}
			f.Estimate = framelog.Milliseconds(t.Rows[i-1].Animation-t.Rows[i-2].Animation) - stayed
		}
		frames[i] = f
	}
	return frames
}
