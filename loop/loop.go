package loop

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/evenstep/evenstep/loop/input"
	"github.com/evenstep/evenstep/loop/internal/pace"
)

// hiddenSleep is how long the loop sleeps between checks of its context while the window is hidden.
const hiddenSleep = 250 * time.Millisecond

// Loop runs one game on one display.
type Loop struct {
	game    Game
	options Options

	timing      timing
	accumulator accumulator
	callbacks   callbacks
	stamper     stamper
	spans       spanClock
	stepInput   queue
	replayLog   replayLog
	frameInput  queue
	notices     notices

	epoch         time.Time
	polls, frames int64
	lastFrame     time.Duration // when the latest frame began
	timeScale     float64
	singleSteps   int64

	ran, paused, hidden, stopped bool
	stepTime, dropped            time.Duration
	err                          error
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
	if display == nil {
		return nil, errors.New("the display is nil; give a gfx.Window or a Simulated one")
	}
	if err := options.complete(); err != nil {
		return nil, err
	}
	l := &Loop{
		game: game, options: options,
		timing:      timing{display: presenterOf(display), pacer: pace.New(), shown: game.Shown},
		accumulator: accumulator{rate: rateOf(options.Rate)},
		replayLog:   replayLog{replay: options.Replay, hash: game.Hash, revision: game.PhysicsRevision, log: options.Log},
		notices:     notices{log: options.Log},
		stepInput:   queue{forSteps: true, timed: options.TimedInput},
		stamper:     stamper{lastButtonAt: beforeAll},
		timeScale:   1,
	}
	if options.Replay != nil && options.Replay.Start != nil {
		start := options.Replay.Start
		l.accumulator.ticks, l.accumulator.sinceTick, l.stepInput.state = start.Tick, start.Tick, start.State()
		l.replayLog.startTick = start.Tick
	}
	return l, nil
}

// Run runs frames until the display closes, the context ends or Stop is called,
// none of which is an error. A loop runs once: a second call is an error.
func (l *Loop) Run(ctx context.Context) error {
	if l.ran {
		return errors.New("a loop runs once; make another with New")
	}
	l.ran = true
	if l.options.Record != nil {
		header := input.Header{Rate: l.options.Rate, Settings: l.options.Settings}
		if l.options.Replay != nil {
			header.Start = l.options.Replay.Start
		}
		if err := l.replayLog.record(l.options.Record, header); err != nil {
			return err
		}
	}
	l.timing.start(ctx, &l.options)
	l.epoch = time.Now().Add(-l.timing.now())

	redraw := func() {
		if !l.done() {
			l.frame()
		}
	}
	for !l.done() && l.timing.awaitStart() && l.poll(redraw) {
		if l.suspended() {
			l.timing.sleepSuspended(hiddenSleep)
			l.stopIfOver(l.timing.now())
		} else {
			l.frame()
		}
	}

	l.dropped += l.timing.finish()
	if l.err != nil {
		return l.err
	}
	return l.replayLog.close()
}

func (l *Loop) done() bool { return l.stopped || l.exhausted() }

func (l *Loop) stopIfOver(now time.Duration) {
	if l.options.Duration > 0 && now >= l.options.Duration {
		l.Stop()
	}
}

// frame runs the steps that are due, then draws, interpolating between the last two.
func (l *Loop) frame() {
	l.frames++
	now, plan := l.timing.begin(l.frames)
	l.stopIfOver(now)
	l.noteFaults(plan)

	l.frameInput.take(afterAll)
	if l.game.Intercept != nil {
		l.game.Intercept(&l.frameInput.state)
		l.withdrawConsumed()
	}

	if l.options.TimedInput {
		l.spans.advance(plan.Delta+plan.Dropped, l.stamper.polledAt)
	}
	steps, delta := l.advance(l.gameTime(plan.Delta))

	frame := Frame{
		Number: l.frames, Tick: l.accumulator.ticks, Steps: steps, Alpha: l.accumulator.alpha(),
		Time: l.accumulator.time(), Delta: delta, Real: now - l.lastFrame, Now: now,
		ShowTime: plan.Target, Input: &l.frameInput.state, Loop: l,
	}
	l.lastFrame = now
	if l.game.Update != nil {
		l.game.Update(frame)
		l.withdrawConsumed()
	}
	if !l.hidden {
		l.callbacks.run(frame.Now)
		if l.game.Draw != nil {
			l.game.Draw(frame)
		}
		l.timing.present()
	}
}

// gameTime applies the pause and the time scale to a real duration.
func (l *Loop) gameTime(elapsed time.Duration) time.Duration {
	if l.paused {
		return 0
	}
	return time.Duration(math.Round(float64(elapsed) * l.timeScale))
}

// noteFaults counts dropped time, and logs a suspension or a failure of vsync.
func (l *Loop) noteFaults(plan pace.Frame) {
	if plan.Dropped > 0 {
		l.dropped += plan.Dropped
		l.stepInput.pauseLatest()
		l.notices.logOnce(noticeSuspended)
	}
	if l.timing.pacer.VSync() == pace.VSyncFailed {
		l.notices.logOnce(noticeNoVSync)
	}
}
