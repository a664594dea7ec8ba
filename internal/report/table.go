package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/evenstep/evenstep/internal/bench/probe"
	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
)

// Row is one figure of a monitor, or of each of its runs. The terminal and the page show the same rows.
type Row struct {
	Name  string
	Cells []Cell
}

// Cell is a figure, and its standard deviation between repeats, if there were any.
type Cell struct{ Value, Spread string }

func cell(m *Monitor, measure figures.Measure, value figures.Figure, spreads figures.Spreads) Cell {
	c := Cell{Value: value.Text(measure.Decimals)}
	if spread, ok := spreads[measure.Key]; ok && len(m.Spread) > 0 {
		c.Spread = "±" + spread.SD.Text(max(measure.Decimals, 1))
	}
	return c
}

// countsMisses is true of the figures that the tables leave to the JSON, so that a reader meets one count: the verdict's.
func countsMisses(measure figures.Measure) bool { return strings.HasPrefix(measure.Key, "missed") }

// cellOf returns one of the [MonitorReadings], by its key.
func (m *Monitor) cellOf(key string) Cell {
	reading := MonitorReadings[slices.IndexFunc(MonitorReadings, func(r figures.Reading[Monitor]) bool { return r.Key == key })]
	return cell(m, reading.Measure, reading.Of(m), m.Spread)
}

// rows returns the figures of the whole monitor.
func (m *Monitor) rows() (rows []Row) {
	for _, reading := range MonitorReadings {
		if !countsMisses(reading.Measure) {
			rows = append(rows, Row{reading.Name, []Cell{m.cellOf(reading.Key)}})
		}
	}
	return rows
}

// Place returns a monitor's rank in words, or "" if it has no rival. A simulated display is none to a real monitor.
func (r *Report) Place(m *Monitor) string {
	ranked := r.Ranked()
	rivals := slices.DeleteFunc(slices.Clone(ranked), func(other *Monitor) bool { return other.Simulated != ranked[0].Simulated })
	if len(rivals) == 1 || !slices.Contains(rivals, m) {
		return ""
	}
	return page.Ordinal(m.Rank)
}

// rangeText says what the probe found of VRR.
func (m *Monitor) rangeText() string {
	switch followed := m.VariableRefresh; {
	case followed != nil && followed.reachesTheFloor():
		return fmt.Sprintf("≤%.0f–%.0f Hz", followed.MinHz, followed.MaxHz)
	case followed != nil:
		return fmt.Sprintf("%.0f–%.0f Hz", followed.MinHz, followed.MaxHz)
	case m.DeadlineMs.Known():
		return "fixed"
	}
	return "unknown"
}

// reachesTheFloor reports whether the probe found no bottom.
func (r *Range) reachesTheFloor() bool { return math.Round(float64(r.MinHz)) <= probe.LowestHz }

// Doubling says what a driver's frame doubling does to the ranges, if there are any.
func (r *Report) Doubling() string {
	if !slices.ContainsFunc(r.Monitors, func(m Monitor) bool { return m.VariableRefresh != nil }) {
		return ""
	}
	return fmt.Sprintf("A driver that doubles slow frames (LFC) makes a range reach below the panel's own. The search ends at %d Hz.", probe.LowestHz)
}

// RunRows lays the runs side by side. It leaves out a figure that none has.
func (m *Monitor) RunRows() (rows []Row) {
	for _, reading := range RunReadings {
		row := Row{Name: reading.Name}
		for i := range m.Runs {
			row.Cells = append(row.Cells, cell(m, reading.Measure, reading.Of(&m.Runs[i]), m.Runs[i].Spread))
		}
		if !countsMisses(reading.Measure) && slices.ContainsFunc(m.Runs, func(run Run) bool { return reading.Of(&run).Known() }) {
			rows = append(rows, row)
		}
	}
	return rows
}

// Print writes each monitor's figures, and then the ranking and the verdicts.
func (r *Report) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if r.Label != "" {
		fmt.Fprintf(table, "%s\n\n", page.Printable(r.Label))
	}
	for _, m := range r.monitors() {
		fmt.Fprint(table, m.Title())
		for i := range m.Runs {
			fmt.Fprint(table, "\t", m.Runs[i].Interpolation)
		}
		for _, row := range append(m.RunRows(), m.rows()...) {
			fmt.Fprint(table, "\n", row.Name)
			for _, c := range row.Cells {
				fmt.Fprint(table, "\t", strings.TrimSpace(c.Value+" "+c.Spread))
			}
		}
		fmt.Fprint(table, "\n\n")
	}
	fmt.Fprintln(table, "RANK\tMONITOR\tREPORTED\tMEASURED\tVRR\tMISSED\tBLUR\tERROR\tLATENCY\tDEADLINE")
	for _, m := range r.Ranked() {
		missed, _ := m.vsyncMisses()
		fmt.Fprintf(table, "%s\t%s\t%.2f Hz\t%s\t%s\t%d\t%s\t%s\t%s\t%s\n", r.Place(m), m.Title(), m.ReportedHz, m.MeasuredHz.WithUnit(2, "Hz"),
			m.rangeText(), missed, m.BlurPx.WithUnit(1, "px"), m.Error().WithUnit(3, "ms"), m.Latency("vsync").WithUnit(1, "ms"), m.DeadlineMs.WithUnit(1, "ms"))
	}
	fmt.Fprintf(table, "Blur is that of an object followed at %d pixels a second.\n", r.BlurSpeed)
	if r.Doubling() != "" {
		fmt.Fprintln(table, r.Doubling())
	}
	fmt.Fprintln(table)
	for _, m := range r.Ranked() {
		fmt.Fprintf(table, "%s\n  %s %s\n", m.Title(), m.Verdict, m.Basis())
		if len(m.Warnings) > 0 {
			fmt.Fprintf(table, "  Not to be trusted: %s.\n", strings.Join(m.Warnings, ", "))
		}
	}
	fmt.Fprintf(table, "\n%s\n", r.Sameness())
	if r.Partial {
		fmt.Fprintln(table, "This report is partial.")
	}
	return table.Flush()
}
