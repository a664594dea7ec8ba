package loop

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// recorded is a display whose swaps return at noisy readings of vblanks that only the test knows.
type recorded struct {
	jitter, grain time.Duration
	seed          uint64
	// interval gives the true time to the next vblank, in nanoseconds, at some true time in seconds.
	interval func(at float64) float64
}

// clockErrors is the animation error of the smoothed and of the raw clock, in ms.
type clockErrors struct{ smoothed, raw, worst, drift float64 }

// play runs for some seconds, and judges those for which counts is true.
func (r recorded) play(t *testing.T, seconds float64, counts func(at float64) bool) (e clockErrors) {
	t.Helper()
	random := rand.New(rand.NewPCG(r.seed, 0))
	var truth, interval, frames float64
	var reading, game time.Duration
	d := &Simulated{Intervals: func() (time.Duration, bool) {
		interval = r.interval(truth / 1e9)
		truth += interval
		before := reading
		reading = time.Duration(truth + (2*random.Float64()-1)*float64(r.jitter)).Truncate(r.grain)
		return reading - before, truth < seconds*1e9
	}}
	run(t, d, Game{Update: func(f Frame) {
		game += f.Delta
		e.drift = max(e.drift, math.Abs(float64(game)-truth)/1e6)
		if counts(truth / 1e9) {
			smoothed := math.Abs(float64(f.Delta)-interval) / 1e6
			e.smoothed, e.worst = e.smoothed+smoothed, max(e.worst, smoothed)
			e.raw, frames = e.raw+math.Abs(float64(f.Real)-interval)/1e6, frames+1
		}
	}}, Options{Pacing: Uncapped})
	e.smoothed, e.raw = e.smoothed/frames, e.raw/frames
	return e
}

func fixed(hz float64) func(float64) float64 { return func(float64) float64 { return 1e9 / hz } }

func after(seconds float64) func(float64) bool {
	return func(at float64) bool { return at > seconds }
}

func TestJitterIsCutToATenthWithoutDrift(t *testing.T) {
	for hz, jitter := range map[float64]time.Duration{59.94: ms, 60: ms, 143.86: ms, 240: ms / 2} {
		for _, clock := range [][2]time.Duration{{jitter, 0}, {0, ms}, {jitter, ms}} {
			t.Run(fmt.Sprintf("%v Hz, jitter %v, grain %v", hz, clock[0], clock[1]), func(t *testing.T) {
				worst := 0.0
				for seed := range uint64(cases(20)) {
					e := recorded{clock[0], clock[1], seed, fixed(hz)}.play(t, 5, after(1))
					worst = max(worst, e.smoothed/e.raw)
				}
				long := recorded{clock[0], clock[1], 1, fixed(hz)}.play(t, 120, after(1))
				t.Logf("worst error over 20 seeds: %.3f of raw", worst)
				if worst > 0.1 || long.drift > 1000/hz {
					t.Errorf("it drifted %.1f ms", long.drift)
				}
			})
		}
	}
}

func TestMissedVBlankAdvancesTwoPeriods(t *testing.T) {
	frames := 0
	everySeventh := func(at float64) float64 {
		frames++
		if at > 3 && frames%7 == 0 {
			return 2e9 / 60
		}
		return 1e9 / 60
	}
	e := (recorded{jitter: ms, seed: 1, interval: everySeventh}).play(t, 9, after(3))
	if e.worst > 0.05 {
		t.Errorf("%+v", e)
	}
}

func TestLateThenEarlyReadingAdvancesOnePeriodEach(t *testing.T) {
	frames := 0
	d := &Simulated{Intervals: func() (time.Duration, bool) {
		frames++
		return period60 + map[int]time.Duration{100: 8 * ms, 101: -8 * ms}[frames], frames < 200
	}}
	run(t, d, Game{Update: func(f Frame) {
		if (f.Delta - period60).Abs() > exact {
			t.Fatalf("a reading of %v advanced %v", f.Real, f.Delta)
		}
	}}, Options{Pacing: Uncapped})
}

func TestMovingBetweenMonitorsSettlesInASecond(t *testing.T) {
	rates := []float64{120, 60, 144, 60, 120, 59.94, 144, 120, 120}
	for seed := range uint64(40) {
		r := recorded{jitter: time.Duration(seed%3) * ms / 2, seed: seed, interval: func(at float64) float64 { return 1e9 / rates[int(at/3)] }}
		e := r.play(t, 24, func(at float64) bool { return math.Mod(at, 3) > 1 })
		if e.worst > 0.17 || e.drift > 1000.0/60 {
			t.Errorf("seed %d: %+v", seed, e)
		}
	}
}

func TestRecordedVariableRefreshIsFollowed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	displays := map[string]func(float64) float64{"random": func(float64) float64 { return 7e6 + 13e6*random.Float64() }}
	for _, seconds := range []float64{1, 4, 10, 30, 120} {
		displays[fmt.Sprintf("glide over %v s", seconds)] = func(at float64) float64 {
			return 1e9 / (96 + 48*math.Sin(2*math.Pi*at/seconds))
		}
	}
	for name, interval := range displays {
		e := recorded{interval: interval}.play(t, 60, after(0))
		t.Logf("%s: mean error %.4f ms", name, e.smoothed)
		if e.smoothed > 0.17 {
			t.Errorf("%s is not followed", name)
		}
	}
}

func TestSwapsThatReturnLateDoNotReachTheGame(t *testing.T) {
	for queue := range 3 {
		d := &jittery{driver{Simulated: Simulated{Refresh: 59.94, Queue: queue}, reported: 60, random: rand.New(rand.NewPCG(1, 0))}, ms}
		run(t, d, Game{Update: func(f Frame) {
			if f.Now > 3*time.Second && (f.Delta-d.rate().period()).Abs() > 50*time.Microsecond {
				t.Fatalf("queue %d: a step of %v at %v", queue, f.Delta, f.Now)
			}
		}}, Options{Duration: 20 * time.Second})
	}
}
