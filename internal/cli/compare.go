package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evenstep/evenstep/internal/analysis"
	"github.com/evenstep/evenstep/internal/capture"
	"github.com/evenstep/evenstep/internal/compare"
	"github.com/evenstep/evenstep/internal/report"
)

type compareCommand struct {
	Inputs []string `arg:"" help:"Captures, or folders of captures that repeat one setup; or reports, by report.json or its folder. Of two, the first is the one before."`

	Label       []string `sep:"none" placeholder:"TEXT" help:"What to call the first input and then, given again, the next. The default is a report's own label, or the name of the file or folder."`
	Process     []string `sep:"none" placeholder:"NAME|PID" help:"The process to take from every capture or, given once for each input, from each."`
	Swapchain   []string `sep:"none" placeholder:"ADDRESS" help:"The same for the swap chain."`
	FailIfWorse bool     `help:"Exit 1 if the second input is worse than the first by more than the noise. It takes exactly two."`
	CSV         bool     `help:"Print CSV in place of the table: a row for each input, in order."`
	spanFlags
	outputFlags
}

func (c *compareCommand) Run(env *environment) error {
	if err := cmp.Or(c.checkFlags(), c.check(compare.Name)); err != nil {
		return err
	}
	inputs, err := c.read(env)
	if err != nil {
		return err
	}
	if len(inputs) != 2 {
		ranking, err := compare.Rank(inputs)
		if err != nil {
			return err
		}
		return c.deliverWith(env, ranking, ranking)
	}
	comparison, err := compare.New(inputs[0], inputs[1])
	if err == nil {
		err = c.deliverWith(env, comparison, comparison.Ranking)
	}
	if err == nil && c.FailIfWorse {
		return comparison.Check()
	}
	return err
}

func (c *compareCommand) checkFlags() error {
	count := len(c.Inputs)
	fits := func(values []string) bool { return len(values) <= 1 || len(values) == count }
	switch {
	case c.FailIfWorse && count != 2:
		return usagef("--fail-if-worse takes exactly two inputs, the one before and the one after, and got %d; a folder of repeats counts as one", count)
	case c.CSV && c.JSON:
		return usagef("--csv and --json both print to stdout; give one")
	case len(c.Label) > count:
		return usagef("--label is given %d times, and can be given once for each input: %d at most", len(c.Label), count)
	case !fits(c.Process) || !fits(c.Swapchain):
		return usagef("--process and --swapchain are given once for all inputs, or once for each of the %d", count)
	}
	for _, label := range c.Label {
		if err := checkLabel(label); err != nil {
			return err
		}
	}
	return nil
}

// asCSV is a result that prints its ranking's CSV.
type asCSV struct {
	result
	ranking *compare.Ranking
}

func (r asCSV) Print(out io.Writer) error {
	for _, note := range r.ranking.Notes {
		log.Print(note)
	}
	return r.ranking.PrintCSV(out)
}

func (c *compareCommand) deliverWith(env *environment, r result, ranking *compare.Ranking) error {
	if !c.CSV {
		return c.deliver(env, compare.Name, r)
	}
	return c.deliver(env, compare.Name, asCSV{r, ranking})
}

func (c *compareCommand) read(env *environment) ([]compare.Input, error) {
	inputs := make([]compare.Input, len(c.Inputs))
	for i, path := range c.Inputs {
		selection, err := c.selection(env, forInput(c.Process, i), forInput(c.Swapchain, i))
		if err == nil {
			inputs[i], err = readInput(env, path, selection)
		}
		if err != nil {
			return nil, err
		}
		if i < len(c.Label) {
			inputs[i].Label = cmp.Or(c.Label[i], inputs[i].Label)
		}
	}
	return inputs, nil
}

// forInput returns the value of a flag for one input: its own, or that of all.
func forInput(values []string, input int) string {
	if len(values) == 0 {
		return ""
	}
	return values[min(input, len(values)-1)]
}

func readInput(env *environment, path string, selection analysis.Selection) (in compare.Input, err error) {
	in.Label = filepath.Base(path)
	folder := filepath.Base(filepath.Dir(path))
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if _, err := os.Stat(filepath.Join(path, "report.json")); errors.Is(err, fs.ErrNotExist) {
			return readRepeats(env, path, selection)
		}
		path = filepath.Join(path, "report.json")
	} else if in.Label == "report.json" && folder != "." {
		in.Label = folder
	}
	a, err := analyzeFile(env, path, selection)
	if !errors.Is(err, capture.ErrReport) {
		in.Captures = []*analysis.Analysis{a}
		return in, err
	}
	if selection != (analysis.Selection{}) {
		return in, usagef("--process, --swapchain, --from and --to pick from a capture, and %s is a report", path)
	}
	if in.Report, err = readFile(env, path, report.Read); err == nil {
		in.Label = cmp.Or(in.Report.Label, in.Label)
	}
	return in, err
}

// captureExtensions are those of files that must be sound if they look like captures. Any other is left out unless it can be read.
var captureExtensions = []string{".csv", ".tsv", ".json", ".txt"}

// readRepeats takes a folder's captures. Tools leave summaries and screenshots beside them, which are named and left out.
func readRepeats(env *environment, folder string, selection analysis.Selection) (compare.Input, error) {
	in := compare.Input{Label: filepath.Base(folder)}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return in, err
	}
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		if strings.HasPrefix(name, ".") || err == nil && !info.Mode().IsRegular() {
			continue
		}
		a, err := analyzeFile(env, path, selection)
		_, isOther := errors.AsType[capture.OtherFileError](err)
		switch {
		case err == nil:
			in.Captures = append(in.Captures, a)
		case env.ctx.Err() != nil || !isOther && slices.Contains(captureExtensions, strings.ToLower(filepath.Ext(name))):
			return in, err
		default:
			in.LeftOut = append(in.LeftOut, name+" is no capture of frames, and is left out.")
		}
	}
	if len(in.Captures) == 0 {
		return in, fmt.Errorf("%s holds no report.json and no capture; folders inside it are not searched", folder)
	}
	return in, nil
}
