package compare

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
)

// Write stores the JSON and the page in a folder.
func (r *Ranking) Write(folder string) error { return page.WriteNew(folder, Name, rankingPage, r) }

// Headline sums the ranking up.
func (r *Ranking) Headline() string {
	ranked := r.Ranked()
	if len(ranked) == 1 {
		return fmt.Sprintf("%s averages %s frames a second.", ranked[0].Label, ranked[0].FPS.Text(1))
	}
	first, second := ranked[0], ranked[1]
	if first.spread(fpsKey).Min <= second.spread(fpsKey).Max {
		return fmt.Sprintf("%s and %s are the fastest, and their repeats overlap.", first.Label, second.Label)
	}
	if first.FPS.Text(1) == second.FPS.Text(1) {
		return fmt.Sprintf("%s and %s are the fastest, at %s frames a second.", first.Label, second.Label, first.FPS.Text(1))
	}
	return fmt.Sprintf("%s is the fastest: %s frames a second, which is %s%% more than %s.",
		first.Label, first.FPS.Text(1), (100 * (first.FPS/second.FPS - 1)).Text(1), second.Label)
}

// spread is unknown where there were no repeats.
func (e *Entry) spread(key string) figures.Spread {
	if spread, ok := e.Spread[key]; ok {
		return spread
	}
	return figures.Spread{Min: figures.Unknown(), Max: figures.Unknown(), SD: figures.Unknown()}
}

// About says what an entry was captured on, and how.
func (e *Entry) About() string {
	parts := []string{e.GPU, e.Resolution}
	if e.Multiplier > 1 {
		parts = append(parts, fmt.Sprintf("%dx frame generation", e.Multiplier))
	}
	if e.Sampled {
		parts = append(parts, "samples")
	}
	if e.Repeats > 1 {
		parts = append(parts, fmt.Sprint(e.Repeats, " runs"))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

// Bar is a frame rate, and where it and its repeats lie, in percent of the chart's width.
type Bar struct {
	Class, Value, Spread   string
	Width, From, RangeSize float64
}

// Bars returns an entry's average and its 1% low, on the scale of all entries.
func (r *Ranking) Bars(e *Entry) []Bar {
	var widest figures.Figure
	for _, entry := range r.Entries {
		for _, fps := range []figures.Figure{entry.FPS, entry.Low1, entry.spread(fpsKey).Max} {
			if fps.Known() {
				widest = max(widest, fps)
			}
		}
	}
	percent := func(fps figures.Figure) float64 {
		if share := fps / widest; share.Known() {
			return math.Round(1000*float64(share)) / 10
		}
		return 0
	}
	bar := func(class string, fps figures.Figure, spread figures.Spread) Bar {
		return Bar{class, fps.Text(1), plusOrMinus(spread), percent(fps), percent(spread.Min), percent(spread.Max - spread.Min)}
	}
	return []Bar{bar("blue", e.FPS, e.spread(fpsKey)), bar("amber", e.Low1, e.spread(lowKey))}
}

func plusOrMinus(spread figures.Spread) string {
	if !spread.SD.Known() {
		return ""
	}
	return "±" + spread.SD.Text(1)
}

// Curves overlays the percentile curves. It is empty if no input has one, as reports and samples have not.
func (r *Ranking) Curves() []page.Chart {
	chart := page.Chart{Percentiles: true}
	for _, e := range r.Entries {
		if len(e.Line.Points) > 0 {
			chart.Lines = append(chart.Lines, e.Line)
		}
	}
	if len(chart.Lines) == 0 {
		return nil
	}
	return page.ShareScales([]page.Chart{chart}, 1)
}

// Headings names an entry's [Entry.Cells].
func (*Ranking) Headings() []string {
	return []string{"FPS", "1% low", "0.1% low", "p50 (ms)", "p99 (ms)", "Error (ms)", "Hitches"}
}

// Cells returns an entry's row of the table.
func (e *Entry) Cells() []string {
	return []string{
		strings.TrimSpace(e.FPS.Text(1) + " " + plusOrMinus(e.spread(fpsKey))),
		strings.TrimSpace(e.Low1.Text(1) + " " + plusOrMinus(e.spread(lowKey))),
		e.Low01.Text(1), e.P50.Text(2), e.P99.Text(2), e.Error.Text(2), strings.TrimSuffix(e.Hitches.Text(1), ".0"),
	}
}

// Key says how to read the table.
func (*Ranking) Key() string {
	return "A figure is the mean of the runs, and ± is the standard deviation between them. Under frame generation, lows and percentiles are of the times on screen."
}

// Print writes the table, the fastest first.
func (r *Ranking) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "Rank\tInput\t%s\t\n", strings.Join(r.Headings(), "\t"))
	for _, e := range r.Ranked() {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", page.Ordinal(e.Rank), e.Label, strings.Join(e.Cells(), "\t"), e.About())
	}
	fmt.Fprintln(table)
	for _, line := range slices.Concat(r.Notes, []string{r.Key(), r.Headline()}) {
		fmt.Fprintln(table, line)
	}
	return table.Flush()
}

// PrintCSV writes a header, and a row for each input in the order given. An unknown figure is an empty cell.
func (r *Ranking) PrintCSV(out io.Writer) error {
	rows := [][]string{{
		"label", "rank", "repeats", "gpu", "resolution", "frame_generation", "sampled",
		"seconds", "fps", "fps_min", "fps_max", "fps_sd", "shown_fps", "low_1_percent_fps", "low_1_percent_fps_sd",
		"low_0_1_percent_fps", "p50_ms", "p99_ms", "animation_error_ms", "hitch_count",
	}}
	for _, e := range r.Entries {
		row := []string{asText(e.Label), fmt.Sprint(e.Rank), fmt.Sprint(e.Repeats), asText(e.GPU), asText(e.Resolution), fmt.Sprint(e.Multiplier), fmt.Sprint(e.Sampled)}
		fps := e.spread(fpsKey)
		for _, f := range []figures.Figure{e.Seconds, e.FPS, fps.Min, fps.Max, fps.SD, e.ShownFPS, e.Low1, e.spread(lowKey).SD, e.Low01, e.P50, e.P99, e.Error, e.Hitches} {
			row = append(row, strings.TrimPrefix(f.Text(3), "n/a"))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
