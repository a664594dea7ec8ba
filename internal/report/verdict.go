package report

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/loop"
)

const (
	// smoothMisses is the share of frames that may miss a vblank.
	smoothMisses = 0.01
	// A measured rate is expected within these shares of the reported one.
	slowRate, fastRate = 0.9, 1.1
	// A computer keeps up if, uncapped, it draws headroom times the monitor's rate, as the cost of frames varies.
	headroom = 1.25
	// Uncapped frames that come within forcedRate of the monitor's rate are being paced by it.
	forcedRate = 0.02
	// busyLoad is the percentage of all cores that other programs may take.
	busyLoad = 40
	// stalled is a frame time, in ms, that means a hidden window rather than a slow one.
	stalled = 500
)

var softwareRenderer = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|software|basic render|gdi generic`)

// warnings gives each run its own, and returns those of the whole monitor.
func (r *Report) warnings(m *Monitor) []string {
	for i := range m.Runs {
		m.Runs[i].Warnings = r.warningsOf(m, m.runTakes(m.Runs[i].Interpolation))
	}
	warnings := r.warningsOf(m, m.Takes)
	if m.OtherLoad > busyLoad {
		warnings = append(warnings, "the computer was busy")
	}
	if m.VSync && m.ReportedHz > 0 && float64(m.MeasuredHz) > fastRate*m.ReportedHz {
		warnings = append(warnings, "swaps ran well above the reported rate")
	}
	return warnings
}

func (r *Report) warningsOf(m *Monitor, takes []*Take) []string {
	warnings := []string{}
	if slices.ContainsFunc(takes, func(t *Take) bool { return isRun(t) && !t.VSync }) {
		warnings = append(warnings, "vsync did not hold")
	}
	stalls := func(row framelog.Row) bool { return !m.Simulated && framelog.Milliseconds(row.Interval) > stalled }
	if slices.ContainsFunc(takes, func(t *Take) bool { return t.Dropped > 0 || slices.ContainsFunc(t.Rows, stalls) }) {
		warnings = append(warnings, "the window was hidden or stalled")
	}
	if !m.Simulated && softwareRenderer.MatchString(r.System.GPU) {
		warnings = append(warnings, "software rendering")
	}
	return warnings
}

// spoiled returns the verdict of a monitor whose error says nothing, or "".
func (m *Monitor) spoiled() string {
	switch {
	case m.Freezes == 1:
		return fmt.Sprintf("Froze: it stood still once for over %d ms.", leastFreeze)
	case m.Freezes > 1:
		return fmt.Sprintf("Froze: it stood still %d times for over %d ms.", m.Freezes, leastFreeze)
	case !m.VSync:
		return "Cannot tell: vsync did not hold, so these are a timer's frames, not the monitor's."
	case !m.Error().Known():
		return "Cannot tell: there were too few frames; give a longer --duration."
	}
	return ""
}

// fault returns the verdict of a monitor whose motion is not smooth, or "".
func (m *Monitor) fault() string {
	switch missed, frames := m.vsyncMisses(); {
	case float64(m.MeasuredHz) < slowRate*m.ReportedHz:
		return fmt.Sprintf("Slow: it shows %.0f frames a second of the %.0f that it reports.", m.MeasuredHz, m.ReportedHz)
	case float64(missed) > smoothMisses*float64(frames):
		return fmt.Sprintf("Stutters: it missed %d refreshes in %d frames.", missed, frames)
	case m.Error() > m.errorLimit():
		return fmt.Sprintf("Uneven: motion is off by %.2f ms a frame.", m.Error())
	}
	return ""
}

// followedASlowerRate reports whether VRR showed the runs well below its top rate, which only the computer can cause.
func (m *Monitor) followedASlowerRate() bool {
	return m.grid.variable() && m.frameRate(loop.VSync) < slowRate*m.MeasuredHz
}

// computerIsSlow reports whether the computer could not be counted on for a frame at each of the monitor's vblanks.
func (m *Monitor) computerIsSlow() bool {
	needed := max(m.MeasuredHz, figures.Figure(m.ReportedHz))
	if m.Measured() && !m.grid.variable() { // The desktop reported the period, however few frames there were.
		needed = m.MeasuredHz
	}
	// A driver that forces vsync hides how fast the computer is.
	forced := !m.grid.variable() && math.Abs(float64(m.UncappedFPS/m.MeasuredHz)-1) < forcedRate
	return m.followedASlowerRate() || m.UncappedFPS < headroom*needed && !forced
}

func (m *Monitor) judge() (smooth bool, verdict string) {
	switch drawn := m.frameRate(loop.VSync); {
	case m.spoiled() != "":
		return false, m.spoiled()
	case m.fault() != "" && m.computerIsSlow():
		return false, fmt.Sprintf("Cannot tell: the computer is too slow to test this monitor, and drew %.0f frames a second.", drawn)
	case m.fault() != "":
		return false, m.fault()
	case m.followedASlowerRate():
		return true, fmt.Sprintf("Smooth: motion is off by %.2f ms a frame. The computer drew only %.0f frames a second, and the monitor followed.", m.Error(), drawn)
	default:
		return true, fmt.Sprintf("Smooth: motion is off by %.2f ms a frame.", m.Error())
	}
}

func (m *Monitor) errorLimit() figures.Figure { return figures.UnevenLimit(m.WorstRun().FrameTime.P50) }

// ClearlySmooth reports whether a monitor is smooth by so wide a margin that noise would not cost it the verdict.
func (m *Monitor) ClearlySmooth() bool {
	return m.Smooth && m.MissedPercent() < 100*smoothMisses/2 && m.Error() < m.errorLimit()/2
}

// verdicts lists the words that a verdict starts with, the best first.
var verdicts = []string{"Smooth", "Uneven", "Stutters", "Slow", "Cannot tell", "Froze"}

// grade is the place of a monitor's verdict among them. Stored reports hold only the text.
func (m *Monitor) grade() int {
	word, _, _ := strings.Cut(m.Verdict, ":")
	if i := slices.Index(verdicts, word); i >= 0 {
		return i
	}
	return len(verdicts)
}

// rank orders the monitors by verdict, and then by how many pixels blur and error together smear a followed object over.
// Simulated ones come after real ones.
func (r *Report) rank() {
	smear := func(m *Monitor) figures.Figure {
		if pixels := m.BlurPx + m.Error()*blurSpeed/1000; pixels.Known() {
			return pixels
		}
		return figures.Figure(math.Inf(1))
	}
	group := func(m *Monitor) int {
		if m.Simulated {
			return 1
		}
		return 0
	}
	order := r.monitors()
	slices.SortStableFunc(order, func(a, b *Monitor) int {
		return cmp.Or(cmp.Compare(group(a), group(b)), cmp.Compare(a.grade(), b.grade()), cmp.Compare(smear(a), smear(b)))
	})
	for i, m := range order {
		m.Rank = i + 1
	}
}

func (r *Report) monitors() (list []*Monitor) {
	for i := range r.Monitors {
		list = append(list, &r.Monitors[i])
	}
	return list
}

// Ranked returns the monitors, the best first.
func (r *Report) Ranked() []*Monitor {
	return slices.SortedStableFunc(slices.Values(r.monitors()), func(a, b *Monitor) int { return cmp.Compare(a.Rank, b.Rank) })
}

// Basis says what the verdict rests on.
func (m *Monitor) Basis() string {
	switch {
	case m.Simulated:
		return "The display is simulated."
	case m.Measured():
		return "Presentation times are measured by the desktop; the panel's own response is not measured."
	}
	return "Presentation times are estimated from when swaps return, so latency reads low; the panel's own response is not measured."
}

// Sameness answers whether the game is the same on every display.
func (r *Report) Sameness() string {
	state := fmt.Sprintf("the state of %s after %d steps", r.HashScene, r.HashTick)
	switch {
	case len(r.Monitors) == 0:
		return "No run had finished."
	case !r.HashesSame:
		return fmt.Sprintf("The game is NOT the same on every display: %s differs.", state)
	case len(r.Monitors) == 1:
		return fmt.Sprintf("There is no other display to compare the game with: %s hashes to %s.", state, r.Monitors[0].Hash)
	}
	return fmt.Sprintf("The game is the same on every display: %s hashes to %s.", state, r.Monitors[0].Hash)
}

// CheckError fails if the interpolated runs' mean animation error is above a limit on any display, or cannot be told.
func (r *Report) CheckError(limit time.Duration) error {
	var errs []error
	for _, m := range r.monitors() {
		if m.spoiled() != "" {
			errs = append(errs, fmt.Errorf("%s fails --max-error. %s", m.Title(), m.spoiled()))
		} else if float64(m.Error()) > framelog.Milliseconds(limit) {
			errs = append(errs, fmt.Errorf("%s: the mean error with interpolation is %.4f ms, above --max-error %v", m.Title(), m.Error(), limit))
		}
	}
	return errors.Join(errs...)
}

// CheckSmooth fails if any display has another verdict, or the game differs between them.
func (r *Report) CheckSmooth() error {
	var errs []error
	for _, m := range r.monitors() {
		if !m.Smooth {
			errs = append(errs, fmt.Errorf("%s fails --require-smooth. %s", m.Title(), m.Verdict))
		}
	}
	if !r.HashesSame {
		errs = append(errs, fmt.Errorf("--require-smooth fails. %s", r.Sameness()))
	}
	return errors.Join(errs...)
}
