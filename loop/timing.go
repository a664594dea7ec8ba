package loop

import (
	"context"
	"math"
	"time"

	"github.com/evenstep/evenstep/loop/internal/pace"
)

const (
	// longestWait is how long a wait lasts between checks of the context.
	longestWait = 50 * time.Millisecond
	// At the end of a run, the last frames' presentation feedback is polled this often, for this long.
	finalPollInterval, finalPollLimit = 2 * time.Millisecond, 100 * time.Millisecond
)

// timing carries out on a display what the pacer decides: it does the waiting and the
// swapping, and polls the presentation feedback. Its times count from the start of the run.
type timing struct {
	display Presenter
	pacer   *pace.Pacer
	shown   func(Shown)

	ctx       context.Context
	origin    time.Duration
	settings  pace.Settings
	overslept time.Duration // by how much the sleeps before this frame ended late
}

func (t *timing) now() time.Duration { return t.display.Now() - t.origin }

func (t *timing) start(ctx context.Context, options *Options) {
	t.ctx = ctx
	t.setPacing(options)
	t.origin = t.display.Now()
	t.display.Swap() // The first frame, like every other, starts from a vblank.
}

func (t *timing) setPacing(options *Options) {
	t.configure(options)
	t.display.SetVSync(t.settings.Mode.Synced())
}

func (t *timing) configure(options *Options) {
	s := &t.settings
	s.Mode, s.MaxCatchUp, s.Cap = pace.Mode(options.Pacing), options.MaxCatchUp, periodOf(options.MaxFPS)
	s.Raw, s.Aim = options.RawClock, !options.RawClock && !options.NoAim
	t.pacer.Configure(*s)
}

// periodOf returns 0 for a rate that is not known.
func periodOf(hz float64) time.Duration {
	if hz >= MinRate {
		return time.Duration(math.Round(float64(time.Second) / hz))
	}
	return 0
}

// awaitStart sleeps until the next frame should start, and reports whether the run goes on.
func (t *timing) awaitStart() bool {
	now := t.now()
	if start := t.pacer.Start(now); start > now {
		t.waitUntil(start)
		t.overslept = t.now() - start
		t.pollFeedback(false)
	}
	return t.ctx.Err() == nil
}

func (t *timing) waitUntil(deadline time.Duration) {
	for now := t.now(); now < deadline && t.ctx.Err() == nil; now = t.now() {
		t.display.Wait(min(deadline-now, longestWait))
	}
}

func (t *timing) poll(redraw func(), options *Options) Status {
	status := t.display.Poll(redraw)
	t.settings.Hidden, t.settings.Reported = status.Hidden, periodOf(status.Refresh)
	t.configure(options)
	return status
}

// sleepSuspended sleeps while the game is suspended.
func (t *timing) sleepSuspended(length time.Duration) {
	t.pacer.Suspend()
	t.display.Wait(length)
	t.pollFeedback(false)
}

// begin starts a frame, and returns the time at which it did.
func (t *timing) begin(number int64) (time.Duration, pace.Frame) {
	now := t.now()
	frame := t.pacer.Begin(number, now, t.overslept)
	t.overslept = 0
	return now, frame
}

// present hands a drawn frame to the display, and holds its swap if the pacer says that it is early.
func (t *timing) present() {
	id := t.display.Submit()
	t.waitUntil(t.pacer.Submit(id, t.now()))
	handed := t.now()
	t.display.Swap()
	if t.settings.Mode.Synced() {
		t.display.Fence()
	}
	t.pacer.Swapped(handed, t.now())
	t.takeFeedback()
	t.pacer.End()
	t.reportOutcomes(false)
}

// finish accounts for the last frames, and returns the time for which the game has been suspended, if it is.
func (t *timing) finish() time.Duration {
	suspended := t.pacer.Suspended(t.now())
	for limit := t.now() + finalPollLimit; t.pacer.Awaiting() && t.now() < limit; t.pollFeedback(false) {
		t.display.Wait(finalPollInterval)
	}
	t.pollFeedback(true)
	return suspended
}

func (t *timing) pollFeedback(final bool) {
	t.takeFeedback()
	t.reportOutcomes(final)
}

func (t *timing) takeFeedback() {
	feedback := t.display.Feedback()
	now := t.now()
	for _, f := range feedback {
		switch f.Kind {
		case FeedbackRendered:
			t.pacer.Rendered(f.ID, f.At-t.origin, f.Waited, now)
		case FeedbackShown:
			t.pacer.Presented(f.ID, f.At-t.origin, f.Period, f.VBlank, now)
		case FeedbackDiscarded:
			t.pacer.Lost(f.ID, pace.Discarded)
		case FeedbackUnknown:
			t.pacer.Lost(f.ID, pace.Unknown)
		}
	}
}

// reportOutcomes gives the game the outcomes that are known.
func (t *timing) reportOutcomes(final bool) {
	for {
		o, ok := t.pacer.Outcome(t.now(), final)
		if !ok {
			return
		}
		if t.shown != nil {
			t.shown(Shown{Frame: o.Frame, Intended: o.Target, At: o.At, Latency: o.At - o.Started, ShowTimes: showTimesOf(o.Fate != pace.Unknown), Discarded: o.Fate == pace.Discarded})
		}
	}
}

func showTimesOf(measured bool) ShowTimes {
	if measured {
		return Measured
	}
	return Estimated
}
