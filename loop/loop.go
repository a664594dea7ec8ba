package loop

import (
	"context"
	"math"
	"time"

	"github.com/evenstep/evenstep/loop/input"
	"github.com/evenstep/evenstep/loop/internal/pace"
	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// hiddenNap is how long a hidden window sleeps between looks at its context.
const hiddenNap = 250 * time.Millisecond

// Loop runs one game on one display.
type Loop struct {
	display Display
	game    Game
	options Options

	clock       refresh.Smoother
	accumulator accumulator
	vsync       pace.Watch
	metronome   pace.Metronome
	callbacks   callbacks
	queue       queue
	recorder    *input.Recorder
	frameInput  input.State

	start, last time.Duration // clock readings
	slept       time.Duration // since last
	reported    time.Duration // the monitor's period, or 0
	frames      int64
	timeScale   float64
	singleSteps int64

	paused, hidden, suspended, stopped bool
	stepTime, dropped                  time.Duration
	err                                error

	saidNoVSync, saidSuspension, saidOverload bool
}

// Run runs a game with the default options. See [Loop.Run].
func Run(ctx context.Context, display Display, game Game) error {
	l, err := New(display, game, Options{})
	if err != nil {
		return err
	}
	return l.Run(ctx)
}

// New makes a loop, or says which option is out of range.
func New(display Display, game Game, options Options) (*Loop, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	return &Loop{
		display: display, game: game, options: options,
		accumulator: accumulator{rate: rateOf(options.Rate)},
		timeScale:   1,
	}, nil
}

// Run runs frames until the display closes, the context ends or Stop is called,
// none of which is an error. A loop runs once.
func (l *Loop) Run(ctx context.Context) error {
	if l.options.Record != nil {
		header := input.Header{Rate: l.options.Rate, Settings: l.options.Settings}
		if l.recorder, l.err = input.NewRecorder(l.options.Record, header); l.err != nil {
			return l.err
		}
	}
	l.SetPacing(l.options.Pacing)
	l.start = l.display.Now()
	l.last, l.metronome.Deadline = l.start, l.start
	l.display.Swap() // The first frame, like every other, starts from a refresh.

	redraw := func() {
		if !l.done() {
			l.frame()
		}
	}
	for ctx.Err() == nil && !l.done() && l.poll(redraw) {
		if l.hidden && !l.options.RunHidden {
			l.nap()
			continue
		}
		l.frame()
		l.pace()
	}

	if l.suspended {
		l.dropped += l.display.Now() - l.last
	}
	if l.recorder != nil && l.err == nil {
		return l.recorder.Close()
	}
	return l.err
}

func (l *Loop) done() bool { return l.stopped || l.exhausted() }

func (l *Loop) stopIfOver(now time.Duration) {
	l.stopped = l.stopped || l.options.Duration > 0 && now-l.start >= l.options.Duration
}

// poll takes in the display's status, and reports whether it is still open.
func (l *Loop) poll(redraw func()) bool {
	status := l.display.Poll(redraw)
	l.hidden, l.reported = status.Hidden, 0
	if status.Refresh >= 1 {
		l.reported = time.Duration(float64(time.Second) / status.Refresh)
	}
	for _, e := range status.Events {
		l.frameInput.Apply(e)
	}
	if l.options.Replay == nil {
		l.queue.push(status.Events, l.paused || l.timeScale == 0)
	}
	return !status.Closed && !l.done()
}

// frame runs the steps that are due, then draws between the last two.
func (l *Loop) frame() {
	now := max(l.display.Now(), l.last)
	raw := now - l.last
	l.last = now
	l.stopIfOver(now)

	delta := l.gameTime(raw)
	// A probe comes after the reading, so that it does not disturb the clock.
	l.slept = waitUntil(l.display, now+l.vsync.Delay())

	if r := rateOf(l.options.Rate); r != l.accumulator.rate {
		l.accumulator.setRate(r)
	}
	due := l.accumulator.due(delta) + l.singleSteps
	delta += l.accumulator.rate.time(l.singleSteps)
	l.singleSteps = 0
	steps, lost := l.runSteps(due)

	l.frames++
	frame := Frame{
		Number: l.frames, Tick: l.accumulator.ticks, Steps: steps, Alpha: l.accumulator.alpha(),
		Time: l.accumulator.time(), Delta: max(delta-lost, 0), Real: raw, Now: now - l.start,
		Input: &l.frameInput, Loop: l,
	}
	if l.game.Update != nil {
		l.game.Update(frame)
	}
	if !l.hidden {
		l.callbacks.run(frame.Now)
		if l.game.Draw != nil {
			l.game.Draw(frame)
		}
		l.display.Swap()
	}
	l.frameInput.Next()
}

// gameTime turns a raw interval into the game time that it is worth.
func (l *Loop) gameTime(raw time.Duration) time.Duration {
	delta := raw
	// An interval holds a frame, and the wait for a refresh, on top of any freeze.
	usual := min(pace.OrDefault(l.clock.Period()), time.Second)
	if l.suspended || raw > l.options.MaxCatchUp+2*usual {
		delta, l.suspended = min(raw, usual), false
		l.dropped += raw - delta
		l.sayOnce(&l.saidSuspension, "the game was suspended, and resumes where it was")
	} else {
		if smooth := l.clock.Advance(raw); !l.options.RawClock {
			delta = smooth
		}
		if l.options.Pacing == VSync && !l.hidden {
			l.vsync.Observe(raw, l.slept, l.reported)
		}
	}
	if l.paused {
		return 0
	}
	return time.Duration(math.Round(float64(delta) * l.timeScale))
}

// pace waits for the next frame where the swap has not.
func (l *Loop) pace() {
	if l.vsync.Pacing() {
		l.sayOnce(&l.saidNoVSync, "vsync is not working here, so frames are paced by a timer until it is")
	}
	if l.vsync.Pacing() || l.options.Pacing == Timer || l.hidden {
		l.slept += waitUntil(l.display, l.metronome.Next(l.display.Now(), pace.OrDefault(l.reported)))
	}
}

func (l *Loop) nap() {
	l.suspended = true
	l.display.Wait(hiddenNap)
	l.stopIfOver(l.display.Now())
}

func (l *Loop) sayOnce(said *bool, message string) {
	if !*said {
		*said = true
		l.options.Log.Print(message)
	}
}
