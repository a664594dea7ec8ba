package refresh

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/evenstep/evenstep/internal/property"
)

const ms = time.Millisecond

// rig feeds a Smoother noisy readings of display times that only the test knows.
type rig struct {
	Smoother
	jitter, grain time.Duration
	random        *rand.Rand
	truth         float64 // ns
	reading, game time.Duration
}

func newRig(seed uint64, jitter, grain time.Duration) *rig {
	return &rig{jitter: jitter, grain: grain, random: rand.New(rand.NewPCG(seed, 0))}
}

// show returns the animation errors, in ms, of the smoothed and the raw clock.
func (r *rig) show(interval float64) (smoothed, raw float64) {
	r.truth += interval
	reading := time.Duration(r.truth + (2*r.random.Float64()-1)*float64(r.jitter)).Truncate(r.grain)
	measured := reading - r.reading
	delta := r.Advance(Reading{Interval: measured})
	r.reading, r.game = reading, r.game+delta
	return math.Abs(float64(delta)-interval) / 1e6, math.Abs(float64(measured)-interval) / 1e6
}

func (r *rig) run(hz, seconds float64) (smoothed, raw, worst float64) {
	frames := math.Round(hz * seconds)
	for range int(frames) {
		s, w := r.show(1e9 / hz)
		smoothed, raw, worst = smoothed+s/frames, raw+w/frames, max(worst, s)
	}
	return smoothed, raw, worst
}

func (r *rig) drift() float64 { return math.Abs(float64(r.game) - r.truth) }

func TestJitterIsCutToATenthWithoutDrift(t *testing.T) {
	for hz, jitter := range map[float64]time.Duration{59.94: ms, 60: ms, 143.86: ms, 240: ms / 2} {
		for _, clock := range [][2]time.Duration{{jitter, 0}, {0, ms}, {jitter, ms}} {
			t.Run(fmt.Sprintf("%v Hz, jitter %v, grain %v", hz, clock[0], clock[1]), func(t *testing.T) {
				worst := 0.0
				for seed := range uint64(20) {
					r := newRig(seed, clock[0], clock[1])
					r.run(hz, 1)
					smoothed, raw, _ := r.run(hz, 4)
					worst = max(worst, smoothed/raw)
				}
				t.Logf("worst error over 20 seeds: %.3f of raw", worst)
				if worst > 0.1 {
					t.Error("that is more than a tenth")
				}
				r := newRig(1, clock[0], clock[1])
				for r.truth < 600e9 {
					if r.show(1e9 / hz); r.drift() > 1e9/hz {
						t.Fatalf("drifted %.0f ns at %.0f s", r.drift(), r.truth/1e9)
					}
				}
			})
		}
	}
}

func TestMissedRefreshAdvancesTwoPeriods(t *testing.T) {
	for _, jitter := range []time.Duration{0, ms} {
		r := newRig(1, jitter, 0)
		r.run(60, 3)
		for range 50 {
			if err, _ := r.show(2e9 / 60); err > 0.001+0.03*jitter.Seconds()*1000 || !r.grid.locked() {
				t.Fatalf("jitter %v: off by %.4f ms, locked %v", jitter, err, r.grid.locked())
			}
			r.run(60, 0.1)
		}
	}
}

func TestLateThenEarlyReadingLeavesNoOffset(t *testing.T) {
	r := newRig(1, 0, 0)
	r.run(60, 2)
	for _, raw := range []time.Duration{25 * ms, 8333333} {
		if delta := r.Advance(Reading{Interval: raw}); (delta - time.Second/60).Abs() > 2*time.Microsecond {
			t.Errorf("a reading of %v advanced %v, want one period", raw, delta)
		}
	}
	if r.owed.Abs() > time.Microsecond || !r.grid.locked() {
		t.Errorf("offset %v, locked %v", r.owed, r.grid.locked())
	}
}

func TestMovingBetweenMonitorsSettlesInASecond(t *testing.T) {
	for seed := range uint64(40) {
		r := newRig(seed, time.Duration(seed%3)*ms/2, 0)
		for _, hz := range []float64{120, 60, 144, 60, 120, 59.94, 144, 120} {
			r.run(hz, 1)
			if _, _, worst := r.run(hz, 2); worst > 0.17 {
				t.Errorf("seed %d, %v Hz: a frame was off by %.3f ms", seed, hz, worst)
			}
			if got := 1e9 / float64(r.Period()); math.Abs(got-hz) > 0.05 || r.drift() > 1e9/hz {
				t.Errorf("seed %d, %v Hz: measured %.3f Hz, drifted %.0f ns", seed, hz, got, r.drift())
			}
		}
	}
}

func TestHalfASecondOfOneMultipleIsANewPeriod(t *testing.T) {
	r := newRig(1, 0, 0)
	r.run(120, 2)
	for _, stage := range []struct{ seconds, hz float64 }{{0.45, 120}, {0.1, 60}} {
		r.run(60, stage.seconds)
		if got := 1e9 / float64(r.Period()); math.Abs(got-stage.hz) > 0.01 {
			t.Errorf("measured %.2f Hz, want %v", got, stage.hz)
		}
	}
}

func TestVariableRefreshIsFollowed(t *testing.T) {
	displays := map[string]func(*rig) float64{
		"random": func(r *rig) float64 { return 7e6 + 13e6*r.random.Float64() },
	}
	for _, seconds := range []float64{1, 4, 10, 30, 120} {
		displays[fmt.Sprintf("glide over %v s", seconds)] = func(r *rig) float64 {
			return 1e9 / (96 + 48*math.Sin(2*math.Pi*r.truth/1e9/seconds))
		}
	}
	for name, interval := range displays {
		r := newRig(1, 0, 0)
		r.run(144, 2)
		total := 0.0
		const frames = 6000
		for range frames {
			err, _ := r.show(interval(r))
			total += err
		}
		t.Logf("%s: mean error %.4f ms", name, total/frames)
		if total/frames > 0.17 {
			t.Errorf("%s is not followed", name)
		}
	}
}

func TestAnyIntervalsMoveForwardAndKeepUp(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		var s Smoother
		var behind, longest time.Duration
		runs := rapid.SliceOfN(rapid.SliceOfN(rapid.Int64Range(0, 200), 2, 2), 1, 40).Draw(t, "quarters of a millisecond, and how often")
		for _, run := range runs {
			raw := time.Duration(run[0]) * ms / 4
			longest = max(longest, raw)
			for range run[1] {
				delta := s.Advance(Reading{Interval: raw})
				if behind += raw - delta; delta < 0 || behind.Abs() > 2*longest || math.IsNaN(s.grid.period) {
					t.Fatalf("advanced %v for %v, %v behind", delta, raw, behind)
				}
			}
		}
	})
}

func TestStillClockStopsTheGame(t *testing.T) {
	r := newRig(1, ms, 0)
	r.run(60, 2)
	var total time.Duration
	for range 1000 {
		total += r.Advance(Reading{Interval: 0})
	}
	if total < 0 || total > 2*ms {
		t.Errorf("the game moved %v", total)
	}
}
