// Package compare puts two reports, or two captures, side by side, and says which differences exceed the noise.
package compare

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/internal/analysis"
	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
	"github.com/evenstep/evenstep/internal/report"
)

const format = 1

// Side is a report or a capture.
type Side struct {
	Label   string
	Report  *report.Report
	Capture *analysis.Analysis
}

// Comparison is comparison.json.
type Comparison struct {
	Format   int       `json:"format"`
	A        string    `json:"a"`
	B        string    `json:"b"`
	Worse    []string  `json:"worse"`  // the ways in which B is
	Better   []string  `json:"better"` // and in which it is that
	Sections []Section `json:"sections"`

	a, b Side
}

// Section is a pair of monitors, or of captures.
type Section struct {
	Title    string   `json:"title"`
	Verdicts []string `json:"verdicts"` // A's and B's, for monitors
	Notes    []string `json:"notes"`
	Rows     []Row    `json:"figures"`
}

// New compares b with a.
func New(a, b Side) (*Comparison, error) {
	if a.Label == b.Label {
		a.Label, b.Label = a.Label+" (A)", b.Label+" (B)"
	}
	c := &Comparison{Format: format, A: page.Printable(a.Label), B: page.Printable(b.Label), Worse: []string{}, Better: []string{}, a: a, b: b}
	switch {
	case (a.Report == nil) != (b.Report == nil):
		return nil, errors.New("one is a report and the other a capture; give two of a kind, such as a frame log from beside the report")
	case a.Report == nil:
		c.addCaptures(a.Capture, b.Capture)
	case len(a.Report.Monitors) == 0 || len(b.Report.Monitors) == 0:
		return nil, errors.New("a report has no monitor: it was stopped before any run had finished")
	default:
		c.addReports(a.Report, b.Report)
	}
	return c, nil
}

const unlikeShowTimes = "One has measured show times and the other estimates, so animation error and latency are not judged."

func (c *Comparison) addCaptures(a, b *analysis.Analysis) {
	s := Section{Title: "Frames", Verdicts: []string{}, Notes: []string{}, Rows: rows(figures.Readings, &a.Summary, &b.Summary, a.Spread, b.Spread)}
	if a.ShowTimes != b.ShowTimes {
		s.setAside(unlikeShowTimes)
	} else if !a.Measured() {
		s.Notes = append(s.Notes, "Neither file has display times, so the animation error is an estimate.")
	}
	c.add(s, "")
}

// addReports pairs monitors of one name and mode, and then the rest in order.
func (c *Comparison) addReports(a, b *report.Report) {
	if b.Partial && !a.Partial {
		c.Worse = append(c.Worse, "it is partial")
	}
	left, partners := slices.Clone(b.Monitors), make([]*report.Monitor, len(a.Monitors))
	for _, fits := range [...]func(m, other *report.Monitor) bool{
		func(m, other *report.Monitor) bool { return m.Name == other.Name && m.ReportedHz == other.ReportedHz },
		func(m, other *report.Monitor) bool { return m.Simulated == other.Simulated },
		func(_, _ *report.Monitor) bool { return true },
	} {
		for i := range a.Monitors {
			if j := slices.IndexFunc(left, func(other report.Monitor) bool { return fits(&a.Monitors[i], &other) }); j >= 0 && partners[i] == nil {
				partner := left[j]
				partners[i], left = &partner, slices.Delete(left, j, j+1)
			}
		}
	}
	for i, partner := range partners {
		if m := &a.Monitors[i]; partner == nil {
			c.Worse = append(c.Worse, "it lacks "+m.Title())
		} else {
			c.addMonitors(m, partner)
		}
	}
	for i := range left {
		c.Sections = append(c.Sections, Section{Title: left[i].Title(), Verdicts: []string{}, Notes: []string{"Only " + c.B + " has it."}, Rows: []Row{}})
	}
}

func (c *Comparison) addMonitors(a, b *report.Monitor) {
	s := Section{
		Title: a.Title(), Verdicts: []string{page.Printable(a.Verdict), page.Printable(b.Verdict)},
		Notes: []string{"From the animation error on, the figures are those of the linear run."},
		Rows: append(rows(report.MonitorReadings, a, b, a.Spread, b.Spread),
			rows(report.RunReadings, &a.Runs[0], &b.Runs[0], a.Runs[0].Spread, b.Runs[0].Spread)...),
	}
	if b.Title() != a.Title() {
		s.Title += " and " + b.Title()
	}
	if a.ShowTimes != b.ShowTimes {
		s.setAside(unlikeShowTimes)
	} else if c.a.Report.Format != c.b.Report.Format {
		s.setAside("Format 1 counts a swap that returns late as an error, so animation error is not judged.")
	}
	for i, m := range [...]*report.Monitor{a, b} {
		if len(m.Warnings) > 0 {
			s.Notes = append(s.Notes, page.Printable(fmt.Sprintf("%s is not to be trusted: %s.", [...]string{c.A, c.B}[i], strings.Join(m.Warnings, ", "))))
		}
	}
	switch where := " on " + s.Title; {
	case a.Smooth && !b.Smooth, a.Freezes == 0 && b.Freezes > 0:
		c.Worse = append(c.Worse, "the verdict"+where)
	case b.Smooth && !a.Smooth:
		c.Better = append(c.Better, "the verdict"+where)
	}
	c.add(s, " on "+s.Title)
}

// setAside keeps the figures that rest on show times from being judged.
func (s *Section) setAside(why string) {
	s.Notes = append(s.Notes, why)
	for i := range s.Rows {
		if row := &s.Rows[i]; strings.HasPrefix(row.Key, "animation_error") || strings.HasPrefix(row.Key, "latency") {
			row.Change, row.Noise, row.NoiseMeasured = NotJudged, figures.Unknown(), false
		}
	}
}

func (c *Comparison) add(s Section, where string) {
	c.Sections = append(c.Sections, s)
	for _, row := range s.Rows {
		switch row.Change {
		case Worse:
			c.Worse = append(c.Worse, row.Name+where)
		case Better:
			c.Better = append(c.Better, row.Name+where)
		default:
		}
	}
}

// Check fails if B is worse in any way.
func (c *Comparison) Check() error {
	if len(c.Worse) > 0 {
		return fmt.Errorf("%s is worse than %s: %s", c.B, c.A, strings.Join(c.Worse, "; "))
	}
	return nil
}
