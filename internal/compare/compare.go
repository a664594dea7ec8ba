// Package compare ranks reports or captures and, of two, says which differences exceed the noise.
package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
	"github.com/evenstep/evenstep/internal/report"
)

const format = 1

// Comparison is comparison.json for two inputs.
type Comparison struct {
	Format   int       `json:"format"`
	A        string    `json:"a"`
	B        string    `json:"b"`
	Worse    []string  `json:"worse"`  // the ways in which B is worse
	Better   []string  `json:"better"` // the ways in which B is better
	Sections []Section `json:"sections"`

	Ranking *Ranking `json:"-"`
	a, b    Input
}

// Section is a pair of monitors, or of captures.
type Section struct {
	Title    string   `json:"title"`
	Verdicts []string `json:"verdicts"` // A's and B's, for monitors
	Notes    []string `json:"notes"`
	Rows     []Row    `json:"figures"`
}

// New compares b with a.
func New(a, b Input) (*Comparison, error) {
	if a.Label == b.Label {
		a.Label, b.Label = a.Label+" (A)", b.Label+" (B)"
	}
	ranking, err := Rank([]Input{a, b})
	if err != nil {
		return nil, err
	}
	c := &Comparison{Format: format, A: page.Printable(a.Label), B: page.Printable(b.Label), Worse: []string{}, Better: []string{}, Ranking: ranking, a: a, b: b}
	if a.Report == nil {
		c.addCaptures(&a, &b)
	} else {
		c.addReports(a.Report, b.Report)
	}
	return c, nil
}

const unlikeShowTimes = "One has measured presentation times and the other estimates, so animation error and latency are not judged."

func (c *Comparison) addCaptures(a, b *Input) {
	s := Section{Title: "Frames", Verdicts: []string{}, Notes: slices.Clone(c.Ranking.Notes)}
	long := min(a.frames(), b.frames()) >= enoughFrames && !a.sampled() && !b.sampled()
	for _, reading := range figures.Readings {
		s.addRow(reading.Measure, a.read(reading), b.read(reading), long)
	}
	switch {
	case a.sampled() || b.sampled():
		s.setAside("Samples hold few of the frames, so only the average frame rate is judged. A freeze may go unseen.", "frame_time")
	case a.measured() != b.measured():
		s.setAside(unlikeShowTimes, needPresentationTimes...)
	case !a.measured():
		s.Notes = append(s.Notes, "Neither file has display times, so the animation error is an estimate.")
	}
	if most := max(a.Captures[0].Multiplier, b.Captures[0].Multiplier); most > 1 {
		s.setAside(fmt.Sprintf("With %dx frame generation, presents come in bursts, so times on screen are judged and frame times are not.", most), "frame_time", "low_")
	}
	c.addFreezes(&s, freezesOf(a), freezesOf(b))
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
			j := slices.IndexFunc(left, func(other report.Monitor) bool { return fits(&a.Monitors[i], &other) })
			if j >= 0 && partners[i] == nil {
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
		Notes: []string{"From the animation error on, each figure is that of the worst run that interpolates."},
	}
	long := min(framesOf(a), framesOf(b)) >= enoughFrames
	for _, reading := range slices.Concat(report.MonitorReadings, report.ProbeReadings) {
		measure := reading.Measure
		if measure.Key == "missed_percent" {
			measure.Least = max(measure.Least, missNoise(a, b))
		}
		s.addRow(measure, estimate{reading.Of(a), a.Spread[reading.Key]}, estimate{reading.Of(b), b.Spread[reading.Key]}, long)
	}
	for _, reading := range report.RunReadings {
		s.addRow(reading.Measure, worstRun(a, reading), worstRun(b, reading), long)
	}
	if b.Title() != a.Title() {
		s.Title += " and " + b.Title()
	}
	if a.ShowTimes != b.ShowTimes {
		s.setAside(unlikeShowTimes, needPresentationTimes...)
	} else if (c.a.Report.Format == 1) != (c.b.Report.Format == 1) {
		s.setAside("Format 1 counts a swap that returns late as an error, so animation error is not judged.", needPresentationTimes...)
	}
	for i, m := range [...]*report.Monitor{a, b} {
		if len(m.Warnings) > 0 {
			s.Notes = append(s.Notes, page.Printable(fmt.Sprintf("%s is not to be trusted: %s.", [...]string{c.A, c.B}[i], strings.Join(m.Warnings, ", "))))
		}
	}
	switch where := " on " + s.Title; {
	case a.ClearlySmooth() && !b.Smooth, b.Freezes > a.Freezes:
		c.Worse = append(c.Worse, "the verdict"+where)
	case b.ClearlySmooth() && !a.Smooth:
		c.Better = append(c.Better, "the verdict"+where)
	}
	c.add(s, " on "+s.Title)
}

// worstRun returns a figure of the run in which it is worst. One that is never judged is from the run with the most error.
func worstRun(m *report.Monitor, reading figures.Reading[report.Run]) estimate {
	worst := m.WorstRun()
	for _, run := range m.InterpolatedRuns() {
		if figures.Figure(reading.Better)*(reading.Of(run)-reading.Of(worst)) < 0 {
			worst = run
		}
	}
	return estimate{reading.Of(worst), worst.Spread[reading.Key]}
}

// framesOf counts the frames of a monitor's worst run.
func framesOf(m *report.Monitor) int { return m.WorstRun().Frames }

// needPresentationTimes holds the key prefixes of the figures that need measured presentation times.
var needPresentationTimes = []string{"animation_error", "latency"}

// setAside keeps the figures whose keys have some prefixes from being judged.
func (s *Section) setAside(why string, prefixes ...string) {
	s.Notes = append(s.Notes, why)
	for i := range s.Rows {
		row := &s.Rows[i]
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(row.Key, prefix) }) {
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
