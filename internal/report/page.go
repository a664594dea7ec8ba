package report

import (
	"cmp"
	_ "embed"
	"image/color"
	"math"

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
	const headroom = 1.25
	slowest := 0.0
	for _, m := range r.monitors() {
		if m.MeasuredHz.Known() {
			slowest = max(slowest, m.grid.period)
		}
	}
	return r.charts(headroom*slowest, func(_ grid, f *capture.Frame) float64 { return f.Interval })
}

// charts plots a value of each frame, one run after the other, with each run's repeats together.
func (r *Report) charts(top float64, value func(grid, *capture.Frame) float64) []page.Chart {
	var charts []page.Chart
	for _, m := range r.Ranked() {
		chart, seconds := page.Chart{Title: m.Title()}, 0.0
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

// Bar is a figure, and its percentage of the largest of its kind.
type Bar struct {
	Name    string
	Value   figures.Figure
	Percent float64
}

func bar(name string, value, largest figures.Figure) Bar {
	if share := value / largest; share.Known() {
		return Bar{name, value, math.Round(1000*float64(share)) / 10}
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
		bars = append(bars, bar(m.Title(), m.BlurPx, r.largest(func(m *Monitor) figures.Figure { return m.BlurPx })))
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
		bars = append(bars, bar(pacing.String(), m.Latency(pacing.String()), largest))
	}
	return bars
}
