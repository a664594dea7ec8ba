package loop

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// eachSwapChain tries every kind of driver, with and without presentation times, under both synced pacings.
func eachSwapChain(t *testing.T, test func(*testing.T, Simulated, Pacing)) {
	t.Helper()
	for queue := range 4 {
		for kind := range 8 {
			display, pacing := Simulated{Queue: queue, WaitsInDraw: kind&1 != 0, ShowTimes: kind&2 != 0}, VSync
			if kind&4 != 0 {
				pacing = LowLatency
			}
			name := fmt.Sprintf("queue %d, waits in draw %v, presentation times %v, %v", queue, display.WaitsInDraw, display.ShowTimes, pacing)
			t.Run(name, func(t *testing.T) { test(t, display, pacing) })
		}
	}
}

func TestTenMillisecondsOfCPUAndTenOfGPUMakeSixtyFrames(t *testing.T) {
	eachSwapChain(t, func(t *testing.T, display Simulated, pacing Pacing) {
		want := 60.0
		if display.Queue == 0 && !display.WaitsInDraw {
			want = 30 // The CPU waits for the GPU.
		}
		got := (&viewer{Simulated: display}).play(t, steady(10*ms, 10*ms), Options{Pacing: pacing})
		if math.Abs(got.fps-want) > 0.01 || got.worst > exact {
			t.Error(got)
		}
	})
}

func TestGameThatHoldsItsRateInAPlainLoopStillHoldsIt(t *testing.T) {
	eachSwapChain(t, func(t *testing.T, display Simulated, pacing Pacing) {
		random := rand.New(rand.NewPCG(7, 7))
		for i := range cases(12) {
			display.Refresh, display.Deadline = []float64{60, 59.94, 144}[random.IntN(3)], time.Duration(random.IntN(3))*ms
			share := func() time.Duration { return time.Duration(random.Int64N(int64(display.rate().period()))) }
			cpu, spread, gpu := share(), share()/2, share()
			costs := func() load {
				uneven := between(max(cpu-spread, 0), cpu+spread)
				return func(now time.Duration) (time.Duration, time.Duration) {
					cost, _ := uneven(now)
					if i%2 == 1 {
						return gpu, cost
					}
					return cost, gpu
				}
			}
			if plain := (&viewer{Simulated: display}).playPlainly(costs()); plain.missed == 0 {
				got := (&viewer{Simulated: display}).play(t, costs(), Options{Pacing: pacing})
				if got.fps < 0.995*plain.fps {
					t.Errorf("%v Hz, deadline %v, case %d, %v ± %v and %v: %v", display.Refresh, display.Deadline, i, cpu, spread, gpu, got)
				}
			}
		}
	})
}

func TestAimingKeepsTheRateThatTheMaximumCostAllows(t *testing.T) {
	eachSwapChain(t, func(t *testing.T, display Simulated, pacing Pacing) {
		for _, costs := range [][2]time.Duration{{12 * ms, 22 * ms}, {20 * ms, 20 * ms}, {5 * ms, 30 * ms}, {31 * ms, 31 * ms}, {35 * ms, 45 * ms}} {
			for _, place := range []func(load) load{func(l load) load { return l }, onGPU} {
				slowest := (&viewer{Simulated: display}).playPlainly(place(between(costs[1], costs[1]))).fps
				if display.ShowTimes {
					slowest = 60 / math.Ceil(60/slowest-0.01) // Whole refresh periods.
				}
				got := (&viewer{Simulated: display}).play(t, place(between(costs[0], costs[1])), Options{Pacing: pacing})
				if got.fps < 0.99*slowest {
					t.Errorf("frames of %v: %v, want %.1f", costs, got, slowest)
				}
			}
		}
	})
}

// withSpikes adds to every nth frame.
func withSpikes(l load, extra time.Duration, n int) load {
	frames := 0
	return func(now time.Duration) (time.Duration, time.Duration) {
		cpu, gpu := l(now)
		frames++
		if frames%n == 0 {
			cpu += extra
		}
		return cpu, gpu
	}
}

func TestSpikesDoNotSlowTheOtherFrames(t *testing.T) {
	random := rand.New(rand.NewPCG(15, 1))
	for range 20 {
		hz, n, extra := []float64{60, 144}[random.IntN(2)], 9+random.IntN(40), time.Duration(6+random.IntN(30))*ms
		eachDisplay(hz, func(d Simulated) {
			d.Queue = n % 3
			plain := (&viewer{Simulated: d}).playPlainly(withSpikes(steady(2*ms, 0), extra, n))
			got := (&viewer{Simulated: d}).play(t, withSpikes(steady(2*ms, 0), extra, n), Options{})
			if got.fps < 0.93*plain.fps {
				t.Errorf("%v Hz, queue %d, variable %v, feedback %v, %v in %d: %v, and plainly %v", hz, d.Queue, d.VariableRefresh, d.ShowTimes, extra, n, got, plain)
			}
		})
	}
}

// Steps at a fraction of the frame rate make costs repeat in this way.
func TestCostsThatRepeatAreDrawnForTheirOwnVBlank(t *testing.T) {
	for _, n := range []int{2, 3, 5, 12, 31} {
		for _, v := range []*viewer{desktop(144), variableRefresh(true), {Simulated: Simulated{Refresh: 144}}} {
			got := v.play(t, withSpikes(steady(2*ms, 0), 25*ms, n), Options{})
			if got.worst > 50*time.Microsecond {
				t.Errorf("every %d, variable %v, feedback %v: %v", n, v.VariableRefresh, v.ShowTimes, got)
			}
		}
	}
}

func TestLowLatencyKeepsTheRateBeforeAnEarlyDeadline(t *testing.T) {
	for queue := range 3 {
		for cost := 2 * ms; cost <= 8*ms; cost += ms {
			v := &viewer{Simulated: Simulated{ShowTimes: true, Deadline: 7 * ms, Queue: queue}}
			if got := v.play(t, steady(cost, 0), Options{Pacing: LowLatency}); got.missed > 0 {
				t.Errorf("queue %d, frames of %v: %v", queue, cost, got)
			}
		}
	}
}
