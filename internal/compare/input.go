package compare

import (
	"fmt"
	"slices"

	"github.com/evenstep/evenstep/internal/analysis"
	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
	"github.com/evenstep/evenstep/internal/report"
)

// Input is a report, or the captures of one setup: one, or several repeats.
type Input struct {
	Label    string
	Report   *report.Report
	Captures []*analysis.Analysis
	LeftOut  []string // a sentence for each file in its folder that is no capture
}

// estimate is a figure, and how it varies between repeats or between the parts of one run.
type estimate struct {
	value  figures.Figure
	spread figures.Spread
}

// mean averages a figure over the repeats. It is unknown if any of them lacks it.
func (in *Input) mean(of func(*analysis.Analysis) figures.Figure) estimate {
	var e estimate
	var values []figures.Figure
	for _, a := range in.Captures {
		values = append(values, of(a))
		e.value += of(a) / figures.Figure(len(in.Captures))
	}
	e.spread, _ = figures.SpreadOf(values)
	return e
}

// read takes the spread of a lone capture from its parts.
func (in *Input) read(reading figures.Reading[figures.Summary]) estimate {
	e := in.mean(func(a *analysis.Analysis) figures.Figure { return reading.Of(&a.Summary) })
	if len(in.Captures) == 1 {
		e.spread = in.Captures[0].Spread[reading.Key]
	}
	return e
}

func (in *Input) measured() bool {
	return !slices.ContainsFunc(in.Captures, func(a *analysis.Analysis) bool { return !a.Measured() })
}

func (in *Input) sampled() bool {
	return slices.ContainsFunc(in.Captures, func(a *analysis.Analysis) bool { return a.Sampled })
}

func (in *Input) frames() (total int) {
	for _, a := range in.Captures {
		total += a.Frames
	}
	return total
}

// warnings says what a reader should know before trusting an input's figures.
func (in *Input) warnings() (warnings []string) {
	note := func(format string, args ...any) {
		warnings = append(warnings, page.Printable(in.Label+": "+fmt.Sprintf(format, args...)))
	}
	for _, text := range in.LeftOut {
		note("%s", text)
	}
	for _, a := range in.Captures {
		file := ""
		if len(in.Captures) > 1 {
			file = a.File + ": "
		}
		for _, warning := range a.Warnings {
			note("%s%s", file, warning)
		}
		if first := in.Captures[0]; setupOf(a) != setupOf(first) {
			note("%s is no repeat of %s: its program, GPU, resolution or frame generation differs.", a.File, first.File)
		}
	}
	return warnings
}

func setupOf(a *analysis.Analysis) [4]string {
	return [...]string{a.Application, a.GPU, a.Resolution, fmt.Sprint(a.Multiplier)}
}

// checkKinds makes sure that inputs can be compared.
func checkKinds(inputs []Input) error {
	for _, in := range inputs {
		switch {
		case (in.Report == nil) != (inputs[0].Report == nil):
			return fmt.Errorf("of %q and %q, one is a report and the other a capture; give two of a kind, such as a frame log from beside the report", inputs[0].Label, in.Label)
		case in.Report != nil && len(in.Report.Monitors) == 0:
			return fmt.Errorf("the report %q has no monitor: it was stopped before any run had finished", in.Label)
		}
	}
	return nil
}
