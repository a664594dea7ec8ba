package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Row is one figure across a monitor's runs. The terminal and the page show the same rows.
type Row struct {
	Name  string
	Cells []string
}

// Rows lays a monitor's runs side by side.
func (m Monitor) Rows() []Row {
	var rows []Row
	for _, run := range m.Runs {
		for i, cell := range [][2]string{
			{"", run.Interpolation},
			{"Animation error, mean (ms)", run.Error.Mean.Text(3)},
			{"Animation error, p99 (ms)", run.Error.P99.Text(3)},
			{"Animation error, mean (px)", run.ErrorPixels.Mean.Text(3)},
			{"Frames", fmt.Sprint(run.Frames)},
			{"Average FPS", run.FPS.Text(1)},
			{"1% low FPS", run.Low1.Text(1)},
			{"0.1% low FPS", run.Low01.Text(1)},
			{"Frame time, p50 (ms)", run.FrameTime.P50.Text(2)},
			{"Frame time, p95 (ms)", run.FrameTime.P95.Text(2)},
			{"Frame time, p99 (ms)", run.FrameTime.P99.Text(2)},
			{"Frame time, max (ms)", run.FrameTime.Max.Text(2)},
			{"Missed refreshes", fmt.Sprint(run.Missed)},
			{"Frames with 0 steps", fmt.Sprint(run.Steps[0])},
			{"Frames with 1 step", fmt.Sprint(run.Steps[1])},
			{"Frames with 2 or more", fmt.Sprint(run.Frames - run.Steps[0] - run.Steps[1])},
			{"Update CPU (ms)", run.UpdateMs.Text(3)},
			{"Draw CPU (ms)", run.DrawMs.Text(3)},
			{"GPU (ms)", run.GPUMs.Text(3)},
			{"GC pauses", fmt.Sprint(run.GCPauses)},
			{"GC pauses (ms)", run.GCMs.Text(2)},
		} {
			if i == len(rows) {
				rows = append(rows, Row{Name: cell[0]})
			}
			rows[i].Cells = append(rows[i].Cells, cell[1])
		}
	}
	return rows
}

// Print writes each monitor's figures, and then the verdicts.
func (r *Report) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, m := range r.Monitors {
		rows := m.Rows()
		rows[0].Name = m.Title()
		for _, row := range rows {
			fmt.Fprintf(table, "%s\t%s\n", row.Name, strings.Join(row.Cells, "\t"))
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintln(table, "MONITOR\tREPORTED\tMEASURED\tVSYNC\tVERDICT")
	for _, m := range r.Monitors {
		vsync, caveat := "held", ""
		if !m.VSync {
			vsync = "did not hold"
		}
		if len(m.Warnings) > 0 {
			caveat = " Not to be trusted: " + strings.Join(m.Warnings, ", ") + "."
		}
		fmt.Fprintf(table, "%s\t%.2f Hz\t%.2f Hz\t%s\t%s%s\n", m.Title(), m.ReportedHz, m.MeasuredHz, vsync, m.Verdict, caveat)
	}
	fmt.Fprintf(table, "\n%s\nShow times are estimated from when swaps return.\n", r.Sameness())
	if r.Partial {
		fmt.Fprintln(table, "This report is partial.")
	}
	return table.Flush()
}
