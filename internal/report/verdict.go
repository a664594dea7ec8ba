package report

import (
	"fmt"
	"math"
	"regexp"
	"slices"
)

const (
	// A display is smooth if linear blending's mean error is within this share of a
	// refresh, and it misses no more than this share of them.
	smoothError, smoothMisses = 0.05, 0.01
	// stalled is a frame time, in ms, that means a hidden window rather than a slow one.
	stalled = 500
)

var softwareRenderer = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|software|basic render|gdi generic`)

// Finish works out every figure from the samples.
func (r *Report) Finish(partial bool) {
	r.Partial, r.HashesSame = partial, len(r.Monitors) > 0
	for i := range r.Monitors {
		m := &r.Monitors[i]
		r.HashesSame = r.HashesSame && m.Hash == r.Monitors[0].Hash
		periodMs := period(m.Runs)
		m.MeasuredHz, m.VSync, m.Warnings = math.Round(1e5/periodMs)/100, true, []string{}
		for j := range m.Runs {
			run := &m.Runs[j]
			run.compute(periodMs, m.Simulated)
			run.Log = logName(i, m, run)
			run.Warnings = r.warnings(m, run)
			m.VSync = m.VSync && run.Samples.VSync
			for _, warning := range run.Warnings {
				if !slices.Contains(m.Warnings, warning) {
					m.Warnings = append(m.Warnings, warning)
				}
			}
		}
		m.Smooth, m.Verdict = m.judge()
	}
}

func (r *Report) warnings(m *Monitor, run *Run) []string {
	warnings := []string{}
	if !run.Samples.VSync {
		warnings = append(warnings, "vsync did not hold")
	}
	if run.Samples.Dropped > 0 || !m.Simulated && run.FrameTime.Max > stalled {
		warnings = append(warnings, "the window was hidden or stalled")
	}
	if !m.Simulated && softwareRenderer.MatchString(r.System.GPU) {
		warnings = append(warnings, "software rendering")
	}
	return warnings
}

func (m *Monitor) judge() (smooth bool, verdict string) {
	linear := m.Runs[0]
	switch mean := linear.Error.Mean; {
	case !m.VSync:
		return false, "Cannot tell: vsync did not hold, so these are a timer's frames, not the monitor's."
	case !mean.known():
		return false, "Cannot tell: there were too few frames."
	case m.MeasuredHz < 0.9*m.ReportedHz:
		return false, fmt.Sprintf("Slow: it shows %.0f frames a second of the %.0f that it reports.", m.MeasuredHz, m.ReportedHz)
	case float64(linear.Missed) > smoothMisses*float64(linear.Frames):
		return false, fmt.Sprintf("Stutters: it missed %d refreshes in %d frames.", linear.Missed, linear.Frames)
	case float64(mean) > smoothError*1000/m.MeasuredHz:
		return false, fmt.Sprintf("Uneven: motion is off by %.2f ms a frame.", mean)
	default:
		return true, fmt.Sprintf("Smooth: motion is off by %.2f ms a frame.", mean)
	}
}

// Sameness answers whether the game is the same on every display.
func (r *Report) Sameness() string {
	switch {
	case len(r.Monitors) == 0:
		return "No run had finished."
	case !r.HashesSame:
		return fmt.Sprintf("The game is NOT the same on every display: the state hashes at tick %d differ.", r.HashTick)
	case len(r.Monitors) == 1:
		return fmt.Sprintf("The state hash at tick %d is %s; there is no other display to compare.", r.HashTick, r.Monitors[0].Hash)
	}
	return fmt.Sprintf("The game is the same on every display: the state hash at tick %d is %s.", r.HashTick, r.Monitors[0].Hash)
}
