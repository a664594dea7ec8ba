package report

import (
	"slices"
	"time"

	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/loop"
)

// Finish works out every figure from the takes.
func (r *Report) Finish(partial bool) {
	r.Partial, r.HashesSame = partial, len(r.Monitors) > 0
	for i := range r.Monitors {
		m := &r.Monitors[i]
		r.HashesSame = r.HashesSame && m.Hash == r.Monitors[0].Hash
		m.readProbe()
		m.compute(i)
		m.spread(i)
		m.Warnings = r.warnings(m)
		m.Smooth, m.Verdict = m.judge()
	}
	r.rank()
}

func (m *Monitor) readProbe() {
	m.VariableRefresh, m.DeadlineMs = nil, figures.Unknown()
	if m.Probe == nil {
		return
	}
	m.DeadlineMs = figures.Figure(framelog.Milliseconds(m.Probe.Deadline))
	if m.Probe.MaxHz > 0 {
		m.VariableRefresh = &Range{figures.Figure(m.Probe.MinHz), figures.Figure(m.Probe.MaxHz)}
	}
}

func (m *Monitor) takes(wanted func(*Take) bool) []*Take {
	return slices.DeleteFunc(slices.Clone(m.Takes), func(t *Take) bool { return !wanted(t) })
}

func isRun(t *Take) bool { return !t.ForLatency }

func (m *Monitor) runTakes(interpolation string) []*Take {
	return m.takes(func(t *Take) bool { return isRun(t) && t.Interpolation == interpolation })
}

func (m *Monitor) compute(index int) {
	runs := m.takes(isRun)
	m.grid = m.gridOf(runs)
	m.MeasuredHz, m.VSync, m.ShowTimes = figures.Figure(1000/m.grid.period), m.grid.vsync, loop.Estimated.String()
	if m.grid.measured {
		m.ShowTimes = loop.Measured.String()
	}

	m.Runs = nil
	for _, t := range runs {
		if t.Round == runs[0].Round {
			m.Runs = append(m.Runs, m.run(index, m.runTakes(t.Interpolation)))
		}
	}
	m.Missed, m.Freezes, m.MissedBy, m.LatencyMs = 0, 0, map[string]int{}, map[string]figures.Figure{}
	for _, t := range m.Takes {
		missed := m.grid.missed(t)
		m.Missed, m.Freezes = m.Missed+missed, m.Freezes+m.grid.freezes(t)
		m.MissedBy[t.Pacing.String()] += missed
		if t.ForLatency {
			m.LatencyMs[t.Pacing.String()] = m.latency(t.Pacing)
		}
	}
	m.BlurPx, m.UncappedFPS = m.blur(), m.frameRate(loop.Uncapped)
}

// frameRate is the mean under a pacing, if that was measured.
func (m *Monitor) frameRate(pacing loop.Pacing) figures.Figure {
	var frames int
	var total time.Duration
	for _, t := range m.takes(func(t *Take) bool { return t.Pacing == pacing }) {
		for _, row := range t.Rows {
			frames, total = frames+1, total+row.Interval
		}
	}
	return 1000 / each(total, frames)
}

// vsyncMisses returns the count that the verdict and the page give, and of how many frames. Other pacings miss vblanks by their nature.
func (m *Monitor) vsyncMisses() (missed, frames int) {
	for _, t := range m.takes(func(t *Take) bool { return t.Pacing == loop.VSync }) {
		frames += len(t.Rows)
	}
	return m.MissedBy[loop.VSync.String()], frames
}

func (m *Monitor) latency(pacing loop.Pacing) figures.Figure {
	var total Take
	for _, t := range m.takes(func(t *Take) bool { return t.ForLatency && t.Pacing == pacing }) {
		total.Latency, total.LatencyFrames = total.Latency+t.Latency, total.LatencyFrames+t.LatencyFrames
	}
	return each(total.Latency, total.LatencyFrames)
}

// blur is how far an eye that follows an object moves while one frame is held.
func (m *Monitor) blur() figures.Figure {
	if !m.VSync {
		return figures.Unknown()
	}
	return blurSpeed / m.MeasuredHz / (1 - m.MissedPercent()/100)
}

// MissedPercent is the share of the runs' vblanks that had no new frame.
func (m *Monitor) MissedPercent() figures.Figure {
	var missed, frames int
	for i := range m.Runs {
		missed, frames = missed+m.Runs[i].Missed, frames+m.Runs[i].Frames
	}
	return 100 * figures.Figure(missed) / figures.Figure(missed+frames)
}

// InterpolatedRuns returns the runs that are judged. With interpolation off, judder is meant to be there.
func (m *Monitor) InterpolatedRuns() []*Run {
	runs := []*Run{&m.Runs[0]}
	for i := 1; i < len(m.Runs); i++ {
		if m.Runs[i].Interpolation != "off" {
			runs = append(runs, &m.Runs[i])
		}
	}
	return runs
}

// WorstRun returns the interpolated run with the most animation error.
func (m *Monitor) WorstRun() *Run {
	worst := &m.Runs[0]
	for _, run := range m.InterpolatedRuns() {
		if run.Error.Mean > worst.Error.Mean {
			worst = run
		}
	}
	return worst
}

// Error is the mean animation error of the worst run.
func (m *Monitor) Error() figures.Figure { return m.WorstRun().Error.Mean }

func each(total time.Duration, count int) figures.Figure {
	return figures.Figure(framelog.Milliseconds(total) / float64(count))
}

// run pools the repeats of one interpolation.
func (m *Monitor) run(index int, takes []*Take) Run {
	r := Run{Interpolation: takes[0].Interpolation, Log: logName(index, m, takes[0]), Steps: map[int]int{}}
	var tally figures.Tally
	var total Take
	for _, t := range takes {
		for i, frame := range m.grid.frames(t) {
			tally.Add(&frame)
			r.Steps[t.Rows[i].Steps]++
		}
		r.Logs, r.Missed, r.GCPauses = append(r.Logs, logName(index, m, t)), r.Missed+m.grid.missed(t), r.GCPauses+t.GCPauses
		total.Update, total.Draw, total.GCTime = total.Update+t.Update, total.Draw+t.Draw, total.GCTime+t.GCTime
		total.GPU, total.GPUFrames = total.GPU+t.GPU, total.GPUFrames+t.GPUFrames
	}
	r.Summary, r.Spread = tally.Summary(), figures.SpreadsOf(figures.Readings, tally.Parts())
	pixels := figures.Figure(takes[0].PixelsPerSecond / 1000)
	r.ErrorPixels = figures.Error{Mean: r.Error.Mean * pixels, P99: r.Error.P99 * pixels}
	r.UpdateMs, r.DrawMs, r.GPUMs, r.GCMs = each(total.Update, r.Frames), each(total.Draw, r.Frames), each(total.GPU, total.GPUFrames), each(total.GCTime, 1)
	if m.Simulated {
		r.UpdateMs, r.DrawMs = figures.Unknown(), figures.Unknown() // Nothing costs time there.
	}
	return r
}

// spread works each repeat out alone, and notes how the figures vary.
func (m *Monitor) spread(index int) {
	var repeats []Monitor
	for round := range m.Takes[len(m.Takes)-1].Round + 1 {
		repeat := *m
		repeat.Takes = m.takes(func(t *Take) bool { return t.Round == round })
		repeat.compute(index)
		if len(repeat.Runs) == len(m.Runs) {
			repeats = append(repeats, repeat)
		}
	}
	m.Spread = figures.SpreadsOf(MonitorReadings, repeats)
	for i := 0; i < len(m.Runs) && len(repeats) > 1; i++ {
		var runs []Run
		for _, repeat := range repeats {
			runs = append(runs, repeat.Runs[i])
		}
		m.Runs[i].Spread = figures.SpreadsOf(RunReadings, runs)
	}
}
