package loop

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestSlowFramesAreDrawnForTheirTargetVBlank(t *testing.T) {
	for _, c := range []struct {
		hz          float64
		least, most time.Duration
		deadline    time.Duration
		fps         float64
	}{{60, 20 * ms, 20 * ms, ms, 45}, {60, 12 * ms, 22 * ms, ms, 45}, {144, 9 * ms, 9 * ms, ms, 85}, {60, 19 * ms, 23 * ms, 9 * ms, 40}, {59.94, 40 * ms, 45 * ms, ms, 19.9}} {
		for _, place := range []func(load) load{func(l load) load { return l }, onGPU} {
			v, plain := desktop(c.hz), desktop(c.hz)
			v.Deadline = c.deadline
			got := v.play(t, place(between(c.least, c.most)), Options{})
			if got.error > 300*time.Microsecond || got.fps < c.fps || plain.playPlainly(place(between(c.least, c.most))).error < ms {
				t.Errorf("%+v: %v", c, got)
			}
		}
	}
}

func TestFrameGetsItsPresentationTimeAndItsFeedback(t *testing.T) {
	v := desktop(60)
	intended := []time.Duration{0}
	v.play(t, steady(20*ms, 0), Options{}, func(f Frame) { intended = append(intended, f.ShowTime) })
	if len(v.outcomes) != len(v.sights) {
		t.Fatalf("%d outcomes for %d frames", len(v.outcomes), len(v.sights))
	}
	for i, seen := range v.sights {
		want := Shown{Frame: int64(i + 1), Intended: intended[i+1], At: seen.shown, Latency: seen.shown - seen.start, ShowTimes: Measured}
		got := v.outcomes[i]
		if got != want || seen.start > time.Second && (got.Intended-got.At).Abs() > exact {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
	all := v.during(0, time.Hour)
	s := v.stats()
	if s.ShowTimes != Measured || s.Missed != int64(all.missed) || (s.Latency-all.latency).Abs() > 5*ms || !s.VSync || !s.Settled {
		t.Errorf("%+v, and seen: %v", s, all)
	}
}

func TestAimingFromTheFittedGridHasATenthOfTheError(t *testing.T) {
	for _, c := range []struct{ least, most, deadline time.Duration }{{12 * ms, 22 * ms, 0}, {10 * ms, 16 * ms, 3 * ms}, {25 * ms, 40 * ms, 0}} {
		for _, place := range []func(load) load{func(l load) load { return l }, onGPU} {
			display := Simulated{Deadline: c.deadline}
			unaimed := (&viewer{Simulated: display}).play(t, place(between(c.least, c.most)), Options{NoAim: true})
			v := &viewer{Simulated: display}
			got := v.play(t, place(between(c.least, c.most)), Options{})
			t.Logf("%+v: %v, and unaimed %v", c, got.error, unaimed.error)
			if unaimed.error < 5*ms || got.error > unaimed.error/10 {
				t.Errorf("%+v: %v; unaimed, %v", c, got, unaimed)
			}
			s := v.stats()
			if s.ShowTimes != Estimated || !s.VSync || math.Abs(s.Refresh-60) > 0.01 {
				t.Errorf("%+v: %+v", c, s)
			}
		}
	}
}

func TestWithoutAimingNoFrameIsHeldAndMoreAreShown(t *testing.T) {
	for _, display := range []Simulated{{}, desktop(60).Simulated} {
		plain := (&viewer{Simulated: display}).playPlainly(between(12*ms, 22*ms))
		for _, options := range []Options{{NoAim: true}, {RawClock: true}, {NoAim: true, Pacing: LowLatency}, {Pacing: Uncapped}, {Pacing: Timer}} {
			v := &viewer{Simulated: display}
			afterVSyncTest := func(f Frame) {
				if f.Now < settling {
					v.held = 0
				}
			}
			got := v.play(t, between(12*ms, 22*ms), options, afterVSyncTest)
			if v.held != 0 || got.fps < 0.98*plain.fps && options.Pacing != Uncapped && options.Pacing != Timer {
				t.Errorf("%+v: held for %v; %v, and plainly %v", options, v.held, got, plain)
			}
		}
	}
}

func TestWithoutAimingACapHoldsNoFrame(t *testing.T) {
	v := variableRefresh(false)
	v.play(t, between(ms, 4*ms), Options{NoAim: true, MaxFPS: 50})
	if v.held > 10*ms { // The test of vsync holds a few.
		t.Errorf("held for %v", v.held)
	}
}

func TestFreezeIsCaughtUpInTheNextFrameBehindAnyQueue(t *testing.T) {
	for queue := range 3 {
		eachDisplay(60, func(d Simulated) {
			d.Queue = queue
			(&viewer{Simulated: d}).play(t, withHitches(steady(ms, 0), time.Second, 4*time.Second), Options{}, func(f Frame) {
				if f.Real > time.Second && (f.Delta-f.Real).Abs() > 2*period60 {
					t.Errorf("queue %d, variable %v, feedback %v: %v in a frame of %v", queue, d.VariableRefresh, d.ShowTimes, f.Delta, f.Real)
				}
			})
		})
	}
}

func TestUnevenFramesUnderVariableRefreshAreHeldThoughTheGPUHasSomeWork(t *testing.T) {
	cpu := between(7*ms, 14*ms)
	got := variableRefresh(true).play(t, func(now time.Duration) (time.Duration, time.Duration) {
		cost, _ := cpu(now)
		return cost, ms
	}, Options{})
	if got.error > 100*time.Microsecond || got.fps < 62 {
		t.Error(got)
	}
}

func TestAimingCanBeSwitchedWhileRunning(t *testing.T) {
	for _, v := range []*viewer{{}, desktop(60)} {
		v.play(t, between(12*ms, 22*ms), Options{Duration: 5 * time.Minute}, func(f Frame) {
			f.Loop.SetAiming(f.Now/(5*time.Second)%2 == 0)
			if (v.game - f.Now).Abs() > 70*ms {
				t.Fatalf("game time is %v at %v", v.game, f.Now)
			}
		})
		off, on := v.during(6*time.Second, 10*time.Second), v.during(10500*ms, 15*time.Second)
		if off.error < 2*ms || on.worst > 100*time.Microsecond {
			t.Errorf("off: %v; on: %v", off, on)
		}
		if l := v.last.Loop; l.Aiming() != (v.last.Now/(5*time.Second)%2 == 0) {
			t.Error("Aiming does not follow SetAiming")
		}
	}
}

func TestRawClockGivesTheRawIntervals(t *testing.T) {
	for _, v := range []*viewer{{}, desktop(60)} {
		random := rand.New(rand.NewPCG(1, 1))
		v.oversleep = func() time.Duration { return time.Duration(random.Int64N(int64(ms))) }
		v.play(t, steady(ms, 0), Options{RawClock: true, Pacing: LowLatency}, func(f Frame) {
			if f.Delta != f.Real {
				t.Fatalf("%+v", f)
			}
		})
	}
}

func TestHitchDoesNotSlowTheFramesAfterIt(t *testing.T) {
	eachSwapChain(t, func(t *testing.T, display Simulated, pacing Pacing) {
		for _, hitch := range []time.Duration{30 * ms, 200 * ms, time.Second} {
			v := &viewer{Simulated: display}
			v.play(t, withHitches(steady(2*ms, ms), hitch, 5*time.Second), Options{Pacing: pacing})
			before, after := v.during(4*time.Second, 5*time.Second), v.during(5100*ms+hitch, 7*time.Second)
			if after.missed > 0 || after.worst > 100*time.Microsecond || after.latency > before.latency+ms {
				t.Errorf("a hitch of %v: %v, then %v", hitch, before, after)
			}
		}
	})
}

func TestSlowSpellIsFollowedAndThenForgotten(t *testing.T) {
	for _, slow := range []time.Duration{20 * ms, 90 * ms} {
		for _, v := range []*viewer{{}, desktop(60)} {
			v.play(t, func(now time.Duration) (time.Duration, time.Duration) {
				if now > 4*time.Second && now < 8*time.Second {
					return slow, 0
				}
				return ms, 0
			}, Options{})
			during, after := v.during(5*time.Second, 8*time.Second), v.during(8800*ms, time.Hour)
			if during.worst > exact || after.missed > 0 || after.worst > exact {
				t.Errorf("frames of %v: %v, then %v", slow, during, after)
			}
		}
	}
}

func TestVerySlowFramesAreNotHeldForLong(t *testing.T) {
	for _, v := range []*viewer{{}, desktop(60)} {
		slow := between(0, 1500*ms)
		v.play(t, func(now time.Duration) (time.Duration, time.Duration) {
			if now < time.Second {
				return ms, 0
			}
			return slow(now)
		}, Options{Duration: time.Minute})
		if v.held > 3*time.Second {
			t.Errorf("held for %v", v.held)
		}
	}
}

func TestVariableRefreshShowsEachFrameWhenItWasDrawnFor(t *testing.T) {
	for _, c := range []struct {
		least, most time.Duration
		fps         float64
	}{{7 * ms, 14 * ms, 68}, {ms, 3 * ms, 143.9}} {
		v := desktop(144)
		v.VariableRefresh, v.Deadline = true, 3*ms
		got := v.play(t, between(c.least, c.most), Options{})
		last := v.outcomes[len(v.outcomes)-1]
		if got.error > 30*time.Microsecond || got.fps < c.fps || (last.At-last.Intended).Abs() > ms {
			t.Errorf("%+v: %v; %+v", c, got, last)
		}
		s := v.stats()
		if s.Missed != 0 || !s.RefreshMeasured || math.Abs(s.Refresh/got.fps-1) > 0.03 {
			t.Errorf("%+v: %+v", c, s)
		}
	}
}

func TestNoPacingChangesWhatStepsSee(t *testing.T) {
	var want []uint64
	for _, options := range []Options{{}, {Pacing: LowLatency}, {Pacing: Timer}, {Pacing: Uncapped}, {NoAim: true}, {MaxFPS: 25}} {
		for _, d := range []*Simulated{{}, {ShowTimes: true, Queue: 2}, {ShowTimes: true, VariableRefresh: true, Refresh: 144}} {
			var got []uint64
			costs := between(ms, 25*ms)
			options.Duration = 4 * time.Second
			run(t, d, Game{
				FixedUpdate: func(s Step) { got = append(got, uint64(s.Tick)<<32|uint64(s.Delta)) },
				Draw:        func(Frame) { cpu, _ := costs(0); d.Spend(cpu) },
			}, options)
			if want == nil {
				want = got[:235]
			}
			if len(got) < 235 || len(got) > 247 || !slices.Equal(got[:235], want) {
				t.Errorf("%+v: %d steps", options, len(got))
			}
		}
	}
}
