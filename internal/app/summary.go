package app

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"runtime"
	"time"

	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/loop"
)

// warmUp is left out of rates and costs, as is any further time until pacing has settled.
const warmUp = time.Second

// meter measures a run from the end of its warm-up, or all of one that never gets there.
type meter struct {
	from, to   loop.Frame
	stats      loop.Stats
	warm       bool
	fromStats  loop.Stats
	memory     runtime.MemStats
	ownRate    bool // the game's rate is not the display's
	latencies  [loop.Measured + 1]latencies
	keyLatency time.Duration // the flash scene's mean, or 0
}

type latencies struct {
	total  time.Duration
	frames int
}

// Summary is what run prints on exit.
type Summary struct {
	Frames         int64   `json:"frames"`
	Ticks          int64   `json:"ticks"`
	FPS            float64 `json:"fps"`
	MeasuredHz     float64 `json:"measured_hz"`
	VSync          bool    `json:"vsync"`
	StepMs         float64 `json:"step_ms"`
	AllocsPerFrame float64 `json:"allocs_per_frame"`
	DroppedMs      float64 `json:"dropped_ms"`
	HeapBytes      uint64  `json:"heap_bytes"`

	ShowTimes       string  `json:"show_times"`
	MissedRefreshes int64   `json:"missed_refreshes"`
	LatencyMs       float64 `json:"latency_ms"`
	// KeyLatencyMs is left out unless the run ended in the flash scene, and its lamp had answered a key.
	KeyLatencyMs float64 `json:"key_latency_ms,omitempty"`

	refreshMeasured bool
}

func (m *meter) add(f loop.Frame) {
	// The mark is set a frame late, so that a measured span is never empty.
	warmedUp := !m.warm && m.to.Now >= warmUp && m.stats.Settled
	if warmedUp || f.Number == 1 {
		m.warm, m.from, m.fromStats = warmedUp, m.to, m.stats
		clear(m.latencies[:])
		runtime.ReadMemStats(&m.memory)
	}
	m.to, m.stats = f, f.Loop.Stats()
	m.ownRate = f.Loop.Pacing() == loop.Uncapped || f.Loop.MaxFPS() > 0
}

func (m *meter) shown(s loop.Shown) {
	if l := &m.latencies[s.ShowTimes]; !s.Discarded {
		l.total, l.frames = l.total+s.Latency, l.frames+1
	}
}

func (m *meter) summary() Summary {
	var now runtime.MemStats
	runtime.ReadMemStats(&now)
	frames := float64(m.to.Number - m.from.Number)
	latency := m.latencies[m.stats.ShowTimes]
	s := Summary{
		Frames: m.to.Number, Ticks: m.to.Tick, VSync: m.stats.VSync,
		FPS:             ratio(frames, (m.to.Now - m.from.Now).Seconds()),
		MeasuredHz:      ratio(m.stats.Refresh, 1),
		StepMs:          ratio(framelog.Milliseconds(m.stats.StepTime-m.fromStats.StepTime), float64(m.to.Tick-m.from.Tick)),
		AllocsPerFrame:  ratio(float64(now.Mallocs-m.memory.Mallocs), frames),
		DroppedMs:       ratio(framelog.Milliseconds(m.stats.Dropped), 1),
		ShowTimes:       m.stats.ShowTimes.String(),
		MissedRefreshes: m.stats.Missed - m.fromStats.Missed,
		LatencyMs:       ratio(framelog.Milliseconds(latency.total), float64(latency.frames)),
		KeyLatencyMs:    ratio(framelog.Milliseconds(m.keyLatency), 1),
		refreshMeasured: m.stats.RefreshMeasured,
	}
	if m.ownRate && !s.refreshMeasured {
		s.MeasuredHz = 0
	}
	runtime.GC()
	runtime.ReadMemStats(&now)
	s.HeapBytes = now.HeapAlloc
	return s
}

// ratio rounds to four decimals, and gives 0 where there is nothing to divide by.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return math.Round(1e4*a/b) / 1e4
}

func (s Summary) print(out io.Writer, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(s)
	}
	vsync := "without vsync"
	if s.VSync {
		vsync = "with vsync"
	}
	refresh := ""
	if s.refreshMeasured {
		refresh = fmt.Sprintf(" at a measured %.2f Hz", s.MeasuredHz)
	}
	_, err := fmt.Fprintf(out, "%d frames and %d steps; %.1f frames a second%s, %s\n"+
		"%.1f ms from input to screen and %d refreshes missed, by %s presentation times\n"+
		"%.3f ms a step, %.2f allocations a frame, %.0f ms dropped\n",
		s.Frames, s.Ticks, s.FPS, refresh, vsync, s.LatencyMs, s.MissedRefreshes, s.ShowTimes, s.StepMs, s.AllocsPerFrame, s.DroppedMs)
	if err == nil && s.KeyLatencyMs != 0 {
		_, err = fmt.Fprintf(out, "%.1f ms from a key's timestamp to the screen\n", s.KeyLatencyMs)
	}
	return err
}
