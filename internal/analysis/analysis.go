// Package analysis explains a capture: its figures, and its worst hitches.
package analysis

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/evenstep/evenstep/internal/capture"
	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/loop"
)

const format = 2

// LongLimits are frame times in ms: the limit of a freeze, and two lower limits. They are too far apart for noise to take one frame across two.
var LongLimits = [...]figures.Figure{figures.LeastFreeze, 80, 64}

// Analysis is analysis.json.
type Analysis struct {
	Format      int    `json:"format"`
	File        string `json:"file"`
	Layout      string `json:"layout"`
	Application string `json:"application"`
	GPU         string `json:"gpu"`
	Resolution  string `json:"resolution"`
	ShowTimes   string `json:"show_times"`
	// Sampled is true if the rows are samples, and not every frame.
	Sampled bool `json:"sampled"`
	// Multiplier is the factor of frame generation in most frames that have any, or else 1.
	Multiplier int      `json:"frame_generation"`
	Warnings   []string `json:"warnings"`
	figures.Summary
	// StoredError stands in the JSON for the summary's error. It is nil if the rows are samples.
	StoredError *figures.Error  `json:"animation_error_ms"`
	From        figures.Figure  `json:"from_s"`
	Seconds     figures.Figure  `json:"seconds"`
	HitchCount  figures.Figure  `json:"hitch_count"`
	Freezes     figures.Figure  `json:"freezes"`
	Hitches     []Hitch         `json:"hitches"` // the worst
	Spread      figures.Spreads `json:"spread"`  // between its parts

	// LongHitches counts those over each of [LongLimits].
	LongHitches [len(LongLimits)]figures.Figure `json:"-"`
	// Pace is the distribution of the frame times or, under frame generation, of the times on screen. Samples have no curve.
	Pace figures.Pace `json:"-"`
	// Over time, for the charts.
	Intervals, Shown, Errors figures.Series `json:"-"`
}

// Selection picks frames out of a capture. Its zero value takes them all.
type Selection struct {
	capture.Filter
	From, To time.Duration // from the capture's start; a To of 0 is its end
}

// holds reports whether a frame lies wholly between From and To.
func (s Selection) holds(f *capture.Frame) bool {
	const rounding = 1e-3 // ms, in a sum of frame times
	return f.Start+rounding >= 1000*s.From.Seconds() && (s.To == 0 || f.End-rounding <= 1000*s.To.Seconds())
}

// Read analyses a capture in one pass. name is what to call it.
func Read(name string, file io.Reader, selection Selection) (*Analysis, error) {
	r, err := capture.NewReader(file, selection.Filter)
	if err != nil {
		return nil, err
	}
	p := newPass(name)
	length := 0.0
	for {
		f, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		length = f.End
		if selection.holds(&f) {
			p.add(&f, r.Source.Sampled)
		}
	}
	if p.frames == 0 {
		return nil, fmt.Errorf("no frame lies between --from and --to; the capture lasts %.2f s", length/1000)
	}
	return p.finish(r.Source), nil
}

// pass adds up the frames of an analysis.
type pass struct {
	*Analysis
	frames           int
	tally            figures.Tally
	estimates        figures.Series
	presented, shown *longest
	byMultiplier     map[int]int // frames
}

func newPass(name string) *pass {
	return &pass{
		Analysis:  &Analysis{Format: format, File: name, Multiplier: 1, Hitches: []Hitch{}},
		presented: newLongest(), shown: newLongest(), byMultiplier: map[int]int{},
	}
}

func (p *pass) add(f *capture.Frame, sampled bool) {
	if p.frames == 0 {
		p.From = figures.Figure(f.Start / 1000)
	}
	p.frames++
	seconds := f.End / 1000
	p.Seconds = figures.Figure(seconds) - p.From
	p.Intervals.Add(seconds, f.Interval)
	if sampled {
		p.tally.AddSample(f.Interval)
		return
	}
	p.tally.Add(f)
	p.Shown.Add(seconds, f.Shown)
	p.Errors.Add(seconds, f.Error)
	p.estimates.Add(seconds, f.Estimate)
	p.presented.add(f, f.Interval)
	p.shown.add(f, f.Shown)
	if f.Multiplier > 1 {
		p.byMultiplier[f.Multiplier]++
		if p.byMultiplier[f.Multiplier] > p.byMultiplier[p.Multiplier] {
			p.Multiplier = f.Multiplier
		}
	}
}

func (p *pass) finish(source capture.Source) *Analysis {
	a := p.Analysis
	a.Layout, a.Sampled, a.Warnings = source.Layout, source.Sampled, append([]string{}, source.Warnings...)
	a.Application, a.GPU, a.Resolution = source.Application, source.GPU, source.Resolution
	a.Summary, a.Spread = p.tally.Summary(), figures.SpreadsOf(figures.Readings, p.tally.Parts())
	a.ShowTimes = loop.Measured.String()
	if !a.ShownFPS.Known() {
		a.ShowTimes, a.Errors = loop.Estimated.String(), p.estimates
	}
	if a.Sampled {
		a.HitchCount, a.Freezes = figures.Unknown(), figures.Unknown()
		a.Pace = figures.Pace{Times: a.FrameTime, Low1: a.Low1, Low01: a.Low01}
		return a
	}
	a.StoredError, a.Pace = &a.Error, p.tally.Pace(a.LeadsWithShown())
	p.findHitches()
	return a
}

func (p *pass) findHitches() {
	waits, onScreen := p.presented, p.Measured()
	if onScreen {
		waits = p.shown
	}
	cpu, gpu := p.tally.MedianWork()
	limit := figures.HitchLimit(p.MedianFrame())
	p.Hitches = waits.hitches(medians{p.MedianFrame(), cpu, gpu}, onScreen)
	p.HitchCount = figures.Figure(len(p.Hitches))
	if len(p.Hitches) == maxHitches {
		p.HitchCount = max(p.HitchCount, figures.Figure(p.tally.CountOver(limit, onScreen)))
	}
	// The game can stand still while queued frames are shown, and the screen while the game runs on.
	for i, ms := range LongLimits {
		if limit > ms {
			ms = limit
		}
		p.LongHitches[i] = figures.Figure(max(p.tally.CountOver(ms, false), p.tally.CountOver(ms, true)))
	}
	p.Freezes = p.LongHitches[0]
}

// Measured reports whether the capture has display times.
func (a *Analysis) Measured() bool { return a.ShowTimes == loop.Measured.String() }

// LeadsWithShown is true under frame generation, where presents come in bursts and only the display times show the frame pacing.
func (a *Analysis) LeadsWithShown() bool { return a.Multiplier > 1 && a.Measured() }

// MedianFrame returns the median frame time in ms: between presentations, if those are known.
func (a *Analysis) MedianFrame() figures.Figure {
	switch {
	case a.Measured():
		return a.ShownTime.P50
	case a.Multiplier > 1: // The wait is for a burst.
		return figures.Figure(a.Multiplier) * 1000 / a.FPS
	}
	return a.FrameTime.P50
}

// Longest returns the maximum frame time, between presents or on the screen.
func (a *Analysis) Longest() figures.Figure { return larger(a.FrameTime.Max, a.ShownTime.Max) }
