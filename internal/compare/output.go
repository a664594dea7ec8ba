package compare

import (
	_ "embed"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/page"
)

// Name is the name of the files that Write writes, before .json and .html.
const Name = "comparison"

var (
	//go:embed page.html
	pairBody string
	//go:embed ranking.html
	rankingBody string
	//go:embed charts.html
	charts string

	pairPage, rankingPage = page.New(pairBody + charts), page.New(rankingBody + charts)
)

// Write stores the JSON and the page in a folder.
func (c *Comparison) Write(folder string) error { return page.WriteNew(folder, Name, pairPage, c) }

// Headline sums the comparison up.
func (c *Comparison) Headline() string {
	switch worse, better := len(c.Worse) > 0, len(c.Better) > 0; {
	case worse && better:
		return fmt.Sprintf("%s is worse than %s in some ways, and better in others.", c.B, c.A)
	case worse:
		return fmt.Sprintf("%s is worse than %s.", c.B, c.A)
	case better:
		return fmt.Sprintf("%s is better than %s.", c.B, c.A)
	}
	return fmt.Sprintf("No difference between %s and %s exceeds the noise.", c.A, c.B)
}

// Key says how to read the noise.
func (*Comparison) Key() string {
	return "The noise comes from how a figure varied between repeats, or between the parts of one run. With ~ it is a rule of thumb; bench --repeat measures it."
}

// Cells returns A, B, their difference, and the noise.
func (r Row) Cells() [4]string {
	difference, sign, noise := r.B-r.A, "", ""
	if difference >= 0 {
		sign = "+"
	}
	if r.Noise.Known() {
		noise = "±" + r.Noise.Text(r.decimals)
		if !r.NoiseMeasured {
			noise = "~" + r.Noise.Text(r.decimals)
		}
	}
	return [...]string{r.A.Text(r.decimals), r.B.Text(r.decimals), sign + difference.Text(r.decimals), noise}
}

// Significant reports whether the difference exceeds the noise.
func (r Row) Significant() bool { return r.Change == Better || r.Change == Worse }

// Percents returns A and B as percentages of the larger.
func (r Row) Percents() [2]int {
	percent := func(f figures.Figure) int { return int(100 * f / max(r.A, r.B)) }
	return [...]int{percent(r.A), percent(r.B)}
}

// TimeCharts plots the frame times of each side's first capture. Reports hold no frames, and have none.
func (c *Comparison) TimeCharts() []page.Chart {
	if c.a.Report != nil {
		return nil
	}
	return page.ShareScales([]page.Chart{c.a.Captures[0].TimeChart(c.a.firstTitle()), c.b.Captures[0].TimeChart(c.b.firstTitle())}, 1)
}

// ErrorCharts plots their animation error, if both have any.
func (c *Comparison) ErrorCharts() []page.Chart {
	if len(c.a.Captures[0].Errors.Points) == 0 || len(c.b.Captures[0].Errors.Points) == 0 {
		return nil
	}
	return page.ShareScales([]page.Chart{c.a.Captures[0].ErrorChart(c.a.firstTitle()), c.b.Captures[0].ErrorChart(c.b.firstTitle())}, 1)
}

func (in *Input) firstTitle() string {
	if len(in.Captures) > 1 {
		return page.Printable(in.Label + ", its first run")
	}
	return page.Printable(in.Label)
}

// Print writes each section, and then the headline.
func (c *Comparison) Print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, s := range c.Sections {
		fmt.Fprintf(table, "%s\t%s\t%s\tdifference\tnoise\t\n", s.Title, c.A, c.B)
		for _, row := range s.Rows {
			cells, change := row.Cells(), row.Change
			if change == NotJudged {
				change = ""
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", row.Name, cells[0], cells[1], cells[2], cells[3], change)
		}
		for i, verdict := range s.Verdicts {
			fmt.Fprintf(table, "%s: %s\n", [...]string{c.A, c.B}[i], verdict)
		}
		for _, note := range s.Notes {
			fmt.Fprintln(table, note)
		}
		fmt.Fprintln(table)
	}
	fmt.Fprintf(table, "%s\n%s\n", c.Key(), c.Headline())
	return table.Flush()
}
