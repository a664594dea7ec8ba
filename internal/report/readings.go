package report

import (
	"strings"

	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/loop"
)

type figure = figures.Figure

// Pacings are those whose latency is measured, in order. Vsync is last, so that the next runs start settled.
var Pacings = []loop.Pacing{loop.Timer, loop.Uncapped, loop.LowLatency, loop.VSync}

// MonitorReadings lists the figures of a whole monitor.
var MonitorReadings = []figures.Reading[Monitor]{
	{
		Measure: figures.Measure{Key: "measured_hz", Name: "Measured refresh (Hz)", Decimals: 2, Better: figures.Higher, Least: 0.5},
		Of:      func(m *Monitor) figure { return m.MeasuredHz },
	},
	{
		Measure: figures.Measure{Key: "blur_px", Name: "Blur (px)", Decimals: 1, Better: figures.Lower, Least: 0.2},
		Of:      func(m *Monitor) figure { return m.BlurPx },
	},
	{
		Measure: figures.Measure{Key: "missed_percent", Name: "Missed in the runs (%)", Decimals: 2, Better: figures.Lower, Least: 1},
		Of:      (*Monitor).MissedPercent,
	},
	shown("missed_refreshes", "Missed under any pacing", 0, func(m *Monitor) figure { return figure(m.Missed) }),
	latency(loop.VSync), latency(loop.LowLatency), latency(loop.Timer), latency(loop.Uncapped),
}

// ProbeReadings lists what the probe finds. It is made once, so they have no spread, and are not judged.
var ProbeReadings = []figures.Reading[Monitor]{
	shown("variable_refresh.min_hz", "Variable refresh, from (Hz)", 1, func(m *Monitor) figure { return m.followed().MinHz }),
	shown("variable_refresh.max_hz", "Variable refresh, up to (Hz)", 1, func(m *Monitor) figure { return m.followed().MaxHz }),
	shown("deadline_ms", "Compositor deadline (ms)", 1, func(m *Monitor) figure { return m.DeadlineMs }),
}

func (m *Monitor) followed() Range {
	if m.VariableRefresh == nil {
		return Range{figures.Unknown(), figures.Unknown()}
	}
	return *m.VariableRefresh
}

// latency is not judged with vsync off: it then depends on how a timer happens to lie against the vblanks, which
// stays the same between repeats and changes between reports. Under low-latency it depends on a margin that misses widen.
func latency(pacing loop.Pacing) figures.Reading[Monitor] {
	name := pacing.String()
	measure := figures.Measure{Key: "latency_ms." + name, Name: "Latency, " + name + " (ms)", Decimals: 1, Better: figures.Lower, Least: 3}
	switch pacing {
	case loop.Timer, loop.Uncapped:
		measure.Better = figures.Neither
	case loop.LowLatency:
		measure.Noisy = true
	default:
	}
	return figures.Reading[Monitor]{Measure: measure, Of: func(m *Monitor) figure { return m.Latency(name) }}
}

// Latency returns the latency under a pacing, if that was measured.
func (m *Monitor) Latency(pacing string) figures.Figure {
	if ms, measured := m.LatencyMs[pacing]; measured {
		return ms
	}
	return figures.Unknown()
}

// RunReadings lists the figures of a run: those of any capture, and then its own.
var RunReadings = append(summaryReadings(),
	shown("animation_error_px.mean", "Animation error, mean (px)", 3, func(r *Run) figure { return r.ErrorPixels.Mean }),
	shown("animation_error_px.p99", "Animation error, p99 (px)", 3, func(r *Run) figure { return r.ErrorPixels.P99 }),
	shown("missed_refreshes", "Missed refreshes", 0, func(r *Run) figure { return figure(r.Missed) }),
	shown("steps_per_frame.0", "Frames with 0 steps", 0, func(r *Run) figure { return figure(r.Steps[0]) }),
	shown("steps_per_frame.1", "Frames with 1 step", 0, func(r *Run) figure { return figure(r.Steps[1]) }),
	shown("steps_per_frame.more", "Frames with 2 or more", 0, func(r *Run) figure { return figure(r.Frames - r.Steps[0] - r.Steps[1]) }),
	shown("update_cpu_ms", "Update CPU (ms)", 3, func(r *Run) figure { return r.UpdateMs }),
	shown("draw_cpu_ms", "Draw CPU (ms)", 3, func(r *Run) figure { return r.DrawMs }),
	shown("gpu_ms", "GPU (ms)", 3, func(r *Run) figure { return r.GPUMs }),
	shown("gc_pauses", "GC pauses", 0, func(r *Run) figure { return figure(r.GCPauses) }),
	shown("gc_pause_ms", "GC pauses (ms)", 2, func(r *Run) figure { return r.GCMs }),
)

func summaryReadings() (readings []figures.Reading[Run]) {
	for _, reading := range figures.Readings {
		if strings.HasPrefix(reading.Key, "shown") {
			continue // A run's frame times are already those on the screen.
		}
		readings = append(readings, figures.Reading[Run]{Measure: reading.Measure, Of: func(r *Run) figure { return reading.Of(&r.Summary) }})
	}
	return readings
}

// shown is a figure that is never judged.
func shown[T any](key, name string, decimals int, of func(*T) figure) figures.Reading[T] {
	return figures.Reading[T]{Measure: figures.Measure{Key: key, Name: name, Decimals: decimals}, Of: of}
}
