package loop

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func variableRefresh(feedback bool) *viewer {
	return &viewer{Simulated: Simulated{Refresh: 144, VariableRefresh: true, ShowTimes: feedback, Queue: 1, Deadline: ms}}
}

func TestCapSetsTheRateOfVariableRefresh(t *testing.T) {
	for _, feedback := range []bool{true, false} {
		for _, options := range []Options{{MaxFPS: 100}, {MaxFPS: 72}, {MaxFPS: 100, Pacing: LowLatency}} {
			for _, queue := range []int{0, 1} {
				v := variableRefresh(feedback)
				v.Queue, v.oversleep = queue, func() time.Duration { return 60 * time.Microsecond }
				got := v.play(t, between(ms, 5*ms), options)
				if math.Abs(got.fps-options.MaxFPS) > 0.01 || got.worst > exact {
					t.Errorf("presentation times %v, queue %d, %+v: %v", feedback, queue, options, got)
				}
			}
		}
	}
}

func TestCapOnAFixedRefreshIsExactAndEven(t *testing.T) {
	for _, c := range []struct{ hz, limit, want float64 }{{144, 100, 100}, {59.94, 30, 29.97}, {60.05, 30, 30.025}, {60.05, 60, 60.05}, {60, 45, 45}, {60, 100, 60}} {
		for _, v := range []*viewer{desktop(c.hz), {Simulated: Simulated{Refresh: c.hz}}} {
			got := v.play(t, between(ms, 4*ms), Options{MaxFPS: c.limit})
			if math.Abs(got.fps-c.want) > 0.05 || got.worst > 100*time.Microsecond || !v.stats().VSync {
				t.Errorf("%+v, presentation times %v: %v; %+v", c, v.ShowTimes, got, v.stats())
			}
		}
	}
}

func TestCapAtTheRefreshRateLeavesThePacingToTheSwaps(t *testing.T) {
	v := &viewer{Simulated: Simulated{Refresh: 60.05, Queue: 1}}
	if got := v.play(t, steady(ms, 0), Options{MaxFPS: 60, Duration: time.Minute}); got.missed > 0 {
		t.Error(got)
	}
}

func TestCapKeepsItsRateUnderEveryPacingAndDriver(t *testing.T) {
	eachSwapChain(t, func(t *testing.T, display Simulated, pacing Pacing) {
		for _, options := range []Options{{Pacing: pacing}, {Pacing: pacing, NoAim: true}, {Pacing: Timer}, {Pacing: Uncapped}} {
			options.MaxFPS = 25
			v := &viewer{Simulated: display}
			if got := v.play(t, steady(3*ms, ms), options); math.Abs(got.fps-25) > 0.1 {
				t.Errorf("%+v: %v", options, got)
			}
		}
	})
}

func TestCapLetsAFrameThatIsSlowerThanARefreshKeepItsRate(t *testing.T) {
	if got := desktop(60).play(t, steady(21*ms, 0), Options{MaxFPS: 40, Pacing: LowLatency}); math.Abs(got.fps-40) > 0.1 || got.worst > exact {
		t.Error(got)
	}
	if got := desktop(60).play(t, steady(21*ms, 0), Options{MaxFPS: 30, Pacing: LowLatency}); got.latency > 25*ms {
		t.Error(got)
	}
}

// A clock that had locked onto the cap would round the slow frames to multiples of it.
func TestSlowFramesUnderACapAreNotRounded(t *testing.T) {
	for _, feedback := range []bool{true, false} {
		for _, options := range []Options{{}, {NoAim: true}, {Pacing: Timer}, {Pacing: Uncapped}} {
			v := variableRefresh(feedback)
			options.MaxFPS = 60
			aimed := options.Pacing == VSync && !options.NoAim
			v.play(t, withHitches(steady(2*ms, 0), 27*ms, every(time.Second)...), options, func(f Frame) {
				if !aimed && f.Number > 2 && (f.Delta-f.Real).Abs() > exact {
					t.Fatalf("presentation times %v, %+v: %+v", feedback, options, f)
				}
			})
			// A slow frame is itself late, which nothing can foresee. Aiming puts the next in its place again.
			at, late := v.sights[100], 0
			for _, seen := range v.sights[100:] {
				if (seen.game - at.game - (seen.shown - at.shown)).Abs() > exact {
					late++
				}
			}
			if aimed && late > 11 {
				t.Errorf("presentation times %v: %d frames are out of place", feedback, late)
			}
		}
	}
}

func TestGamesOwnCapDoesNotLockTheClockWhereThereArePresentationTimes(t *testing.T) {
	v := variableRefresh(true)
	v.play(t, withHitches(steady(16*ms, 0), 14*ms, every(time.Second)...), Options{NoAim: true}, func(f Frame) {
		if f.Now > time.Second && f.Delta != f.Real {
			t.Fatalf("%+v", f)
		}
	})
}

func TestCapCanChangeAndIsChecked(t *testing.T) {
	v := variableRefresh(true)
	got := v.play(t, steady(ms, 0), Options{}, func(f Frame) { _ = f.Loop.SetMaxFPS(140 - 5*f.Now.Seconds()) })
	l := v.last.Loop
	if math.Abs(got.fps-100) > 0.5 || got.worst > exact || math.Abs(l.MaxFPS()-75) > 0.1 {
		t.Error(got, l.MaxFPS())
	}
	for _, bad := range []float64{-1, 0.5, 10_001, math.NaN()} {
		_, err := New(v, Game{}, Options{MaxFPS: bad})
		if err == nil || l.SetMaxFPS(bad) == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

func TestCapHoldsWithoutVSync(t *testing.T) {
	for _, c := range []struct{ reported, limit, want float64 }{{0, 100, 100}, {60, 30, 30}, {60, 60, 60}, {60, 100, 60}} {
		d := &driver{reported: c.reported, broken: true}
		var from Frame
		last := run(t, d, Game{Draw: func(f Frame) {
			d.Spend(ms)
			if f.Now < 2*time.Second {
				from = f
			}
		}}, Options{MaxFPS: c.limit, Duration: 8 * time.Second})
		fps, s := float64(last.Number-from.Number)/(last.Now-from.Now).Seconds(), last.Loop.Stats()
		if math.Abs(fps-c.want) > 0.1 || s.VSync || !s.Settled {
			t.Errorf("%+v: %.2f frames a second, %+v", c, fps, s)
		}
	}
}

// eachDisplay tries fixed and variable refresh, with and without presentation feedback.
func eachDisplay(hz float64, test func(Simulated)) {
	for kind := range 4 {
		test(Simulated{Refresh: hz, ShowTimes: kind&1 != 0, VariableRefresh: kind&2 != 0})
	}
}

func TestCapFromTheStartIsAimedWithoutFeedback(t *testing.T) {
	for _, c := range []struct{ hz, limit float64 }{{144, 60}, {144, 100}, {75, 30}, {165, 60}, {60, 40}} {
		v := &viewer{Simulated: Simulated{Refresh: c.hz}}
		got := v.play(t, steady(2*ms, 0), Options{MaxFPS: c.limit})
		s := v.stats()
		if got.worst > exact || !s.RefreshMeasured || math.Abs(s.Refresh-c.hz) > 0.01 || got.latency > 8*ms {
			t.Errorf("%+v: %v; %+v", c, got, s)
		}
	}
}

func TestNoChangeOfCapOrRefreshFreezesTheGame(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 1))
	caps := []float64{0, 25, 30, 40, 50, 60, 100, 141}
	for range cases(60) {
		d := &Simulated{
			Refresh: []float64{60, 75, 144, 165}[random.IntN(4)], Queue: random.IntN(3),
			ShowTimes: random.IntN(2) == 0, VariableRefresh: random.IntN(2) == 0,
		}
		before, after, variable := caps[random.IntN(len(caps))], caps[random.IntN(len(caps))], random.IntN(2) == 0
		run(t, d, Game{Draw: func(f Frame) {
			d.Spend(ms)
			if f.Now > 30*time.Second {
				_, d.VariableRefresh = f.Loop.SetMaxFPS(after), variable
			}
			if f.Real > 100*ms {
				t.Fatalf("%v Hz, queue %d, feedback %v, a cap of %v and then %v: no frame for %v", d.Refresh, d.Queue, d.ShowTimes, before, after, f.Real)
			}
		}}, Options{MaxFPS: before, Duration: 33 * time.Second})
	}
}

func TestRateComesBackAfterACap(t *testing.T) {
	v := variableRefresh(true)
	v.Deadline = 0
	got := v.play(t, steady(4500*time.Microsecond, 4500*time.Microsecond), Options{MaxFPS: 72}, func(f Frame) {
		if f.Now > 2*time.Second {
			_ = f.Loop.SetMaxFPS(0)
		}
	})
	if got.fps < 143 {
		t.Error(got)
	}
}

func TestCapNearTheRefreshRateIsNeverExceeded(t *testing.T) {
	limits := []float64{143, 141, 138}
	for _, limit := range limits[:cases(len(limits))] {
		eachDisplay(144, func(d Simulated) {
			for d.Queue = range 3 {
				for _, claim := range claims {
					v := &viewer{Simulated: d, editFeedback: claim}
					if got := v.play(t, between(ms, 3*ms), Options{MaxFPS: limit}); math.Abs(got.fps-limit) > 0.15 {
						t.Errorf("cap %v, variable %v, feedback %v, queue %d: %v", limit, d.VariableRefresh, d.ShowTimes, d.Queue, got)
					}
				}
			}
		})
	}
}

func TestCapUnderVariableRefreshIsEvenAndStartsLate(t *testing.T) {
	for _, feedback := range []bool{true, false} {
		for _, limit := range []float64{30, 57, 60, 90, 138, 141} {
			v := &viewer{Simulated: Simulated{Refresh: 144, VariableRefresh: true, ShowTimes: feedback}}
			got := v.play(t, between(ms, 3*ms), Options{MaxFPS: limit})
			if got.worst > 100*time.Microsecond || got.latency > 9*ms {
				t.Errorf("feedback %v, cap %v: %v", feedback, limit, got)
			}
		}
	}
}

func TestNewCapHoldsAtOnce(t *testing.T) {
	for pacing := range LowLatency + 1 {
		eachDisplay(120, func(d Simulated) {
			for _, c := range []struct{ from, to, want float64 }{{10, 0, 120}, {0, 30, 30}, {60, 10, 10}} {
				frames, changed := 0.0, time.Duration(0)
				display := d
				run(t, &display, Game{Draw: func(f Frame) {
					display.Spend(2 * ms)
					if changed == 0 && f.Now > 3*time.Second {
						_, changed = f.Loop.SetMaxFPS(c.to), f.Now
					} else if changed > 0 && f.Now < changed+time.Second {
						frames++
					}
				}}, Options{Duration: 5 * time.Second, Pacing: pacing, MaxFPS: c.from})
				if frames < 0.85*c.want-1 || frames > c.want+3 && (c.to != 0 || pacing != Uncapped) {
					t.Errorf("%v, variable %v, feedback %v, %+v: %v frames in the next second", pacing, d.VariableRefresh, d.ShowTimes, c, frames)
				}
			}
		})
	}
}

func TestCapHasNoBurstAfterAHitch(t *testing.T) {
	for pacing := range LowLatency + 1 {
		eachDisplay(240, func(d Simulated) {
			var starts []time.Duration
			run(t, &d, Game{Draw: func(f Frame) {
				d.Spend(ms)
				if f.Number%100 == 0 {
					d.Spend(time.Duration(f.Number) * ms / 7)
				}
				starts = append(starts, f.Now)
				if f.Number > 90 && f.Now-starts[f.Number-6] < 4*period60 {
					t.Fatalf("%v, variable %v, feedback %v: five frames in %v", pacing, d.VariableRefresh, d.ShowTimes, f.Now-starts[f.Number-6])
				}
			}}, Options{Duration: 20 * time.Second, Pacing: pacing, MaxFPS: 60})
		})
	}
}
