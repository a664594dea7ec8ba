package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/evenstep/evenstep/internal/analysis"
	"github.com/evenstep/evenstep/internal/capture"
	"github.com/evenstep/evenstep/internal/page"
)

// outputFlags are those of both analyze and compare.
type outputFlags struct {
	Out  string `placeholder:"DIR" help:"Also write a page and its JSON to this folder."`
	JSON bool   `help:"Print JSON in place of the table."`
}

// result is an analysis or a comparison.
type result interface {
	Print(io.Writer) error
	Write(folder string) error
}

func (f *outputFlags) check(name string) error {
	if f.Out == "" {
		return nil
	}
	return page.CheckAbsent(f.Out, name+".json", name+".html")
}

// deliver writes the files first, as stdout may be closed.
func (f *outputFlags) deliver(env *environment, name string, r result) error {
	if f.Out != "" {
		if err := r.Write(f.Out); err != nil {
			return err
		}
		defer log.Printf("the page is %s", filepath.Join(f.Out, name+".html"))
	}
	if f.JSON {
		return page.JSON(r)(env.stdout)
	}
	return r.Print(env.stdout)
}

type analyzeCommand struct {
	File      string `arg:"" help:"A capture of PresentMon, FrameView, OCAT, CapFrameX or MangoHud, a frame log, or a list of milliseconds."`
	Process   string `placeholder:"NAME|PID" help:"The process to take from it."`
	Swapchain string `placeholder:"ADDRESS" help:"The swap chain to take from it."`
	spanFlags
	outputFlags
}

// spanFlags are those of both analyze and compare.
type spanFlags struct {
	From time.Duration `placeholder:"TIME" help:"Leave out the frames before this time in a capture, such as 2s."`
	To   time.Duration `placeholder:"TIME" help:"Leave out the frames after this time."`
}

func (f *spanFlags) selection(env *environment, process, swapchain string) (analysis.Selection, error) {
	filter, err := filterOf(process, swapchain)
	switch {
	case f.From < 0:
		err = usagef("--from %v: it must not be negative", f.From)
	case env.given["to"] && f.To <= f.From:
		err = usagef("--to %v: it must be after --from, which is %v", f.To, f.From)
	}
	return analysis.Selection{Filter: filter, From: f.From, To: f.To}, err
}

func (c *analyzeCommand) Run(env *environment) error {
	selection, err := c.selection(env, c.Process, c.Swapchain)
	if err == nil {
		err = c.check(analysis.Name)
	}
	if err != nil {
		return err
	}
	a, err := analyzeFile(env, c.File, selection)
	if err != nil {
		return err
	}
	return c.deliver(env, analysis.Name, a)
}

func filterOf(process, swapchain string) (capture.Filter, error) {
	if swapchain == "" {
		return capture.Filter{Process: process}, nil
	}
	address, err := capture.ParseAddress(swapchain)
	if err != nil {
		return capture.Filter{}, usagef("--swapchain: %w", err)
	}
	return capture.Filter{Process: process, SwapChain: &address}, nil
}

func analyzeFile(env *environment, path string, selection analysis.Selection) (*analysis.Analysis, error) {
	return readFile(env, path, func(file io.Reader) (*analysis.Analysis, error) {
		return analysis.Read(filepath.Base(path), file, selection)
	})
}

// readFile names the file in any error, and gives up on a long one at Ctrl-C.
func readFile[T any](env *environment, path string, read func(io.Reader) (*T, error)) (*T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	defer context.AfterFunc(env.ctx, func() { _ = file.Close() })()
	value, err := read(file)
	switch {
	case env.ctx.Err() != nil:
		return nil, errors.New("it was interrupted")
	case err != nil:
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}
