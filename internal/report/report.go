// Package report turns what a benchmark measured into figures and verdicts, and writes them out.
// docs/benchmark.md defines each one.
package report

import (
	"fmt"
	"runtime"
	"time"

	"github.com/evenstep/evenstep/internal/bench/probe"
	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
	"github.com/evenstep/evenstep/loop"
)

const (
	format = 3
	// HashScene is stepped beside each display's warm-up, and hashed after HashTick steps.
	// Its collisions spread any difference in a step to the whole state.
	HashScene = "swarm"
	// HashTick is a second and a half.
	HashTick = 90
	// blurSpeed, in pixels a second, is the usual speed in motion tests. It crosses a full HD screen in two seconds.
	blurSpeed = 960
)

// Report is report.json.
type Report struct {
	Format     int       `json:"format"`
	Created    time.Time `json:"created"`
	Label      string    `json:"label"`
	Partial    bool      `json:"partial"`
	System     System    `json:"system"`
	Repeat     int       `json:"repeat"`
	BlurSpeed  int       `json:"blur_speed_px_s"`
	HashScene  string    `json:"hash_scene"`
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
	Number     int     `json:"number"` // 0 if simulated
	Name       string  `json:"name"`
	Width      int     `json:"width"`
	Height     int     `json:"height"`
	ReportedHz float64 `json:"reported_hz"`
	Simulated  bool    `json:"simulated"`
	Hash       string  `json:"hash"`
	// OtherLoad is the percentage of all cores that other programs took.
	OtherLoad figures.Figure `json:"other_cpu_percent"`
	Takes     []*Take        `json:"-"`
	Probe     *probe.Result  `json:"-"` // nil if none was made, or it failed

	// Finish works out the rest.
	VariableRefresh *Range         `json:"variable_refresh"` // nil if it is fixed or unknown
	DeadlineMs      figures.Figure `json:"deadline_ms"`
	// UncappedFPS is how fast the computer can draw.
	UncappedFPS figures.Figure `json:"uncapped_fps"`

	MeasuredHz figures.Figure            `json:"measured_hz"`
	VSync      bool                      `json:"vsync"`
	ShowTimes  string                    `json:"show_times"`
	Missed     int                       `json:"missed_refreshes"` // under every pacing
	Freezes    int                       `json:"freezes"`
	LatencyMs  map[string]figures.Figure `json:"latency_ms"`       // by pacing
	MissedBy   map[string]int            `json:"missed_by_pacing"` // the runs count under vsync
	BlurPx     figures.Figure            `json:"blur_px"`
	Spread     figures.Spreads           `json:"spread"`
	Rank       int                       `json:"rank"`
	Smooth     bool                      `json:"smooth"`
	Verdict    string                    `json:"verdict"`
	Warnings   []string                  `json:"warnings"` // its own, and those of all its runs
	Runs       []Run                     `json:"runs"`

	grid grid
}

// Range is the frame rates that a monitor follows.
type Range struct {
	MinHz figures.Figure `json:"min_hz"`
	MaxHz figures.Figure `json:"max_hz"`
}

// Run is the sweep in one interpolation mode, over all its repeats.
type Run struct {
	Interpolation string   `json:"interpolation"`
	Log           string   `json:"log"`
	Logs          []string `json:"logs"` // of each repeat; Log is the first
	figures.Summary
	Missed      int            `json:"missed_refreshes"`
	Steps       map[int]int    `json:"steps_per_frame"`
	ErrorPixels figures.Error  `json:"animation_error_px"`
	UpdateMs    figures.Figure `json:"update_cpu_ms"`
	DrawMs      figures.Figure `json:"draw_cpu_ms"`
	GPUMs       figures.Figure `json:"gpu_ms"`
	GCPauses    int64          `json:"gc_pauses"`
	GCMs        figures.Figure `json:"gc_pause_ms"`
	// Spread is between the repeats or, if there was only one, between its parts.
	Spread   figures.Spreads `json:"spread"`
	Warnings []string        `json:"warnings"`
}

// New starts a report.
func New(version, label string, repeat int, now time.Time) Report {
	return Report{
		Format: format, Created: now.UTC().Truncate(time.Second), Label: label, Repeat: repeat,
		BlurSpeed: blurSpeed, HashScene: HashScene, HashTick: HashTick, Monitors: []Monitor{},
		System: System{OS: runtime.GOOS + "/" + runtime.GOARCH, Version: version},
	}
}

// Title tells monitors apart, whose names may repeat.
func (m *Monitor) Title() string {
	if m.Simulated {
		return page.Printable(m.Name)
	}
	return fmt.Sprintf("%d: %s", m.Number, page.Printable(m.Name))
}

// Heading is the title for a page, on which a bare number could be taken for a rank.
func (m *Monitor) Heading() string {
	if m.Simulated {
		return m.Title()
	}
	return fmt.Sprintf("%s (monitor %d)", page.Printable(m.Name), m.Number)
}

// Measured reports whether the desktop gave presentation times.
func (m *Monitor) Measured() bool { return m.ShowTimes == loop.Measured.String() }
