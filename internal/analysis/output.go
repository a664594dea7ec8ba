package analysis

import (
	_ "embed"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
)

// Name is that of the files that Write writes, before .json and .html.
const Name = "analysis"

//go:embed page.html
var body string

var template = page.New(body)

// Write stores the JSON and the page in a folder.
func (a *Analysis) Write(folder string) error { return page.Write(folder, Name, template, a) }

// Title names the capture.
func (a *Analysis) Title() string {
	if a.Application == "" {
		return page.Printable(a.File)
	}
	return page.Printable(a.Application + " in " + a.File)
}

// Basis says what the figures rest on.
func (a *Analysis) Basis() string {
	if a.Measured() {
		return "Show times are the file's own. The panel's own response is not measured."
	}
	return "The file has no display times, so the animation error is an estimate from its frame times, and frames that were never shown cannot be counted."
}

// Findings says in words what stands out.
func (a *Analysis) Findings() (findings []string) {
	// Judder shows from about this share of a frame, and a surplus of frames from this share of them.
	const judder, surplus = 0.05, 0.01
	switch frame := larger(a.ShownTime.P50, a.FrameTime.P50); {
	case a.Error.Mean > judder*frame:
		findings = append(findings, fmt.Sprintf("Motion is uneven: it is off by %s ms in an average frame of %s.", a.Error.Mean.Text(2), frame.Text(1)))
	case a.Error.Mean.Known():
		findings = append(findings, fmt.Sprintf("Motion is even on the whole: it is off by %s ms a frame.", a.Error.Mean.Text(2)))
	}
	if a.Dropped > surplus*figures.Figure(a.Frames) {
		findings = append(findings, fmt.Sprintf("%s of %d frames were never shown: the game made %s a second, and the screen showed %s.",
			a.Dropped.Text(0), a.Frames, a.FPS.Text(1), a.ShownFPS.Text(1)))
	}
	if len(a.Hitches) == 0 {
		return append(findings, "There was no hitch.")
	}
	worst, cause := a.Hitches[0], "The file does not tell what was late."
	if worst.Cause != CauseUnknown {
		cause = fmt.Sprintf("The %s was late.", worst.Cause)
	}
	return append(findings, fmt.Sprintf("The worst hitch lasted %s ms, at %s s. %s", worst.Ms.Text(1), worst.Seconds.Text(2), cause))
}

// Rows returns each figure's name and value.
func (a *Analysis) Rows() (rows [][2]string) {
	for _, reading := range figures.Readings {
		rows = append(rows, [2]string{reading.Name, reading.Of(&a.Summary).Text(reading.Decimals)})
	}
	return rows
}

// TimeChart plots the frame times, and over them the times on screen.
func (a *Analysis) TimeChart(title string) page.Chart {
	return page.Chart{Title: title, Lines: []page.Line{{Color: page.Blue, Points: a.Intervals.Points}, {Color: page.Amber, Points: a.Shown.Points}}}
}

// ErrorChart plots the animation error.
func (a *Analysis) ErrorChart(title string) page.Chart {
	return page.Chart{Title: title, Lines: []page.Line{{Color: page.Coral, Points: a.Errors.Points}}}
}

// Charts returns both, on one scale.
func (a *Analysis) Charts() []page.Chart {
	return page.ShareScales([]page.Chart{a.TimeChart("Frame time"), a.ErrorChart("Animation error")}, 1)
}

// Print writes the figures, the hitches and the findings.
func (a *Analysis) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s (%s, %s s)\n\n", a.Title(), a.Layout, a.Seconds.Text(1))
	for _, row := range a.Rows() {
		fmt.Fprintf(table, "%s\t%s\n", row[0], row[1])
	}
	if len(a.Hitches) > 0 {
		fmt.Fprintln(table, "\nHITCH\tAT\tFRAME\tCPU\tGPU\tLATE")
	}
	for _, h := range a.Hitches {
		fmt.Fprintf(table, "%s ms\t%s s\t%d\t%s\t%s\t%s\n", h.Ms.Text(1), h.Seconds.Text(2), h.Frame, h.CPU.Text(1), h.GPU.Text(1), h.Cause)
	}
	fmt.Fprintln(table)
	for _, line := range append(a.Findings(), a.Basis()) {
		fmt.Fprintln(table, line)
	}
	return table.Flush()
}
