package loop

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// eachSwapChain tries every kind of driver, with and without show times, under both synced pacings.
func eachSwapChain(t *testing.T, test func(*testing.T, Simulated, Pacing)) {
	t.Helper()
	for queue := range 4 {
		for kind := range 8 {
			display, pacing := Simulated{Queue: queue, WaitsInDraw: kind&1 != 0, ShowTimes: kind&2 != 0}, VSync
			if kind&4 != 0 {
				pacing = LowLatency
			}
			name := fmt.Sprintf("queue %d, waits in draw %v, show times %v, %v", queue, display.WaitsInDraw, display.ShowTimes, pacing)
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
		if got := (&viewer{Simulated: display}).play(t, steady(10*ms, 10*ms), Options{Pacing: pacing}); math.Abs(got.fps-want) > 0.01 || got.worst > exact {
			t.Error(got)
		}
	})
}

func TestGameThatHoldsItsRateInAPlainLoopStillHoldsIt(t *testing.T) {
	eachSwapChain(t, func(t *testing.T, display Simulated, pacing Pacing) {
		random := rand.New(rand.NewPCG(7, 7))
		for i := range 12 {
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
				if got := (&viewer{Simulated: display}).play(t, costs(), Options{Pacing: pacing}); got.fps < 0.995*plain.fps {
					t.Errorf("%v Hz, deadline %v, case %d, %v ± %v and %v: %v", display.Refresh, display.Deadline, i, cpu, spread, gpu, got)
				}
			}
		}
	})
}

func TestAimingKeepsTheRateThatTheSlowestUsualFrameAllows(t *testing.T) {
	eachSwapChain(t, func(t *testing.T, display Simulated, pacing Pacing) {
		for _, costs := range [][2]time.Duration{{12 * ms, 22 * ms}, {20 * ms, 20 * ms}, {5 * ms, 30 * ms}, {31 * ms, 31 * ms}, {35 * ms, 45 * ms}} {
			for _, place := range []func(load) load{func(l load) load { return l }, onGPU} {
				slowest := (&viewer{Simulated: display}).playPlainly(place(between(costs[1], costs[1]))).fps
				if display.ShowTimes {
					slowest = 60 / math.Ceil(60/slowest-0.01) // Whole refreshes.
				}
				if got := (&viewer{Simulated: display}).play(t, place(between(costs[0], costs[1])), Options{Pacing: pacing}); got.fps < 0.99*slowest {
					t.Errorf("frames of %v: %v, want %.1f", costs, got, slowest)
				}
			}
		}
	})
}
