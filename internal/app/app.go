// Package app runs the scenes in a window.
package app

import (
	"cmp"
	"context"
	"errors"
	"image/png"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/exit"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/overlay"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/safefile"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/internal/tour"
	"github.com/evenstep/evenstep/internal/view"
	"github.com/evenstep/evenstep/loop"
)

const (
	// overtime is how long past --duration the slowest last frames may take.
	overtime = 3 * time.Second
	// flushEvery is the most of the log that is lost if the program is killed.
	flushEvery = time.Second
	// keyLag is what the L key adds unless --lag was given: just too much for 60 Hz.
	keyLag = 20 * time.Millisecond
)

// Config is what run's flags ask for.
type Config struct {
	Window gfx.Options
	Loop   loop.Options
	HUD    bool
	JSON   bool
	// Tour starts the tour in the first frame.
	Tour bool
	// RateGiven keeps a scene that is chosen by key from setting its own step rate.
	RateGiven bool
	Guard     *exit.Guard

	Log, Screenshot, Record string // files, or ""
}

type app struct {
	Config
	play      *play.Play
	win       *gfx.Window
	view      *view.View
	overlay   *overlay.Overlay
	first     scene.Settings
	lag       play.Lag   // what the L key turns on
	caps      []play.Cap // what the K key cycles through
	help      bool
	tour      *tour.Tour // nil outside the tour
	offerTour bool       // on the first screen, until the tour or another scene starts
	files     []*os.File

	mutex sync.Mutex // guards the rest, which a stuck exit reads
	log   *framelog.Writer
	rows  *framelog.Joiner
	meter meter
}

// Run opens the window, plays until told to stop, and prints a summary.
func Run(ctx context.Context, p *play.Play, config Config, out io.Writer) error {
	for _, path := range []string{config.Log, config.Screenshot, config.Record} {
		if path == "" {
			continue
		}
		if err := safefile.Check(path); err != nil {
			return err
		}
	}
	a, err := open(p, config)
	if err != nil {
		return err
	}
	defer a.win.Close()

	if a.Loop.Duration > 0 {
		// The loop ends itself, unless its swap is blocked.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, a.Loop.Duration+overtime)
		defer cancel()
	}
	p.Live, p.Stall = true, func(d time.Duration) {
		if a.Loop.Duration > 0 {
			d = min(d, a.Loop.Duration-a.meter.to.Now)
		}
		sleep(ctx, d)
	}
	l, err := loop.New(a.win, a.game(), a.Loop)
	if err != nil {
		return err
	}
	a.Guard.Keep(func() error {
		a.mutex.Lock()
		err := a.closeFiles()
		if a.Screenshot != "" {
			err = errors.Join(err, errors.New("there is no screenshot, as the window is hidden, busy or gone"))
		}
		return errors.Join(err, a.meter.summary().print(out, a.JSON))
	})
	stopWatching := a.Guard.Watch(ctx)
	err = l.Run(ctx)
	stopWatching()
	a.Guard.Release()

	// Files come first, as the window may crash in closing and stdout may be blocked.
	a.meter.stats = l.Stats()
	summary := a.meter.summary()
	err = errors.Join(err, a.closeFiles(), a.screenshot())
	a.win.Close()
	return errors.Join(err, summary.print(out, a.JSON))
}

func open(p *play.Play, config Config) (a *app, err error) {
	a = &app{Config: config, play: p, first: p.Settings, lag: cmp.Or(p.Lag, play.Lag{Least: keyLag, Most: keyLag})}
	a.offerTour = p.Settings.Kind.Name == scene.Kinds[0].Name && TourRefusal(a.Loop, a.Record) == nil
	a.caps = []play.Cap{{}, {Lowest: 30, Highest: 30}, {Lowest: 15, Highest: 15}}
	if !slices.Contains(a.caps, p.Cap) {
		a.caps = slices.Insert(a.caps, 1, p.Cap)
	}
	a.Window.Title, a.Window.Size, a.Window.Background = "Evenstep", scene.Size, palette.Night
	a.win, err = gfx.Open(a.Window)
	if err != nil {
		return nil, err
	}
	a.overlay = overlay.New(a.win)
	a.view, err = view.New(a.win)
	if err == nil {
		// Only now, so that a run that cannot start leaves older files alone.
		err = a.createFiles()
	}
	if err != nil {
		a.win.Close()
		return nil, err
	}
	return a, nil
}

func (a *app) createFiles() error {
	if a.Log != "" {
		file, err := os.Create(a.Log)
		if err != nil {
			return err
		}
		a.files, a.log = append(a.files, file), framelog.NewWriter(file)
		a.rows = framelog.NewJoiner(a.log.Write)
	}
	if a.Record != "" {
		file, err := os.Create(a.Record)
		if err != nil {
			return err
		}
		a.files, a.Loop.Record, a.Loop.Settings = append(a.files, file), file, a.play.Settings.Encode()
	}
	return nil
}

func (a *app) game() loop.Game {
	game := a.play.Game(play.Hooks{Before: a.prepare, After: a.record, Shown: a.shown})
	game.Draw = a.draw
	return game
}

func (a *app) prepare(f loop.Frame) {
	if a.Tour && f.Number == 1 {
		a.explainRefusal(f, a.startTour(f))
	}
	a.readKeys(f)
	if a.tour != nil {
		a.tour.Prepare(f)
	}
	if pattern, ok := a.play.Scene.(scene.Patterned); ok && a.win.PixelsPerUnit() > 0 {
		pattern.Base().PixelsPerUnit = a.win.PixelsPerUnit()
	}
}

func (a *app) record(f loop.Frame) {
	a.overlay.Update(f)
	if a.tour != nil {
		a.tour.Measure(f)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.meter.add(f)
	if a.log == nil {
		return
	}
	err := a.rows.Add(a.play.Row(f))
	if f.Now/flushEvery != (f.Now-f.Real)/flushEvery {
		err = cmp.Or(err, a.log.Flush())
	}
	if err != nil {
		f.Loop.Stop() // closeFiles reports it.
	}
}

func (a *app) shown(s loop.Shown) {
	if a.tour != nil {
		a.tour.Shown(s)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.meter.shown(s)
	a.meter.keyLatency = 0
	if flash, ok := a.play.Scene.(*scene.Flash); ok {
		a.meter.keyLatency = flash.Latency.Mean()
	}
	if a.log != nil && a.rows.Shown(s) != nil {
		a.meter.to.Loop.Stop() // closeFiles reports it.
	}
}

func (a *app) draw(f loop.Frame) {
	switches := overlay.Switches{
		Scene: a.play.Settings.Kind, Interpolation: a.play.Interpolation, Lagging: a.play.Lag.Most > 0,
		Ghosts: a.view.Ghosts, Clearing: a.view.Clearing, CanPause: a.canPause(),
	}
	if a.tour != nil {
		a.drawTour(f)
	} else {
		a.drawScene(f, switches)
	}
	if a.help {
		a.overlay.DrawHelp(switches)
	}
}

func (a *app) drawScene(f loop.Frame, switches overlay.Switches) {
	if !a.HUD {
		a.view.Top = 0
		a.view.Draw(a.play.Scene, f)
		return
	}
	a.view.Top = overlay.Height + 2
	a.view.Draw(a.play.Scene, f)
	a.overlay.Draw(f, switches)
	if a.offerTour {
		a.overlay.DrawTourOffer()
	}
}

func (a *app) closeFiles() (err error) {
	if a.log != nil {
		err = cmp.Or(a.rows.Flush(), a.log.Flush())
	}
	for _, file := range a.files {
		err = cmp.Or(err, file.Close())
	}
	return err
}

// screenshot draws the last frame again: a swapped buffer's contents are undefined.
func (a *app) screenshot() error {
	if a.Screenshot == "" {
		return nil
	}
	if a.meter.to.Loop == nil {
		return errors.New("there is no screenshot, as no frame was drawn")
	}
	a.draw(a.meter.to)
	return safefile.Write(a.Screenshot, func(w io.Writer) error { return png.Encode(w, a.win.Screenshot()) })
}

// sleep wakes now and then to look at ctx, as a timer would allocate.
func sleep(ctx context.Context, d time.Duration) {
	for end := time.Now().Add(d); d > 0 && ctx.Err() == nil; d = time.Until(end) {
		time.Sleep(min(d, 50*time.Millisecond))
	}
}
