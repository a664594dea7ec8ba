package bench

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/report"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

const (
	// warmUpTicks is two seconds: time to hash the game, to clear that away, and for pacing to settle.
	warmUpTicks = 120
	// settleTime is how long a pacing gets before its latency counts.
	settleTime = 500 * time.Millisecond
)

// survey is one loop on one display: a warm-up, and then its takes.
type survey struct {
	*bench
	display loop.Presenter
	screen  screen // nil on a simulated display
	play    play.Play
	hashed  scene.Scene // nil once it has been hashed
	entry   report.Monitor
	cause   error
	joiner  *framelog.Joiner
	load    load

	toDo   []*report.Take
	take   *report.Take // nil in the warm-up, and at the end
	start  time.Duration
	before loop.Stats
	gc     debug.GCStats
}

// takes lists what is measured on each display. A round is a run in each interpolation, and then the latency under each pacing.
func (p *Plan) takes() (takes []*report.Take) {
	for round := range p.Repeat {
		for _, mode := range play.Interpolations {
			takes = append(takes, &report.Take{Round: round, Interpolation: mode.String(), VSync: true})
		}
		for _, pacing := range report.Pacings {
			takes = append(takes, &report.Take{Round: round, Interpolation: entities.Linear.String(), Pacing: pacing, ForLatency: true})
		}
	}
	return takes
}

func (p *Plan) length(take *report.Take) time.Duration {
	if take.ForLatency {
		return settleTime + p.Duration/2
	}
	return p.Duration
}

func (b *bench) measure(ctx context.Context, display loop.Presenter, screen screen, entry report.Monitor) error {
	entry.OtherLoad = figures.Unknown()
	s := &survey{bench: b, display: display, screen: screen, entry: entry, cause: errInterrupted, toDo: b.takes()}
	sweep, sweepErr := scene.Find("sweep")
	hashed, hashedErr := scene.Find(report.HashScene)
	if err := cmp.Or(sweepErr, hashedErr); err != nil {
		return err
	}
	s.play.Load(scene.Defaults(sweep))
	s.hashed, s.joiner = scene.Defaults(hashed).New(), framelog.NewJoiner(s.complete)
	b.bar.Describe(entry.Title())
	b.started++

	// The report says whether vsync held, and what was dropped.
	l, err := loop.New(display, s.game(), loop.Options{Log: log.New(io.Discard, "", 0)})
	if err == nil {
		err = l.Run(ctx)
	}
	if screen != nil {
		s.entry.OtherLoad = s.load.others()
		s.publish()
	}
	if err == nil && s.cause == nil && l.Stats().ShowTimes == loop.Measured {
		err = s.probe(ctx)
	}
	return cmp.Or(err, s.cause)
}

func (s *survey) game() loop.Game {
	game := s.play.Game(play.Hooks{After: s.note, Shown: s.shown})
	step, update := game.FixedUpdate, game.Update
	game.FixedUpdate = func(at loop.Step) {
		step(at)
		if s.hashed != nil {
			s.stepHashed(at)
		}
	}
	game.Update = func(f loop.Frame) {
		s.advance(f)
		start := s.display.Now()
		update(f)
		if s.take != nil {
			s.take.Update += s.display.Now() - start
		}
	}
	if s.screen != nil {
		game.Draw = s.draw
	}
	return game
}

func (s *survey) stepHashed(at loop.Step) {
	s.hashed.Step(at)
	if at.Tick == report.HashTick {
		s.entry.Hash, s.hashed = fmt.Sprintf("%016x", s.hashed.Hash()), nil
		runtime.GC()
		s.load = measureLoad()
	}
}

// advance ends a take that is over, and begins the next.
func (s *survey) advance(f loop.Frame) {
	const lookEvery = 16 // frames; asking allocates
	if s.screen != nil && f.Number%lookEvery == 0 && s.screen.unplugged() {
		s.cause = errUnplugged
		f.Loop.Stop()
	}
	if f.Input.Pressed(input.KeyEscape) {
		f.Loop.Stop()
	}
	if s.take != nil && f.Now-s.start >= s.length(s.take) {
		s.end(f)
	}
	switch {
	case s.take != nil || f.Tick < warmUpTicks:
	case len(s.toDo) == 0:
		s.cause = nil
		f.Loop.Stop()
	default:
		s.begin(f)
	}
}

func (s *survey) begin(f loop.Frame) {
	s.take, s.toDo = s.toDo[0], s.toDo[1:]
	if f.Loop.Pacing() != s.take.Pacing {
		f.Loop.SetPacing(s.take.Pacing)
	}
	s.play.Interpolation = play.Interpolations[slices.IndexFunc(play.Interpolations, func(mode entities.Interpolation) bool {
		return mode.String() == s.take.Interpolation
	})]
	s.start, s.before = f.Now, f.Loop.Stats()
	// Room for the whole take, so that measuring causes no garbage collection.
	s.take.Rows = make([]framelog.Row, 0, int(1.5*s.length(s.take).Seconds()*min(s.before.Refresh, loop.MaxRate))+16)
	debug.ReadGCStats(&s.gc)
}

func (s *survey) end(f loop.Frame) {
	take, stats, gc := s.take, f.Loop.Stats(), s.gc
	debug.ReadGCStats(&s.gc)
	take.Update += stats.StepTime - s.before.StepTime
	take.Dropped = stats.Dropped - s.before.Dropped
	take.GCPauses, take.GCTime = s.gc.NumGC-gc.NumGC, s.gc.PauseTotal-gc.PauseTotal
	take.PixelsPerSecond = s.play.Settings.Speed * min(float64(s.entry.Width)/scene.Size[0], float64(s.entry.Height)/scene.Size[1])
	if stats.RefreshMeasured && stats.ShowTimes == loop.Measured {
		take.Refresh = stats.Refresh
	}
	s.take, s.entry.Takes = nil, append(s.entry.Takes, take)
	s.publish()
	// The bar counts runs, and a round's last one includes its latencies.
	if len(s.toDo) == 0 || !s.toDo[0].ForLatency {
		_ = s.bar.Add(1) // Progress that cannot be shown is no reason to stop.
	}
}

// publish puts the monitor in the report, once it has a take.
func (s *survey) publish() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.entry.Takes) > 0 {
		s.report.Monitors = append(s.report.Monitors[:s.started-1], s.entry)
	}
}

func (s *survey) note(f loop.Frame) {
	row := s.play.Row(f)
	_ = s.joiner.Add(row) // complete cannot fail.
	if s.take != nil {
		stats := f.Loop.Stats()
		s.take.Rows, s.take.VSync = append(s.take.Rows, row), s.take.VSync && (stats.VSync || !stats.Settled)
	}
}

// takeOf finds a frame's take, which may have ended by the time that the frame is shown.
func (s *survey) takeOf(frame int64) *report.Take {
	holds := func(t *report.Take) bool {
		return t != nil && len(t.Rows) > 0 && frame >= t.Rows[0].Frame && frame <= t.Rows[len(t.Rows)-1].Frame
	}
	if holds(s.take) {
		return s.take
	}
	if i := slices.IndexFunc(s.entry.Takes, holds); i >= 0 {
		return s.entry.Takes[i]
	}
	return nil
}

func (s *survey) shown(shown loop.Shown) {
	_ = s.joiner.Shown(shown)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	take := s.takeOf(shown.Frame)
	if take != nil && !shown.Discarded && take.Rows[shown.Frame-take.Rows[0].Frame].Animation-take.Rows[0].Animation >= settleTime {
		take.Latency, take.LatencyFrames = take.Latency+shown.Latency, take.LatencyFrames+1
	}
}

// complete puts in a row that now has its presentation time.
func (s *survey) complete(row framelog.Row) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if take := s.takeOf(row.Frame); take != nil {
		take.Rows[row.Frame-take.Rows[0].Frame] = row
	}
	return nil
}

func (s *survey) draw(f loop.Frame) {
	s.screen.clear() // Some drivers wait for the vblank here, which is no cost of drawing.
	start := s.display.Now()
	s.screen.draw(s.play.Scene, f)
	cost := s.display.Now() - start
	gpu, timed := s.screen.gpuTime()
	if s.take != nil {
		s.take.Draw += cost
		if timed {
			s.take.GPU, s.take.GPUFrames = s.take.GPU+gpu, s.take.GPUFrames+1
		}
	} else if len(s.entry.Takes) == 0 {
		s.screen.drawWarmUp(float64(f.Tick) / warmUpTicks)
	}
}
