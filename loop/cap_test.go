package loop

import (
	"math"
	"testing"
	"time"
)

func variableRefresh(showTimes bool) *viewer {
	return &viewer{Simulated: Simulated{Refresh: 144, VariableRefresh: true, ShowTimes: showTimes, Queue: 1, Deadline: ms}}
}

func TestCapSetsTheRateOfVariableRefresh(t *testing.T) {
	for _, showTimes := range []bool{true, false} {
		for _, options := range []Options{{MaxFPS: 100}, {MaxFPS: 72}, {MaxFPS: 100, Pacing: LowLatency}} {
			for _, queue := range []int{0, 1} {
				v := variableRefresh(showTimes)
				v.Queue, v.oversleep = queue, func() time.Duration { return 60 * time.Microsecond }
				if got := v.play(t, between(ms, 5*ms), options); math.Abs(got.fps-options.MaxFPS) > 0.01 || got.worst > exact {
					t.Errorf("show times %v, queue %d, %+v: %v", showTimes, queue, options, got)
				}
			}
		}
	}
}

func TestCapOnAFixedRefreshIsExactAndEven(t *testing.T) {
	for _, c := range []struct{ hz, limit, want float64 }{{144, 100, 100}, {59.94, 30, 29.97}, {60.05, 30, 30.025}, {60.05, 60, 60.05}, {60, 45, 45}, {60, 100, 60}} {
		for _, v := range []*viewer{desktop(c.hz), {Simulated: Simulated{Refresh: c.hz}}} {
			if got := v.play(t, between(ms, 4*ms), Options{MaxFPS: c.limit}); math.Abs(got.fps-c.want) > 0.05 || got.worst > 100*time.Microsecond || !v.stats().VSync {
				t.Errorf("%+v, show times %v: %v; %+v", c, v.ShowTimes, got, v.stats())
			}
		}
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
	for _, showTimes := range []bool{true, false} {
		for _, options := range []Options{{}, {NoAim: true}, {Pacing: Timer}, {Pacing: Uncapped}} {
			v := variableRefresh(showTimes)
			options.MaxFPS = 60
			aimed := options.Pacing == VSync && !options.NoAim
			v.play(t, withHitches(steady(2*ms, 0), 27*ms, every(time.Second)...), options, func(f Frame) {
				if !aimed && f.Number > 2 && (f.Delta-f.Real).Abs() > exact {
					t.Fatalf("show times %v, %+v: %+v", showTimes, options, f)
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
				t.Errorf("show times %v: %d frames are out of place", showTimes, late)
			}
		}
	}
}

func TestGamesOwnCapDoesNotLockTheClockWhereThereAreShowTimes(t *testing.T) {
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
		if _, err := New(v, Game{}, Options{MaxFPS: bad}); err == nil || l.SetMaxFPS(bad) == nil {
			t.Errorf("%v was accepted", bad)
		}
	}
}

func TestCapHoldsWithoutVSync(t *testing.T) {
	for _, c := range []struct{ reported, limit, want float64 }{{0, 100, 100}, {60, 30, 30}, {60, 60, 60}, {60, 100, 60}} {
		d := &driver{reported: c.reported, broken: true}
		var from Frame
		last := run(t, d, Game{Draw: func(f Frame) {
			if d.Spend(ms); f.Now < 2*time.Second {
				from = f
			}
		}}, Options{MaxFPS: c.limit, Duration: 8 * time.Second})
		if fps, s := float64(last.Number-from.Number)/(last.Now-from.Now).Seconds(), last.Loop.Stats(); math.Abs(fps-c.want) > 0.1 || s.VSync || !s.Settled {
			t.Errorf("%+v: %.2f frames a second, %+v", c, fps, s)
		}
	}
}
