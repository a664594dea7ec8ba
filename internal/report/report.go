// Package report turns a benchmark's samples into figures, and writes them out.
// docs/benchmark.md defines each one.
package report

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"
	"unicode"

	"github.com/evenstep/evenstep/internal/framelog"
)

const (
	format = 1
	// HashTick is the step after which every display's state is hashed. Reaching it is the warm-up.
	HashTick = 90
)

// Report is report.json.
type Report struct {
	Format     int       `json:"format"`
	Created    time.Time `json:"created"`
	Partial    bool      `json:"partial"`
	System     System    `json:"system"`
	HashTick   int       `json:"hash_tick"`
	HashesSame bool      `json:"hashes_equal"`
	Monitors   []Monitor `json:"monitors"`
}

// System names the machine's kind, but never the machine or its user.
type System struct {
	GPU     string `json:"gpu"`
	Driver  string `json:"driver"`
	OS      string `json:"os"`
	Version string `json:"version"`
}

// Monitor is one display in one mode.
type Monitor struct {
	Number     int      `json:"number"` // 0 if simulated
	Name       string   `json:"name"`
	Width      int      `json:"width"`
	Height     int      `json:"height"`
	ReportedHz float64  `json:"reported_hz"`
	MeasuredHz float64  `json:"measured_hz"`
	VSync      bool     `json:"vsync"`
	Simulated  bool     `json:"simulated"`
	Hash       string   `json:"hash"`
	Smooth     bool     `json:"smooth"`
	Verdict    string   `json:"verdict"`
	Warnings   []string `json:"warnings"` // of all its runs
	Runs       []Run    `json:"runs"`
}

// Run is the sweep in one interpolation mode.
type Run struct {
	Samples Samples `json:"-"`

	Interpolation string      `json:"interpolation"`
	Log           string      `json:"log"`
	Frames        int         `json:"frames"`
	FPS           Figure      `json:"fps"`
	FrameTime     FrameTime   `json:"frame_time_ms"`
	Low1          Figure      `json:"low_1_percent_fps"`
	Low01         Figure      `json:"low_0_1_percent_fps"`
	Missed        int         `json:"missed_refreshes"`
	Steps         map[int]int `json:"steps_per_frame"`
	Error         Spread      `json:"animation_error_ms"`
	ErrorPixels   Spread      `json:"animation_error_px"`
	UpdateMs      Figure      `json:"update_cpu_ms"`
	DrawMs        Figure      `json:"draw_cpu_ms"`
	GPUMs         Figure      `json:"gpu_ms"`
	GCPauses      int64       `json:"gc_pauses"`
	GCMs          Figure      `json:"gc_pause_ms"`
	Warnings      []string    `json:"warnings"`
}

// FrameTime is the distribution of a run's frame times.
type FrameTime struct {
	P50 Figure `json:"p50"`
	P95 Figure `json:"p95"`
	P99 Figure `json:"p99"`
	Max Figure `json:"max"`
}

// Spread is the usual and the bad case of an error.
type Spread struct {
	Mean Figure `json:"mean"`
	P99  Figure `json:"p99"`
}

// Samples is what was measured in a run.
type Samples struct {
	Interpolation     string
	Rows              []framelog.Row
	VSync             bool
	Update, Draw, GPU time.Duration // totals
	GPUFrames         int
	GCPauses          int64
	GCTime, Dropped   time.Duration
	PixelsPerSecond   float64
}

// New starts a report.
func New(version string, now time.Time) Report {
	return Report{
		Format: format, Created: now.UTC().Truncate(time.Second), HashTick: HashTick, Monitors: []Monitor{},
		System: System{OS: runtime.GOOS + "/" + runtime.GOARCH, Version: version},
	}
}

// Title tells monitors apart, whose names may repeat.
func (m Monitor) Title() string {
	if m.Simulated {
		return m.Name
	}
	return fmt.Sprintf("%d: %s", m.Number, Printable(m.Name))
}

// Printable keeps a name from steering the terminal that it is printed on.
func Printable(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, name)
}

// CheckError fails if linear blending's mean error is above a limit on any display.
func (r *Report) CheckError(limit time.Duration) error {
	var errs []error
	for _, m := range r.Monitors {
		if mean := m.Runs[0].Error.Mean; !mean.known() {
			errs = append(errs, fmt.Errorf("%s: too few frames to hold against --max-error; give a longer --duration", m.Title()))
		} else if float64(mean) > framelog.Milliseconds(limit) {
			errs = append(errs, fmt.Errorf("%s: linear blending's mean error is %.4f ms, above --max-error %v", m.Title(), mean, limit))
		}
	}
	return errors.Join(errs...)
}
