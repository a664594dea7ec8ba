package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"time"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/report"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/internal/view"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// survey is one loop on one display: a warm-up, and then a run in each interpolation mode.
type survey struct {
	*bench
	display loop.Display
	win     *gfx.Window // nil on a simulated display
	play    play.Play
	entry   report.Monitor
	cause   error

	running bool
	start   time.Duration
	before  loop.Stats
	gc      debug.GCStats
	samples report.Samples
	shows   *framelog.Shows
}

func (b *bench) measure(ctx context.Context, display loop.Display, win *gfx.Window, entry report.Monitor) error {
	s := &survey{bench: b, display: display, win: win, entry: entry, cause: errInterrupted}
	sweep, err := scene.Find("sweep")
	if err != nil {
		return err
	}
	s.shows = framelog.NewShows(s.complete)
	s.play.Load(scene.Defaults(sweep))
	b.bar.Describe(entry.Title())

	game := s.play.Game(play.Hooks{After: s.note, Shown: s.shown})
	step, update := game.FixedUpdate, game.Update
	game.FixedUpdate = func(at loop.Step) {
		if step(at); at.Tick == report.HashTick {
			s.entry.Hash = fmt.Sprintf("%016x", s.play.Scene.Hash())
		}
	}
	game.Update = func(f loop.Frame) {
		s.advance(f)
		start := display.Now()
		update(f)
		s.samples.Update += display.Now() - start
	}
	if win != nil {
		painter, err := view.New(win)
		if err != nil {
			return err
		}
		game.Draw = func(f loop.Frame) { s.draw(painter, f) }
	}
	// The report says whether vsync held, and what was dropped.
	// Without aiming each frame starts as a swap returns, which is what the figures are taken from.
	l, err := loop.New(display, game, loop.Options{NoAim: true, Log: log.New(io.Discard, "", 0)})
	if err == nil {
		err = l.Run(ctx)
	}

	if len(s.entry.Runs) == len(play.Interpolations) {
		s.cause = nil
	}
	return cmp.Or(err, s.cause)
}

// advance ends a run that is over, and begins the next.
func (s *survey) advance(f loop.Frame) {
	if s.win != nil && f.Number%16 == 0 && !s.win.Fullscreen() {
		s.cause = errUnplugged
		f.Loop.Stop()
	}
	if f.Input.Pressed(input.KeyEscape) {
		f.Loop.Stop()
	}
	if s.running && f.Now-s.start >= s.Duration {
		s.end(f)
	}
	if done := len(s.entry.Runs); done == len(play.Interpolations) {
		f.Loop.Stop()
	} else if !s.running && f.Tick >= report.HashTick {
		s.play.Interpolation = play.Interpolations[done]
		s.running, s.start, s.before = true, f.Now, f.Loop.Stats()
		// Room for the whole run, so that measuring causes no garbage collection.
		s.samples = report.Samples{Rows: make([]framelog.Row, 0, int(1.5*s.Duration.Seconds()*min(s.before.Refresh, loop.MaxRate))+16), VSync: true}
		debug.ReadGCStats(&s.gc)
	}
}

func (s *survey) note(f loop.Frame) {
	row := s.play.Row(f)
	_ = s.shows.Add(row) // complete cannot fail.
	if s.running {
		s.samples.Rows = append(s.samples.Rows, row)
		stats := f.Loop.Stats()
		s.samples.VSync = s.samples.VSync && (stats.VSync || !stats.Settled)
	}
}

func (s *survey) shown(shown loop.Shown) { _ = s.shows.Shown(shown) }

// complete puts in a row that now has its show time, which may be after its run has ended.
func (s *survey) complete(row framelog.Row) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	put := func(rows []framelog.Row) {
		if len(rows) > 0 && row.Frame >= rows[0].Frame && row.Frame <= rows[len(rows)-1].Frame {
			rows[row.Frame-rows[0].Frame] = row
		}
	}
	put(s.samples.Rows)
	for i := range s.entry.Runs {
		put(s.entry.Runs[i].Samples.Rows)
	}
	return nil
}

func (s *survey) draw(painter *view.View, f loop.Frame) {
	start := s.win.Now()
	painter.Draw(s.play.Scene, f)
	s.win.Raw(func() {}) // Submits the batch, which is part of the cost.
	s.samples.Draw += s.win.Now() - start
	if gpu, fresh := s.win.GPUTime(); fresh {
		s.samples.GPU += gpu
		s.samples.GPUFrames++
	}
}

func (s *survey) end(f loop.Frame) {
	stats, gc := f.Loop.Stats(), s.gc
	debug.ReadGCStats(&s.gc)
	samples := s.samples
	samples.Interpolation = s.play.Interpolation.String()
	samples.Update += stats.StepTime - s.before.StepTime
	samples.Dropped = stats.Dropped - s.before.Dropped
	samples.GCPauses, samples.GCTime = s.gc.NumGC-gc.NumGC, s.gc.PauseTotal-gc.PauseTotal
	samples.PixelsPerSecond = s.play.Settings.Speed * min(float64(s.entry.Width)/scene.Size[0], float64(s.entry.Height)/scene.Size[1])
	s.running = false

	s.mutex.Lock()
	if len(s.entry.Runs) > 0 {
		s.report.Monitors = s.report.Monitors[:len(s.report.Monitors)-1]
	}
	s.entry.Runs = append(s.entry.Runs, report.Run{Samples: samples})
	s.report.Monitors = append(s.report.Monitors, s.entry)
	s.mutex.Unlock()
	_ = s.bar.Add(1) // Progress that cannot be shown is no reason to stop.
}
