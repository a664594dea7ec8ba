package loop

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/evenstep/evenstep/internal/property"
)

const ms = time.Millisecond

// run runs a game to its end and returns the last frame.
func run(t *testing.T, d Display, game Game, options Options) (last Frame) {
	t.Helper()
	update := game.Update
	game.Update = func(f Frame) {
		last = f
		if update != nil {
			update(f)
		}
	}
	options.Log = cmp.Or(options.Log, log.New(io.Discard, "", 0))
	l, err := New(d, game, options)
	if err == nil {
		err = l.Run(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return last
}

func TestFrameRunsInOrder(t *testing.T) {
	var calls []string
	run(t, &Simulated{Refresh: 30}, Game{
		FixedUpdate: func(Step) { calls = append(calls, "step") },
		Update: func(f Frame) {
			calls = append(calls, "update")
			f.Loop.RequestFrame(func(time.Duration) { calls = append(calls, "callback") })
			f.Loop.Stop()
		},
		Draw: func(Frame) { calls = append(calls, "draw") },
	}, Options{})
	if got := strings.Join(calls, " "); got != "step step update callback draw" {
		t.Error(got)
	}
}

func TestSecondsHoldExactlyTheirSteps(t *testing.T) {
	for _, hz := range []float64{24, 60, 75, 144, 500} {
		last := run(t, &Simulated{Refresh: hz}, Game{}, Options{Duration: 100 * time.Second})
		if last.Tick != 6000 || last.Alpha != 0 || last.Time != 100*time.Second || last.Number != int64(100*hz) {
			t.Errorf("%v Hz: %+v", hz, last)
		}
	}
}

func TestAMonthLosesNoPrecision(t *testing.T) {
	a := accumulator{rate: rateOf(60)}
	const month = 30 * 24 * time.Hour
	for left := month; left > 0; left -= 999_999_937 {
		a.ticks += a.due(min(left, 999_999_937))
	}
	if a.ticks != 60*30*24*3600 || a.alpha() != 0 || a.time() != month {
		t.Errorf("%d steps, alpha %v, time %v", a.ticks, a.alpha(), a.time())
	}
}

func freezeAt(d *Simulated, at, length time.Duration, after *Frame) Game {
	return Game{Update: func(f Frame) {
		if f.Now == at {
			d.Spend(length)
		}
		if f.Real > length {
			*after = f
		}
	}}
}

func TestFreezeIsCaughtUpInFull(t *testing.T) {
	for _, seconds := range []int{1, 2} {
		var after Frame
		d := &Simulated{}
		last := run(t, d, freezeAt(d, 500*ms, time.Duration(seconds)*time.Second, &after), Options{Duration: 4 * time.Second})
		if after.Steps != 60*seconds+1 || last.Tick != 240 || last.Loop.Stats().Dropped != 0 {
			t.Errorf("%d s: %d steps in the next frame, %d in all", seconds, after.Steps, last.Tick)
		}
	}
}

func TestLongGapIsASuspension(t *testing.T) {
	for gap, limit := range map[time.Duration]time.Duration{8 * time.Hour: 0, time.Second: 500 * ms} {
		var after Frame
		var said strings.Builder
		d := &Simulated{}
		last := run(t, d, freezeAt(d, time.Second, gap, &after), Options{Duration: gap + 2*time.Second, MaxCatchUp: limit, Log: log.New(&said, "", 0)})
		dropped := last.Loop.Stats().Dropped
		if after.Steps > 1 || (dropped-gap).Abs() > ms || !strings.Contains(said.String(), "suspended") {
			t.Errorf("%v: %d steps, dropped %v, said %q", gap, after.Steps, dropped, said.String())
		}
	}
}

func TestCostlyStepsSlowTheGameAndKeepItResponsive(t *testing.T) {
	d := &Simulated{}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last Frame
	l, _ := New(d, Game{
		FixedUpdate: func(Step) {
			d.Spend(25 * ms)
			if d.Now() > 10*time.Second {
				cancel()
			}
		},
		Draw: func(f Frame) {
			last = f
			if f.Steps > 10 {
				t.Errorf("%d steps in a frame", f.Steps)
			}
		},
	}, Options{Log: log.New(io.Discard, "", 0)})
	if err := l.Run(ctx); err != nil || d.Now() > 10300*ms {
		t.Errorf("ended at %v with %v", d.Now(), err)
	}
	dropped := l.Stats().Dropped
	if dropped < 3*time.Second || (last.Time+dropped-last.Now).Abs() > 40*ms {
		t.Errorf("simulated %v and dropped %v of %v", last.Time, dropped, last.Now)
	}
}

func TestAllTimeIsAccountedForAtAnyFrameTimes(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		intervals := rapid.SliceOfN(rapid.Int64Range(0, int64(3*time.Second)), 1, 300).Draw(r, "intervals")
		want := int64(len(intervals))
		d := &Simulated{Intervals: func() (time.Duration, bool) {
			if len(intervals) == 0 {
				return 0, false
			}
			next := intervals[0]
			intervals = intervals[1:]
			return time.Duration(next), true
		}}
		var total time.Duration
		last := run(t, d, Game{
			FixedUpdate: func(s Step) {
				if s.Delta != 16666667 {
					r.Fatalf("a step of %v", s.Delta)
				}
			},
			Draw: func(f Frame) {
				total += f.Delta
				if f.Alpha < 0 || f.Alpha >= 1 || f.Delta < 0 {
					r.Fatalf("alpha %v, delta %v", f.Alpha, f.Delta)
				}
			},
		}, Options{Pacing: Uncapped})
		l := last.Loop
		if last.Number != want || (total+l.dropped-last.Now).Abs() > 50*ms || last.Tick != int64(total*60/time.Second) {
			r.Fatalf("game time %v, dropped %v, in frame %d at tick %d", total, l.dropped, last.Number, last.Tick)
		}
	})
}

func TestPauseSingleStepAndTimeScale(t *testing.T) {
	ticks := map[int64]int64{}
	run(t, &Simulated{}, Game{Update: func(f Frame) {
		ticks[f.Number] = f.Tick
		if f.Real < 16*ms || f.Number > 10 && f.Number <= 20 && f.Delta != 0 {
			t.Errorf("%+v", f)
		}
		switch f.Number {
		case 10:
			f.Loop.SetPaused(true)
		case 20:
			f.Loop.StepOnce()
		case 30:
			f.Loop.SetPaused(false)
			_ = f.Loop.SetTimeScale(0.25)
		}
	}}, Options{Duration: 2 * time.Second})
	got := []int64{ticks[20], ticks[21], ticks[30], ticks[111]}
	if !slices.Equal(got, []int64{10, 11, 11, 31}) {
		t.Error(got)
	}
}

func TestRateChangeKeepsGameTime(t *testing.T) {
	last := run(t, &Simulated{}, Game{Update: func(f Frame) {
		if f.Now == time.Second {
			_ = f.Loop.SetRate(10)
		}
	}}, Options{Duration: 3 * time.Second})
	if last.Tick != 80 || last.Time != 3*time.Second {
		t.Errorf("%+v", last)
	}
}

// minimised is hidden from 1 s to 2 s.
type minimised struct {
	Simulated
	polls int
}

func (m *minimised) Poll(redraw func()) Status {
	m.Hidden = m.now > time.Second && m.now < 2*time.Second
	if m.Hidden {
		m.polls++
	}
	return m.Simulated.Poll(redraw)
}

func TestHiddenWindowDrawsNothing(t *testing.T) {
	for runHidden, ticks := range map[bool]int64{false: 120, true: 180} {
		d := &minimised{}
		visible := func(time.Duration) {
			if d.Hidden {
				t.Fatal("drew while hidden")
			}
		}
		last := run(t, d, Game{
			Update: func(f Frame) { f.Loop.RequestFrame(visible) },
			Draw:   func(f Frame) { visible(f.Now) },
		}, Options{RunHidden: runHidden, Duration: 3 * time.Second})
		lost := time.Duration(180-ticks) * time.Second / 60
		if math.Abs(float64(last.Tick-ticks)) > 1 || (last.Loop.dropped-lost).Abs() > 20*ms || d.polls > 61 || !runHidden && d.polls > 5 {
			t.Errorf("RunHidden %v: %d steps, dropped %v, %d polls", runHidden, last.Tick, last.Loop.dropped, d.polls)
		}
	}
}

// resizing holds its first poll for a second, as Windows and macOS do during a drag.
type resizing struct{ Simulated }

func (r *resizing) Poll(redraw func()) Status {
	for r.now <= time.Second {
		redraw()
	}
	return Status{Closed: true}
}

func TestLiveResizeKeepsDrawing(t *testing.T) {
	last := run(t, &resizing{}, Game{}, Options{})
	if last.Number != 60 || last.Tick != 60 {
		t.Errorf("%+v", last)
	}
}

func TestFrameCallbacks(t *testing.T) {
	type call struct {
		name string
		now  time.Duration
	}
	var calls []call
	l, _ := New(&Simulated{Refresh: 100}, Game{}, Options{Duration: time.Second})
	note := func(name string) func(time.Duration) {
		return func(now time.Duration) { calls = append(calls, call{name, now}) }
	}
	var doomed CallbackID
	l.RequestFrame(note("first"))
	l.CancelFrame(l.RequestFrame(note("cancelled")))
	l.RequestFrame(func(time.Duration) {
		l.RequestFrame(note("nested"))
		l.CancelFrame(doomed)
	})
	doomed = l.RequestFrame(note("cancelled in a callback"))
	l.RequestFrame(note("last"))
	err := l.Run(t.Context())
	if err != nil || !slices.Equal(calls, []call{{"first", 10 * ms}, {"last", 10 * ms}, {"nested", 20 * ms}}) {
		t.Error(calls, err)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, options := range []Options{{Rate: -1}, {Rate: 0.5}, {Rate: math.NaN()}, {Rate: 1e9}, {MaxCatchUp: -1}, {MaxCatchUp: 2 * time.Hour}, {Duration: -1}} {
		if _, err := New(&Simulated{}, Game{}, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
	l, _ := New(&Simulated{}, Game{}, Options{})
	if l.SetRate(0) == nil || l.SetTimeScale(-1) == nil || l.SetTimeScale(1001) == nil || l.SetTimeScale(math.NaN()) == nil {
		t.Error("a bad rate or time scale was accepted")
	}
}

func TestFrameAllocatesNothing(t *testing.T) {
	nothing := func(time.Duration) {}
	for _, d := range []*Simulated{{}, {ShowTimes: true, Queue: 1}} {
		game := Game{Update: func(f Frame) { f.Loop.RequestFrame(nothing) }, Shown: func(Shown) {}}
		l := run(t, d, game, Options{Duration: time.Second, Record: io.Discard}).Loop
		if n := testing.AllocsPerRun(100, func() { l.timing.awaitStart(); l.frame(); l.Stats() }); n != 0 {
			t.Errorf("%v allocations", n)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	for name, display := range map[string]Simulated{"estimated": {Refresh: 144}, "measured": {Refresh: 144, ShowTimes: true, Queue: 1}} {
		b.Run(name, func(b *testing.B) {
			display := display
			_ = Run(b.Context(), &display, Game{Update: func(f Frame) {
				if f.Number >= int64(b.N) {
					f.Loop.Stop()
				}
			}})
		})
	}
}

func TestUnknownPacingIsRefusedOrIgnored(t *testing.T) {
	for _, bad := range []Pacing{-1, LowLatency + 1} {
		if _, err := New(&Simulated{}, Game{}, Options{Pacing: bad}); err == nil {
			t.Errorf("New accepted %v", bad)
		}
		l, _ := New(&Simulated{}, Game{}, Options{Pacing: Timer})
		l.SetPacing(bad)
		if l.Pacing() != Timer || !strings.HasPrefix(bad.String(), "Pacing(") {
			t.Errorf("SetPacing(%v) gave %v", bad, l.Pacing())
		}
	}
}

func TestSecondRunIsAnError(t *testing.T) {
	last := run(t, &Simulated{}, Game{}, Options{Duration: time.Second})
	err := last.Loop.Run(t.Context())
	if err == nil || !strings.Contains(err.Error(), "runs once") {
		t.Error(err)
	}
}

func TestRateIsWhatWasJustSet(t *testing.T) {
	l, _ := New(&Simulated{}, Game{}, Options{})
	if err := l.SetRate(59.94); err != nil || l.Rate() != 59.94 {
		t.Error(l.Rate(), err)
	}
}

func TestStopAndCancelDoNotWaitForTheNextFrame(t *testing.T) {
	d := &Simulated{}
	run(t, d, Game{Update: func(f Frame) { f.Loop.Stop() }}, Options{Pacing: Timer, MaxFPS: 1})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cancelled := &Simulated{}
	l, _ := New(cancelled, Game{Draw: func(Frame) { cancel() }}, Options{MaxFPS: 1})
	if err := l.Run(ctx); err != nil || d.Now() > 50*ms || cancelled.Now() > 50*ms {
		t.Errorf("they ended at %v and %v; %v", d.Now(), cancelled.Now(), err)
	}
}

// nudged draws one frame from inside each poll.
type nudged struct{ Simulated }

func (n *nudged) Poll(redraw func()) Status {
	redraw()
	return Status{}
}

func TestStopInsideAPollIsTheLastFrame(t *testing.T) {
	last := run(t, &nudged{}, Game{Update: func(f Frame) { f.Loop.Stop() }}, Options{})
	if last.Number != 1 {
		t.Errorf("%d frames", last.Number)
	}
}

func TestShowTimesHaveNames(t *testing.T) {
	if got := Measured.String() + " " + Estimated.String(); got != "measured estimated" {
		t.Error(got)
	}
}

type broken struct{ Simulated }

func (*broken) Poll(func()) Status { return Status{Err: io.ErrClosedPipe} }

func TestDisplayThatCannotRunSaysWhy(t *testing.T) {
	if err := Run(t.Context(), &broken{}, Game{Draw: func(Frame) { t.Error("it drew") }}); !errors.Is(err, io.ErrClosedPipe) {
		t.Error(err)
	}
	if err := Run(t.Context(), nil, Game{}); err == nil || !strings.Contains(err.Error(), "display") {
		t.Error(err)
	}
}
