// Package analysis explains a capture: its figures, and its worst hitches.
package analysis

import (
	"errors"
	"io"
	"math"

	"github.com/evenstep/evenstep/internal/capture"
	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/loop"
)

const format = 1

// Analysis is analysis.json.
type Analysis struct {
	Format      int    `json:"format"`
	File        string `json:"file"`
	Layout      string `json:"layout"`
	Application string `json:"application"`
	ShowTimes   string `json:"show_times"`
	figures.Summary
	Seconds figures.Figure  `json:"seconds"`
	Hitches []Hitch         `json:"hitches"`
	Spread  figures.Spreads `json:"spread"` // between its parts

	// Over time, for the charts.
	Intervals, Shown, Errors figures.Series `json:"-"`
}

// Read analyses a capture in one pass. name is what to call it.
func Read(name string, file io.Reader, filter capture.Filter) (*Analysis, error) {
	r, err := capture.NewReader(file, filter)
	if err != nil {
		return nil, err
	}
	a := &Analysis{Format: format, File: name}
	var tally figures.Tally
	var estimates figures.Series
	presented, shown := newLongest(), newLongest()
	seconds := 0.0
	for row := 1; ; row++ {
		f, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if !math.IsNaN(f.Interval) {
			seconds += f.Interval / 1000
		}
		tally.Add(&f)
		a.Intervals.Add(seconds, f.Interval)
		a.Shown.Add(seconds, f.Shown)
		a.Errors.Add(seconds, f.Error)
		estimates.Add(seconds, f.Estimate)
		presented.add(&f, f.Interval, row, seconds)
		shown.add(&f, f.Shown, row, seconds)
	}

	a.Layout, a.Application, a.Seconds = r.Source.Layout, r.Source.Application, figures.Figure(seconds)
	a.Summary, a.Spread = tally.Summary(), figures.SpreadsOf(figures.Readings, tally.Parts())
	cpu, gpu := tally.UsualWork()
	if r.Source.DisplayTimes {
		a.ShowTimes, a.Hitches = loop.Measured.String(), shown.hitches(usual{a.ShownTime.P50, cpu, gpu}, true)
	} else {
		a.ShowTimes, a.Hitches, a.Errors = loop.Estimated.String(), presented.hitches(usual{a.FrameTime.P50, cpu, gpu}, false), estimates
	}
	return a, nil
}

// Measured reports whether the capture has display times.
func (a *Analysis) Measured() bool { return a.ShowTimes == loop.Measured.String() }
