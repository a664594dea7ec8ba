package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"image/color"
	"math"
	"strings"

	"github.com/evenstep/evenstep/internal/capture"
	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
	"github.com/evenstep/evenstep/loop"
)

//go:embed page.html
var body string

var (
	template   = page.New(body)
	modeColors = map[string]color.RGBA{"linear": page.Amber, "off": page.Coral, "path": page.Teal, "ahead": page.Blue}
)

// ErrorCharts plots each monitor's animation error.
func (r *Report) ErrorCharts() []page.Chart {
	return r.charts(1, func(g grid, f *capture.Frame) float64 {
		if g.measured {
			return f.Error
		}
		return f.Estimate
	})
}

// TimeCharts plots how long each monitor held each frame.
func (r *Report) TimeCharts() []page.Chart {
	const roomAbove = 1.25
	slowest := 0.0
	for _, m := range r.monitors() {
		if m.MeasuredHz.Known() {
			slowest = max(slowest, m.grid.period)
		}
	}
	charts := r.charts(roomAbove*slowest, func(_ grid, f *capture.Frame) float64 { return f.Interval })
	for i := range charts {
		joined := page.Line{Color: page.Teal} // The interpolation makes no difference to the monitor.
		for _, line := range charts[i].Lines {
			joined.Points = append(joined.Points, line.Points...)
		}
		charts[i].Lines = []page.Line{joined}
	}
	return charts
}

// charts plots a value of each frame, one run after the other, with each run's repeats together.
func (r *Report) charts(top float64, value func(grid, *capture.Frame) float64) []page.Chart {
	var charts []page.Chart
	for _, m := range r.Ranked() {
		chart, seconds := page.Chart{Title: m.Heading()}, 0.0
		for i := range m.Runs {
			var series figures.Series
			for _, take := range m.runTakes(m.Runs[i].Interpolation) {
				for n, frame := range m.grid.frames(take) {
					seconds += take.Rows[n].Interval.Seconds()
					series.Add(seconds, value(m.grid, &frame))
				}
			}
			chart.Lines = append(chart.Lines, page.Line{Color: modeColors[m.Runs[i].Interpolation], Points: series.Points})
		}
		charts = append(charts, chart)
	}
	return page.ShareScales(charts, top)
}

// Tile is one of a monitor's headline figures.
type Tile struct {
	Name, Unit string
	Cell
}

// Tiles returns a monitor's headline figures.
func (m *Monitor) Tiles() []Tile {
	missed, frames := m.vsyncMisses()
	followed, hz, _ := strings.Cut(m.rangeText(), " ")
	return []Tile{
		{"measured refresh", "Hz", m.cellOf("measured_hz")},
		{"variable refresh", hz, Cell{Value: followed}},
		{"missed refreshes", fmt.Sprintf("in %d frames", frames), Cell{Value: fmt.Sprint(missed)}},
		{"animation error", "ms", Cell{Value: m.Error().Text(2)}},
		{"latency", "ms", m.cellOf("latency_ms.vsync")},
		{"compositor deadline", "ms", Cell{Value: m.DeadlineMs.Text(1)}},
	}
}

// RangeBar is a range of VRR, and where it lies in percent of the highest rate.
type RangeBar struct {
	Name, Text  string
	From, Width float64
}

// RangeBars returns the range of each monitor that has one.
func (r *Report) RangeBars() (bars []RangeBar) {
	highest := r.largest(func(m *Monitor) figures.Figure { return m.followed().MaxHz })
	for _, m := range r.Ranked() {
		if followed := m.VariableRefresh; followed != nil {
			from, width := bar("", followed.MinHz, highest), bar("", followed.MaxHz-followed.MinHz, highest)
			bars = append(bars, RangeBar{m.Heading(), m.rangeText(), from.Percent, width.Percent})
		}
	}
	return bars
}

// Bar is a figure, and its percentage of the largest of its kind.
type Bar struct {
	Name    string
	Value   figures.Figure
	Percent float64
	Spread  string
}

func bar(name string, value, largest figures.Figure) Bar {
	if share := value / largest; share.Known() {
		return Bar{Name: name, Value: value, Percent: math.Round(1000*float64(share)) / 10}
	}
	return Bar{Name: name, Value: value}
}

func (r *Report) largest(of func(*Monitor) figures.Figure) (largest figures.Figure) {
	for _, m := range r.monitors() {
		if cmp.Less(largest, of(m)) {
			largest = of(m)
		}
	}
	return largest
}

// BlurBars returns each monitor's blur.
func (r *Report) BlurBars() (bars []Bar) {
	for _, m := range r.Ranked() {
		bars = append(bars, bar(m.Heading(), m.BlurPx, r.largest(func(m *Monitor) figures.Figure { return m.BlurPx })))
	}
	return bars
}

// LatencyBars returns a monitor's latency under each pacing, on the scale of them all.
func (r *Report) LatencyBars(m *Monitor) (bars []Bar) {
	var largest figures.Figure
	for _, pacing := range Pacings {
		largest = max(largest, r.largest(func(m *Monitor) figures.Figure { return m.Latency(pacing.String()) }))
	}
	for _, pacing := range [...]loop.Pacing{loop.VSync, loop.LowLatency, loop.Timer, loop.Uncapped} {
		latency := bar(pacing.String(), m.Latency(pacing.String()), largest)
		latency.Spread = m.cellOf("latency_ms." + pacing.String()).Spread
		bars = append(bars, latency)
	}
	return bars
}
