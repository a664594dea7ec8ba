package loop

import (
	"context"
	"time"

	"github.com/evenstep/evenstep/loop/internal/pace"
)

const (
	// longestWait is how long a wait lasts between looks at the context.
	longestWait = 50 * time.Millisecond
	// At the end of a run, the last frames' show times are looked for this often, for this long.
	lastNewsEvery, lastNewsWithin = 2 * time.Millisecond, 100 * time.Millisecond
)

// timing carries out on a display what the pacer decides: it does the waiting and the
// swapping, and brings back the news. Its times count from the start of the run.
type timing struct {
	display Presenter
	pacer   *pace.Pacer
	shown   func(Shown)

	ctx      context.Context
	origin   time.Duration
	settings pace.Settings
}

func (t *timing) now() time.Duration { return t.display.Now() - t.origin }

func (t *timing) start(ctx context.Context, options *Options) {
	t.ctx = ctx
	t.setPacing(options)
	t.origin = t.display.Now()
	t.display.Swap() // The first frame, like every other, starts from a refresh.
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
		return time.Duration(float64(time.Second) / hz)
	}
	return 0
}

// awaitStart sleeps until the next frame should start, and reports whether the run goes on.
func (t *timing) awaitStart() bool {
	for t.ctx.Err() == nil {
		now := t.now()
		start := t.pacer.Start(now)
		if start <= now {
			return true
		}
		t.waitUntil(start)
		t.hear(false)
	}
	return false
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

// nap sleeps while the game stands still.
func (t *timing) nap(length time.Duration) {
	t.pacer.Suspend()
	t.display.Wait(length)
	t.hear(false)
}

// begin starts a frame, and returns the time at which it did.
func (t *timing) begin(number int64) (time.Duration, pace.Plan) {
	plan := t.pacer.Begin(number, t.now())
	t.waitUntil(plan.Resume)
	return plan.Start, plan
}

// present hands a drawn frame to the display, no sooner than it should be shown.
func (t *timing) present() {
	id := t.display.Submit()
	t.waitUntil(t.pacer.Submit(id, t.now()))
	handed := t.now()
	t.display.Swap()
	if t.settings.Mode.Synced() {
		t.display.Fence()
	}
	returned := t.now()
	t.takeFeedback()
	t.pacer.Swapped(handed, returned)
	t.tell(false)
}

// finish accounts for the last frames, and returns the time for which the game has been standing still.
func (t *timing) finish() time.Duration {
	suspended := t.pacer.Suspended(t.now())
	for limit := t.now() + lastNewsWithin; t.pacer.Awaiting() && t.now() < limit; t.hear(false) {
		t.display.Wait(lastNewsEvery)
	}
	t.hear(true)
	return suspended
}

func (t *timing) hear(final bool) {
	t.takeFeedback()
	t.tell(final)
}

func (t *timing) takeFeedback() {
	news := t.display.Feedback()
	now := t.now()
	for _, n := range news {
		switch n.Kind {
		case FeedbackRendered:
			t.pacer.Rendered(n.ID, n.At-t.origin, n.Waited, now)
		case FeedbackShown:
			t.pacer.Shown(n.ID, n.At-t.origin, n.Period, now)
		case FeedbackDiscarded:
			t.pacer.Discarded(n.ID)
		case FeedbackUnknown:
			t.pacer.Untold(n.ID)
		}
	}
}

// tell gives the game the outcomes that are known.
func (t *timing) tell(final bool) {
	for {
		o, ok := t.pacer.Outcome(t.now(), final)
		if !ok {
			return
		}
		if t.shown != nil {
			t.shown(Shown{Frame: o.Frame, Intended: o.Aimed, At: o.At, Latency: o.At - o.Start, ShowTimes: showTimesOf(o.Measured), Discarded: o.Discarded})
		}
	}
}

func showTimesOf(measured bool) ShowTimes {
	if measured {
		return Measured
	}
	return Estimated
}
