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
	from, to     loop.Frame
	stats        loop.Stats
	warm         bool
	fromStepTime time.Duration
	memory       runtime.MemStats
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
}

func (m *meter) add(f loop.Frame) {
	// The mark is set a frame late, so that a measured span is never empty.
	if starts := !m.warm && m.to.Now >= warmUp && m.stats.Settled; starts || f.Number == 1 {
		m.warm, m.from, m.fromStepTime = starts, m.to, m.stats.StepTime
		runtime.ReadMemStats(&m.memory)
	}
	m.to, m.stats = f, f.Loop.Stats()
}

func (m *meter) summary() Summary {
	var now runtime.MemStats
	runtime.ReadMemStats(&now)
	frames := float64(m.to.Number - m.from.Number)
	s := Summary{
		Frames: m.to.Number, Ticks: m.to.Tick, VSync: m.stats.VSync,
		FPS:            ratio(frames, (m.to.Now - m.from.Now).Seconds()),
		MeasuredHz:     ratio(m.stats.Refresh, 1),
		StepMs:         ratio(framelog.Milliseconds(m.stats.StepTime-m.fromStepTime), float64(m.to.Tick-m.from.Tick)),
		AllocsPerFrame: ratio(float64(now.Mallocs-m.memory.Mallocs), frames),
		DroppedMs:      ratio(framelog.Milliseconds(m.stats.Dropped), 1),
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
	_, err := fmt.Fprintf(out, "%d frames and %d steps; %.1f frames a second at a measured %.2f Hz, %s\n"+
		"%.3f ms a step, %.2f allocations a frame, %.0f ms dropped\n",
		s.Frames, s.Ticks, s.FPS, s.MeasuredHz, vsync, s.StepMs, s.AllocsPerFrame, s.DroppedMs)
	return err
}
