package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/evenstep/evenstep/internal/analysis"
	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
	"github.com/evenstep/evenstep/internal/report"
)

// rankingFormat is the format version of comparison.json for any number of inputs but two.
const rankingFormat = 2

// Ranking orders any number of inputs by their average frame rate.
type Ranking struct {
	Format  int      `json:"format"`
	Entries []Entry  `json:"inputs"` // in the order given
	Notes   []string `json:"notes"`
}

// Entry is one input. Each figure is the mean of its repeats.
type Entry struct {
	Label      string         `json:"label"`
	Rank       int            `json:"rank"`
	Repeats    int            `json:"repeats"`
	GPU        string         `json:"gpu"`
	Resolution string         `json:"resolution"`
	Multiplier int            `json:"frame_generation"`
	Sampled    bool           `json:"sampled"`
	Seconds    figures.Figure `json:"seconds"`
	FPS        figures.Figure `json:"fps"`
	ShownFPS   figures.Figure `json:"shown_fps"`
	// Under frame generation, the lows and percentiles are of the times on screen.
	Low1    figures.Figure  `json:"low_1_percent_fps"`
	Low01   figures.Figure  `json:"low_0_1_percent_fps"`
	P50     figures.Figure  `json:"p50_ms"`
	P99     figures.Figure  `json:"p99_ms"`
	Error   figures.Figure  `json:"animation_error_ms"`
	Hitches figures.Figure  `json:"hitch_count"`
	Spread  figures.Spreads `json:"spread"` // between repeats, of fps and low_1_percent_fps

	Line page.Line `json:"-"` // its percentile curve
}

const fpsKey, lowKey = "fps", "low_1_percent_fps"

// Rank ranks reports, or captures.
func Rank(inputs []Input) (*Ranking, error) {
	if err := checkKinds(inputs); err != nil {
		return nil, err
	}
	r := &Ranking{Format: rankingFormat, Notes: []string{}}
	for i, in := range inputs {
		if slices.ContainsFunc(slices.Delete(slices.Clone(inputs), i, i+1), func(other Input) bool { return other.Label == in.Label }) {
			in.Label = fmt.Sprintf("%s (%d)", in.Label, i+1)
		}
		entry := Entry{Label: page.Printable(in.Label), Line: page.Nth(i), Spread: figures.Spreads{}}
		if in.Report != nil {
			r.Notes = append(r.Notes, entry.readReport(in.Report))
		} else {
			entry.readCaptures(&in)
		}
		r.Entries, r.Notes = append(r.Entries, entry), append(r.Notes, in.warnings()...)
	}
	for i, entry := range r.Ranked() {
		entry.Rank = i + 1
	}
	return r, nil
}

// Ranked returns the entries, the fastest first.
func (r *Ranking) Ranked() (entries []*Entry) {
	for i := range r.Entries {
		entries = append(entries, &r.Entries[i])
	}
	slices.SortStableFunc(entries, func(a, b *Entry) int { return cmp.Compare(b.FPS, a.FPS) })
	return entries
}

func (e *Entry) readCaptures(in *Input) {
	type capture = analysis.Analysis
	first := in.Captures[0]
	e.Repeats, e.Multiplier, e.Sampled = len(in.Captures), first.Multiplier, in.sampled()
	e.GPU, e.Resolution = page.Printable(first.GPU), page.Printable(first.Resolution)

	fps := in.mean(func(a *capture) figures.Figure { return a.FPS })
	low := in.mean(func(a *capture) figures.Figure { return a.Pace.Low1 })
	e.FPS, e.Low1 = fps.value, low.value
	e.keepSpreads(fps.spread, low.spread)
	e.Seconds = in.mean(func(a *capture) figures.Figure { return a.Seconds }).value
	e.ShownFPS = in.mean(func(a *capture) figures.Figure { return a.ShownFPS }).value
	e.Low01 = in.mean(func(a *capture) figures.Figure { return a.Pace.Low01 }).value
	e.P50 = in.mean(func(a *capture) figures.Figure { return a.Pace.Times.P50 }).value
	e.P99 = in.mean(func(a *capture) figures.Figure { return a.Pace.Times.P99 }).value
	e.Error = in.mean(func(a *capture) figures.Figure { return a.Error.Mean }).value
	e.Hitches = in.mean(func(a *capture) figures.Figure { return a.HitchCount }).value

	for i := 0; i < len(figures.CurvePercents) && !e.Sampled; i++ {
		if ms := in.mean(func(a *capture) figures.Figure { return a.Pace.Curve[i] }).value; ms.Known() {
			e.Line.Points = append(e.Line.Points, figures.Point{At: page.Nines(figures.CurvePercents[i]), Value: float64(ms)})
		}
	}
}

// readReport takes the slowest run of a report's best monitor, and returns a note that says so.
func (e *Entry) readReport(r *report.Report) string {
	m := r.Ranked()[0]
	run := slices.MinFunc(m.Runs, func(a, b report.Run) int { return cmp.Compare(a.FPS, b.FPS) })
	e.Repeats, e.Multiplier = r.Repeat, 1
	e.GPU, e.Resolution = page.Printable(r.System.GPU), fmt.Sprintf("%dx%d", m.Width, m.Height)
	e.Seconds = figures.Figure(run.Frames) / run.FPS / figures.Figure(r.Repeat)
	e.FPS, e.ShownFPS, e.Low1, e.Low01 = run.FPS, run.ShownFPS, run.Low1, run.Low01
	e.P50, e.P99, e.Error, e.Hitches = run.FrameTime.P50, run.FrameTime.P99, m.Error(), figures.Unknown()
	if r.Repeat > 1 {
		e.keepSpreads(run.Spread[fpsKey], run.Spread[lowKey])
	}
	return page.Printable(fmt.Sprintf("%s: the slowest run of %s. %s", e.Label, m.Title(), m.Verdict))
}

func (e *Entry) keepSpreads(fps, low figures.Spread) {
	for key, spread := range map[string]figures.Spread{fpsKey: fps, lowKey: low} {
		if spread.N > 1 {
			e.Spread[key] = spread
		}
	}
}
