package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"

	"github.com/evenstep/evenstep/internal/capture"
	"github.com/evenstep/evenstep/internal/compare"
	"github.com/evenstep/evenstep/internal/report"
)

type compareCommand struct {
	A string `arg:"" help:"The one before: a report.json or its folder, or a capture."`
	B string `arg:"" help:"The one after, of the same kind."`

	Label       []string `sep:"none" placeholder:"TEXT" help:"What to call A and then, given again, B. The default is a report's own label, or the file's name."`
	Process     []string `sep:"none" placeholder:"NAME|PID" help:"The process to take from both captures or, given twice, from each."`
	Swapchain   []string `sep:"none" placeholder:"ADDRESS" help:"The same for the swap chain."`
	FailIfWorse bool     `help:"Exit 1 if B is worse than A by more than the noise."`
	outputFlags
}

func (c *compareCommand) Run(env *environment) error {
	if max(len(c.Label), len(c.Process), len(c.Swapchain)) > 2 {
		return usagef("--label, --process and --swapchain can each be given twice at most: for A, and for B")
	}
	var labels [2]string
	copy(labels[:], c.Label)
	if err := cmp.Or(checkLabel(labels[0]), checkLabel(labels[1]), c.check(compare.Name)); err != nil {
		return err
	}
	var sides [2]compare.Side
	for i, path := range [...]string{c.A, c.B} {
		filter, err := filterOf(either(c.Process, i), either(c.Swapchain, i))
		if err == nil {
			sides[i], err = readSide(env, path, filter)
		}
		if err != nil {
			return err
		}
		sides[i].Label = cmp.Or(labels[i], sides[i].Label)
	}
	comparison, err := compare.New(sides[0], sides[1])
	if err == nil {
		err = c.deliver(env, compare.Name, comparison)
	}
	if err == nil && c.FailIfWorse {
		return comparison.Check()
	}
	return err
}

// either returns the value of a flag for one side: its own, or that of both.
func either(values []string, side int) string {
	if len(values) == 0 {
		return ""
	}
	return values[min(side, len(values)-1)]
}

func readSide(env *environment, path string, filter capture.Filter) (side compare.Side, err error) {
	side.Label = filepath.Base(path)
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "report.json")
	} else if folder := filepath.Base(filepath.Dir(path)); side.Label == "report.json" && folder != "." {
		side.Label = folder
	}
	if side.Capture, err = analyzeFile(env, path, filter); !errors.Is(err, capture.ErrReport) {
		return side, err
	}
	if filter != (capture.Filter{}) {
		return side, usagef("--process and --swapchain pick from a capture, and %s is a report", path)
	}
	if side.Report, err = readFile(env, path, report.Read); err == nil {
		side.Label = cmp.Or(side.Report.Label, side.Label)
	}
	return side, err
}
