// Package bench measures monitors by running the sweep scene on each.
package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"slices"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/exit"
	"github.com/evenstep/evenstep/internal/page"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/report"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/internal/view"
	"github.com/evenstep/evenstep/loop"
)

var (
	errInterrupted = errors.New("it was interrupted")
	errUnplugged   = errors.New("a monitor was unplugged")
)

// Plan says what to measure.
type Plan struct {
	Monitors       []gfx.Monitor
	AllModes       bool
	Simulate       []float64
	Duration       time.Duration // of each run
	Repeat         int
	Label, Version string
	Progress       io.Writer
	Guard          *exit.Guard
	// Save stores the report. It is called again whenever there is more, before any window closes.
	Save func(*report.Report) error
}

type bench struct {
	Plan
	bar               *progressbar.ProgressBar
	window            *gfx.Window // of the monitor that was measured last
	displays, started int

	mutex  sync.Mutex // a stuck exit reads the report
	report report.Report
}

// Run measures, saves what it has, and calls onReport with the report, and with the cause if the report is incomplete.
func Run(ctx context.Context, plan Plan, onReport func(*report.Report, error) error) error {
	b := &bench{Plan: plan, report: report.New(plan.Version, plan.Label, plan.Repeat, time.Now())}
	finish := func(cause error, afterSaving func()) error {
		b.mutex.Lock() // Nothing is measured after this.
		err := b.save(cause != nil)
		afterSaving()
		if err != nil {
			return errors.Join(cause, err)
		}
		return onReport(&b.report, cause)
	}
	b.Guard.Keep(func() error { return finish(errInterrupted, func() {}) })
	defer func() { b.window.Close() }() // Even a panic puts the video mode back.
	cause := b.measureAll(ctx)
	b.Guard.Release()
	return finish(cause, b.window.Close)
}

func (b *bench) save(partial bool) error {
	b.report.Finish(partial)
	return b.Save(&b.report)
}

// leaveMonitor saves what has been measured, and then closes the window.
func (b *bench) leaveMonitor() error {
	if b.window == nil {
		return nil
	}
	b.mutex.Lock()
	err := b.save(true)
	b.mutex.Unlock()
	b.window.Close()
	return err
}

func (b *bench) measureAll(ctx context.Context) error {
	b.displays = len(b.Simulate)
	for _, monitor := range b.Monitors {
		b.displays += len(b.rates(monitor))
	}
	b.bar = progressbar.NewOptions(b.displays*b.runs(), progressbar.OptionSetWriter(b.Progress),
		progressbar.OptionSetWidth(20), progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false))
	defer fmt.Fprintln(b.Progress)

	for _, monitor := range b.Monitors {
		for _, hz := range b.rates(monitor) {
			if err := b.measureMonitor(ctx, monitor, hz); err != nil {
				return err
			}
		}
	}
	for _, hz := range b.Simulate {
		entry := report.Monitor{Name: fmt.Sprintf("simulated %v Hz", hz), ReportedHz: hz, Simulated: true, Width: 1280, Height: 720}
		if err := b.measure(ctx, &loop.Simulated{Refresh: hz, ShowTimes: true}, nil, entry); err != nil {
			return err
		}
	}
	return nil
}

// runs is how many each display gets.
func (p *Plan) runs() int { return p.Repeat * len(play.Interpolations) }

// rates lists the refresh rates to measure a monitor at, the current one first.
func (b *bench) rates(monitor gfx.Monitor) []int {
	rates := []int{monitor.Mode.Refresh}
	for _, mode := range monitor.Modes {
		if b.AllModes && mode.Width == monitor.Mode.Width && mode.Height == monitor.Mode.Height && !slices.Contains(rates, mode.Refresh) {
			rates = append(rates, mode.Refresh)
		}
	}
	return rates
}

func (b *bench) measureMonitor(ctx context.Context, monitor gfx.Monitor, hz int) error {
	if err := b.leaveMonitor(); err != nil {
		return err
	}
	if _, err := find(monitor); err != nil {
		return err
	}
	win, err := gfx.Open(gfx.Options{
		Title: "Evenstep benchmark", Size: scene.Size, Background: palette.Night,
		Monitor: monitor.Number, Fullscreen: true, Refresh: hz, TimeGPU: true,
	})
	if err != nil {
		return err
	}
	b.window = win
	now, err := find(monitor)
	if err != nil {
		return err
	}
	if now.Mode.Refresh != hz {
		log.Printf("monitor %d cannot be switched to %d Hz here, so that mode is left out", monitor.Number, hz)
		b.displays--
		return b.bar.Add(b.runs())
	}
	gpu, driver := win.Driver()
	b.mutex.Lock()
	b.report.System.GPU, b.report.System.Driver = gpu, driver
	b.mutex.Unlock()
	entry := report.Monitor{Number: monitor.Number, Name: monitor.Name, ReportedHz: float64(hz), Width: now.Mode.Width, Height: now.Mode.Height}
	screen, err := b.screenOn(win, &entry)
	if err != nil {
		return err
	}
	return b.measure(ctx, win, screen, entry)
}

func (b *bench) screenOn(win *gfx.Window, entry *report.Monitor) (*window, error) {
	var length time.Duration
	for _, take := range b.takes() {
		length += b.length(take)
	}
	painter, err := view.New(win)
	return &window{
		Window: win, view: painter,
		heading: fmt.Sprintf("Display %d of %d: %.30s", b.started+1, b.displays, page.Printable(entry.Name)),
		notice:  fmt.Sprintf("Warming up. The ball then runs alone for %v.", length.Round(time.Second)),
	}, err
}

// find looks a monitor up again. Unplugging any one renumbers those after it.
func find(monitor gfx.Monitor) (gfx.Monitor, error) {
	all, err := gfx.Monitors()
	if err != nil {
		return monitor, err
	}
	if monitor.Number > len(all) || all[monitor.Number-1].Name != monitor.Name {
		return monitor, errUnplugged
	}
	return all[monitor.Number-1], nil
}
