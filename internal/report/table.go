package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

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

// Rows returns the figures of the whole monitor.
func (m *Monitor) Rows() (rows []Row) {
	for _, reading := range MonitorReadings {
		rows = append(rows, Row{reading.Name, []Cell{cell(m, reading.Measure, reading.Of(m), m.Spread)}})
	}
	return rows
}

// RunRows lays the runs side by side. It leaves out a figure that none has.
func (m *Monitor) RunRows() (rows []Row) {
	for _, reading := range RunReadings {
		row := Row{Name: reading.Name}
		for i := range m.Runs {
			row.Cells = append(row.Cells, cell(m, reading.Measure, reading.Of(&m.Runs[i]), m.Runs[i].Spread))
		}
		if slices.ContainsFunc(m.Runs, func(run Run) bool { return reading.Of(&run).Known() }) {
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
		for _, row := range append(m.RunRows(), m.Rows()...) {
			fmt.Fprint(table, "\n", row.Name)
			for _, c := range row.Cells {
				fmt.Fprint(table, "\t", strings.TrimSpace(c.Value+" "+c.Spread))
			}
		}
		fmt.Fprint(table, "\n\n")
	}
	fmt.Fprintln(table, "RANK\tMONITOR\tREPORTED\tMEASURED\tBLUR\tERROR\tLATENCY\tSHOW TIMES")
	for _, m := range r.Ranked() {
		fmt.Fprintf(table, "%d\t%s\t%.2f Hz\t%s Hz\t%s px\t%s ms\t%s ms\t%s\n",
			m.Rank, m.Title(), m.ReportedHz, m.MeasuredHz.Text(2), m.BlurPx.Text(1), m.Error().Text(3), m.Latency("vsync").Text(1), m.ShowTimes)
	}
	fmt.Fprintf(table, "Blur is that of an object followed at %d pixels a second.\n\n", r.BlurSpeed)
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
