package analysis

import (
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
)

// Name is the name of the files that Write writes, before .json and .html.
const Name = "analysis"

//go:embed page.html
var body string

var template = page.New(body)

// Write stores the JSON and the page in a folder.
func (a *Analysis) Write(folder string) error { return page.WriteNew(folder, Name, template, a) }

// Title names the capture.
func (a *Analysis) Title() string {
	if a.Application == "" {
		return page.Printable(a.File)
	}
	return page.Printable(a.Application + " in " + a.File)
}

// About says what was captured, on what, and for how long.
func (a *Analysis) About() []string {
	rows := "frames"
	if a.Sampled {
		rows = "samples"
	}
	length := fmt.Sprintf("%d %s in %s s", a.Frames, rows, a.Seconds.Text(1))
	if a.From >= 0.05 {
		length += fmt.Sprintf(", from %s s", a.From.Text(1))
	}
	return slices.DeleteFunc([]string{a.Layout, page.Printable(a.GPU), page.Printable(a.Resolution), length}, func(s string) bool { return s == "" })
}

// Basis says whether the figures come from measured or estimated presentation times.
func (a *Analysis) Basis() string {
	switch {
	case a.Sampled:
		return "The average is that of the samples' frame rates."
	case a.Measured():
		return "Presentation times are the file's own. The panel's own response is not measured."
	case a.Multiplier > 1:
		return "The file has no display times, so it cannot tell how evenly generated frames were shown."
	}
	return "The file has no display times, so the animation error is an estimate from its frame times, and frames that were never shown cannot be counted."
}

// Findings says in words what stands out.
func (a *Analysis) Findings() (findings []string) {
	const surplus = 0.01 // the share of frames that may go unshown without a word
	if a.Sampled {
		return []string{fmt.Sprintf("The game averaged about %s frames a second. Samples cannot tell whether it was smooth.", a.FPS.Text(0))}
	}
	if a.LeadsWithShown() {
		findings = append(findings, fmt.Sprintf("The screen showed %s frames a second, with %dx frame generation.", a.ShownFPS.Text(1), a.Multiplier))
	} else if a.Multiplier > 1 {
		findings = append(findings, fmt.Sprintf("%s frames a second were presented, with %dx frame generation.", a.FPS.Text(1), a.Multiplier))
	}
	switch limit := figures.UnevenLimit(a.MedianFrame()); {
	case a.Error.Mean > limit:
		findings = append(findings, fmt.Sprintf("Motion is uneven: it is off by %s ms a frame, and the limit is %s.", a.Error.Mean.Text(2), limit.Text(2)))
	case a.Error.Mean <= limit:
		findings = append(findings, fmt.Sprintf("Motion is even on the whole: it is off by %s ms a frame.", a.Error.Mean.Text(2)))
	}
	if a.Dropped > surplus*figures.Figure(a.Frames) {
		findings = append(findings, fmt.Sprintf("%s of %d frames were never shown: the game made %s a second, and the screen showed %s.",
			a.Dropped.Text(0), a.Frames, a.FPS.Text(1), a.ShownFPS.Text(1)))
	}
	return append(findings, a.hitchFinding())
}

func (a *Analysis) hitchFinding() string {
	if len(a.Hitches) == 0 {
		return "There was no hitch."
	}
	worst, count := a.Hitches[0], "There was 1 hitch. It"
	if a.HitchCount > 1 {
		count = fmt.Sprintf("There were %s hitches. The worst", a.HitchCount.Text(0))
	}
	cause := fmt.Sprintf("The %s was late.", worst.Cause)
	switch worst.Cause {
	case CauseUnknown:
		cause = "The file does not tell what was late."
	case CausePresentMode:
		cause = "The present mode changed there, as when an overlay or another window appears."
	default:
	}
	return fmt.Sprintf("%s lasted %s ms, at %s s. %s", count, worst.Ms.Text(1), worst.Seconds.Text(2), cause)
}

// Tiles returns the name and value of each headline figure.
func (a *Analysis) Tiles() [][2]string {
	if a.Sampled {
		return [][2]string{{"frames a second", a.FPS.Text(1)}, {"ms in the median sample", a.FrameTime.P50.Text(1)}, {"seconds", a.Seconds.Text(1)}}
	}
	tiles := [][2]string{{"frames a second", a.FPS.Text(1)}, {"1% low", a.Low1.Text(1)}}
	if a.LeadsWithShown() {
		tiles = [][2]string{{"frames shown a second", a.ShownFPS.Text(1)}, {"1% low, as shown", a.ShownLow1.Text(1)}, {"frame generation", fmt.Sprint(a.Multiplier, "x")}}
	} else if a.Measured() {
		tiles = append(tiles, [2]string{"never shown", a.Dropped.Text(0)})
	}
	return append(tiles, [2]string{"hitches", a.HitchCount.Text(0)}, [2]string{"ms of animation error", a.Error.Mean.Text(2)})
}

// Rows returns each figure's name and value.
func (a *Analysis) Rows() [][2]string {
	if a.Sampled {
		return [][2]string{{"Samples", fmt.Sprint(a.Frames)}, {"Average FPS", a.FPS.Text(1)}, {"Median sample (ms)", a.FrameTime.P50.Text(2)}}
	}
	var first, rest [][2]string
	for _, reading := range figures.Readings {
		row := [2]string{reading.Name, reading.Of(&a.Summary).Text(reading.Decimals)}
		if a.LeadsWithShown() && strings.HasPrefix(reading.Key, "shown") {
			first = append(first, row)
		} else {
			rest = append(rest, row)
		}
	}
	return append(append(first, rest...), [2]string{"Hitches", a.HitchCount.Text(0)})
}

// TimeChart plots the frame times, and over them the times on screen.
func (a *Analysis) TimeChart(title string) page.Chart {
	lines := []page.Line{{Color: page.Blue, Points: a.Intervals.Points}, {Color: page.Amber, Points: a.Shown.Points}}
	if a.LeadsWithShown() {
		lines = lines[1:]
	}
	return page.Chart{Title: title, Lines: lines}
}

// ErrorChart plots the animation error.
func (a *Analysis) ErrorChart(title string) page.Chart {
	return page.Chart{Title: title, Lines: []page.Line{{Color: page.Coral, Points: a.Errors.Points}}}
}

// Charts returns those that have points, on one scale.
func (a *Analysis) Charts() []page.Chart {
	charts := []page.Chart{a.TimeChart("Frame time")}
	if len(a.Errors.Points) > 0 {
		charts = append(charts, a.ErrorChart("Animation error"))
	}
	return page.ShareScales(charts, 1)
}

// Print writes the figures, the hitches and the findings.
func (a *Analysis) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s (%s)\n\n", a.Title(), strings.Join(a.About(), ", "))
	for _, row := range a.Rows() {
		fmt.Fprintf(table, "%s\t%s\n", row[0], row[1])
	}
	if len(a.Hitches) > 0 {
		fmt.Fprintln(table, "\nHITCH\tAT\tFRAME\tCPU\tGPU\tCAUSE")
	}
	for _, h := range a.Hitches {
		fmt.Fprintf(table, "%s ms\t%s s\t%d\t%s\t%s\t%s\n", h.Ms.Text(1), h.Seconds.Text(2), h.Frame, h.CPU.Text(1), h.GPU.Text(1), h.Cause)
	}
	fmt.Fprintln(table)
	for _, line := range slices.Concat(a.Findings(), a.Warnings, []string{a.Basis()}) {
		fmt.Fprintln(table, page.Printable(line))
	}
	return table.Flush()
}
