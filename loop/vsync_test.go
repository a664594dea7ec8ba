package loop

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// driver is a simulated display whose vsync can fail, and differ from what the monitor reports.
type driver struct {
	Simulated
	reported float64
	work     time.Duration
	broken   bool
	asleep   time.Duration
	random   *rand.Rand
}

func (d *driver) Poll(redraw func()) Status {
	status := d.Simulated.Poll(redraw)
	status.Refresh = d.reported
	return status
}

func (d *driver) Wait(t time.Duration) {
	d.asleep += t
	d.Spend(t + 60*time.Microsecond)
}

func (d *driver) draw() {
	d.Render(0)
	d.Spend(d.work + time.Duration(d.random.Int64N(int64(d.work/10))))
}

func (d *driver) Swap() {
	if !d.broken {
		d.Simulated.Swap()
	}
}

// lastShownInterval is the true time between the latest two frames on the screen.
func (d *driver) lastShownInterval() time.Duration {
	return d.driver.frames[0].presented - d.driver.frames[1].presented
}

func (d *driver) run(t *testing.T, length time.Duration, each func(Frame)) (said string) {
	t.Helper()
	var out strings.Builder
	d.random = rand.New(rand.NewPCG(1, 2))
	run(t, d, Game{Update: each, Draw: func(Frame) { d.draw() }}, Options{Duration: length, Log: log.New(&out, "", 0)})
	return out.String()
}

func eachDriver(t *testing.T, refresh, reported float64, work time.Duration, test func(*testing.T, *driver)) {
	t.Helper()
	for kind, display := range map[string]Simulated{"blocking": {}, "queued": {Queue: 1}, "waits in draw": {WaitsInDraw: true}} {
		t.Run(fmt.Sprintf("%v Hz as %v, work %v, %s", refresh, reported, work, kind), func(t *testing.T) {
			display.Refresh = refresh
			test(t, &driver{Simulated: display, reported: reported, work: work})
		})
	}
}

func TestSwapsThatDoNotWaitArePacedWithinASecond(t *testing.T) {
	for _, c := range []struct {
		reported, want float64
		work           time.Duration
	}{{0, 60, ms / 4}, {0, 60, 3 * ms}, {60, 60, 12 * ms}, {144, 144, 2 * ms}} {
		d := &driver{reported: c.reported, work: c.work, broken: true}
		frames := 0
		said := d.run(t, 31*time.Second, func(f Frame) {
			if f.Now < time.Second {
				return
			}
			frames++
			stats := f.Loop.Stats()
			if stats.VSync || !stats.Settled || f.Real.Seconds() > 1.1/c.want {
				t.Fatalf("%+v at %v: a frame of %v, %+v", c, f.Now, f.Real, stats)
			}
		})
		fps := float64(frames) / 30
		if math.Abs(fps/c.want-1) > 0.01 || strings.Count(said, "vsync") != 1 {
			t.Errorf("%+v: %.2f frames a second, and said %q", c, fps, said)
		}
	}
}

func TestUnevenFramesWithoutVSyncAreStillNoticed(t *testing.T) {
	for seed := range uint64(200) {
		d, random := &driver{work: ms, broken: true}, rand.New(rand.NewPCG(seed, 0))
		said := d.run(t, time.Second, func(Frame) { d.Spend(time.Duration(random.Int64N(int64(3 * ms)))) })
		if !strings.Contains(said, "vsync") {
			t.Errorf("seed %d: not noticed in a second", seed)
		}
	}
}

func TestWorkingVSyncIsNeverFought(t *testing.T) {
	for _, c := range [][2]float64{{60, 60}, {59.94, 59}, {165, 144}, {240, 60}, {500, 60}, {144, 0}, {60, 144}, {30, 0}} {
		eachDriver(t, c[0], c[1], ms, func(t *testing.T, d *driver) {
			said := d.run(t, 30*time.Second, func(f Frame) {
				stats, shown := f.Loop.Stats(), d.lastShownInterval()
				if stats.SelfPaced || shown.Seconds() > 1.5/c[0] || f.Now > time.Second && !stats.VSync {
					t.Fatalf("at %v: a frame of %v, %+v", f.Now, f.Real, stats)
				}
			})
			if said != "" {
				t.Errorf("said %q", said)
			}
		})
	}
}

func TestWorkingVSyncWithAJitteryClockIsNeverFought(t *testing.T) {
	for seed := range uint64(cases(30)) {
		for hz, jitter := range map[float64]time.Duration{144: ms, 240: ms / 2} {
			d := &jittery{driver{Simulated: Simulated{Refresh: hz}, reported: 60, random: rand.New(rand.NewPCG(seed, 0))}, jitter}
			run(t, d, Game{Update: func(f Frame) {
				if f.Loop.Stats().SelfPaced {
					t.Fatalf("seed %d, %v Hz: paced at %v", seed, hz, f.Now)
				}
			}}, Options{Duration: time.Minute})
		}
	}
}

// jittery returns from each swap up to twice its jitter late.
type jittery struct {
	driver
	jitter time.Duration
}

func (j *jittery) Swap() {
	j.driver.Swap()
	j.Spend(time.Duration(j.random.Int64N(int64(2 * j.jitter))))
}

func TestVSyncWithNoTimeToSpareIsNotPaced(t *testing.T) {
	d := &driver{Simulated: Simulated{Refresh: 165, Queue: 1}, reported: 144, work: 5700 * time.Microsecond}
	if said := d.run(t, 10*time.Second, nil); said != "" {
		t.Errorf("said %q", said)
	}
}

func TestVSyncIsHandedBackWithoutAHitch(t *testing.T) {
	for _, c := range [][2]float64{{60, 60}, {59.94, 60}, {165, 144}, {144, 60}} {
		eachDriver(t, c[0], c[1], 2*ms, func(t *testing.T, d *driver) {
			const fails, returns = 2 * time.Second, 5 * time.Second
			deadline := returns + time.Second
			if d.Queue > 0 || d.WaitsInDraw {
				deadline = fails + 10*time.Second + 2*time.Second // These give no sign.
			}
			said := d.run(t, 20*time.Second, func(f Frame) {
				d.broken = f.Now > fails && f.Now < returns
				stats := f.Loop.Stats()
				switch {
				case f.Real.Seconds() > 2/c[1]:
					t.Fatalf("at %v: a frame of %v", f.Now, f.Real)
				case d.broken && f.Now > fails+time.Second && (!stats.SelfPaced || stats.VSync),
					f.Now > deadline && (stats.SelfPaced || !stats.VSync):
					t.Fatalf("at %v: %+v", f.Now, stats)
				}
			})
			if strings.Count(said, "\n") != 1 {
				t.Errorf("said %q", said)
			}
		})
	}
}

func TestSlowFramesWithoutVSyncAreReportedAndNotPaced(t *testing.T) {
	d := &driver{work: 40 * ms, broken: true}
	d.run(t, 10*time.Second, func(f Frame) {
		stats := f.Loop.Stats()
		if f.Now > 2*time.Second && (stats.VSync || stats.SelfPaced || !stats.Settled || f.Real > 45*ms) {
			t.Fatalf("at %v: a frame of %v, %+v", f.Now, f.Real, stats)
		}
	})
}

func TestOverloadedGameIsNeitherProbedNorTakenForVSync(t *testing.T) {
	d := &driver{work: 400 * ms, broken: true}
	d.run(t, 10*time.Second, func(f Frame) {
		if f.Loop.Stats().VSync || d.asleep > 0 {
			t.Fatalf("at %v: slept %v, %+v", f.Now, d.asleep, f.Loop.Stats())
		}
	})
}

func TestEachPacingMissesFramesWhileStepsKeepTheirRate(t *testing.T) {
	for _, c := range []struct {
		pacing Pacing
		lag    time.Duration
		fps    float64
	}{{VSync, 20 * ms, 30}, {Timer, 0, 60}, {Timer, 20 * ms, 1000.0 / 21}, {Uncapped, 0, 1000}, {Uncapped, 20 * ms, 1000.0 / 21}} {
		d := &Simulated{}
		last := run(t, d, Game{Draw: func(Frame) { d.Spend(c.lag) }}, Options{Pacing: c.pacing, Duration: 10 * time.Second})
		fps := float64(last.Number) / 10
		if math.Abs(fps-c.fps) > 0.3 || last.Tick < 600 || last.Tick > 602 {
			t.Errorf("%+v: %.1f frames a second, %d steps", c, fps, last.Tick)
		}
	}
}

// busySwap spends a frame's cost in the swap, as a software renderer does.
type busySwap struct {
	Simulated
	cost time.Duration
}

func (b *busySwap) Swap() { b.Spend(b.cost) }

func TestFramesThatCostWholePeriodsAreNotTakenForVSync(t *testing.T) {
	for _, cost := range []time.Duration{period60, 17 * ms, 33 * ms, 50 * ms} {
		for _, inSwap := range []time.Duration{0, ms, cost} {
			d := &busySwap{cost: inSwap}
			run(t, d, Game{Draw: func(f Frame) {
				s := f.Loop.Stats()
				if s.VSync || s.RefreshMeasured || f.Now > time.Second && !s.Settled {
					t.Fatalf("frames of %v, %v in the swap, at %v: %+v", cost, inSwap, f.Now, s)
				}
				d.Spend(cost - inSwap)
			}}, Options{Duration: 30 * time.Second})
		}
	}
}

func TestUnevenFramesAreJudgedWithoutAMiss(t *testing.T) {
	for _, c := range []struct {
		display Simulated
		broken  bool
	}{{Simulated{WaitsInDraw: true, Queue: 1}, false}, {Simulated{}, true}} {
		d, costs := &driver{Simulated: c.display, reported: 60, broken: c.broken}, between(10*ms, 16*ms)
		if c.broken {
			costs = between(12*ms, 21*ms)
		}
		run(t, d, Game{Draw: func(f Frame) {
			cpu, _ := costs(0)
			d.Render(0)
			d.Spend(cpu)
			s := f.Loop.Stats()
			if f.Now > 11*time.Second && (s.VSync == c.broken || !s.Settled) || !c.broken && d.lastShownInterval() > period60+exact {
				t.Fatalf("broken %v, at %v: slept %v, %+v", c.broken, f.Now, d.asleep, s)
			}
		}}, Options{Duration: 30 * time.Second})
	}
}

func TestBusyGPUIsNotTakenForVSync(t *testing.T) {
	v := &viewer{Simulated: Simulated{Queue: 1}}
	s := run(t, mailbox{v}, Game{Draw: func(Frame) { v.Render(25 * ms) }}, Options{Duration: 5 * time.Second}).Loop.Stats()
	if s.VSync || !s.Settled {
		t.Errorf("%+v", s)
	}
}

func TestProbeCostsAGameWithLittleToSpareNoVBlank(t *testing.T) {
	v := &viewer{}
	v.play(t, steady(16*ms, 0), Options{})
	if got := v.during(0, time.Hour); got.missed > 0 || !v.stats().VSync {
		t.Error(got, v.stats())
	}
}

func TestRefreshIsNotTheFrameRateWhenUncapped(t *testing.T) {
	d := &Simulated{}
	if s := run(t, d, Game{}, Options{Pacing: Uncapped, Duration: time.Second}).Loop.Stats(); s.RefreshMeasured || s.Refresh != 1000 || !s.Settled {
		t.Errorf("%+v", s)
	}
	run(t, d, Game{Update: func(f Frame) {
		s := f.Loop.Stats()
		switch seconds := f.Now.Seconds(); {
		case seconds > 4.1 && s.RefreshMeasured:
			t.Fatalf("on another monitor: %+v", s)
		case seconds > 4:
			d.Refresh = 144
		case seconds > 3 && (!s.RefreshMeasured || math.Abs(s.Refresh-60) > 0.001 || s.VSync):
			t.Fatalf("%+v", s)
		case seconds > 2:
			f.Loop.SetPacing(Uncapped)
		}
	}}, Options{Duration: 5 * time.Second})
}

// stalling has no vsync. Its swaps copy the picture, and now and then it stops for a while.
type stalling struct {
	Simulated
	random *rand.Rand
}

func (s *stalling) Swap() {
	s.Spend(ms + time.Duration(s.random.Int64N(int64(2*ms))))
	if s.random.IntN(10) == 0 {
		s.Spend(time.Duration(s.random.Int64N(int64(10 * ms))))
	}
}

func TestFailedVSyncHoldsTheReportedRateOnAStallingMachine(t *testing.T) {
	for seed := range uint64(50) {
		d, frames := &stalling{random: rand.New(rand.NewPCG(seed, 0))}, 0
		run(t, d, Game{Draw: func(f Frame) {
			d.Spend(ms)
			if f.Now > 2*time.Second {
				frames++
			}
		}}, Options{Duration: 32 * time.Second})
		if fps := float64(frames) / 30; math.Abs(fps-60) > 1 {
			t.Errorf("seed %d: %.1f frames a second", seed, fps)
		}
	}
}

func TestExtraFramesOfAVSyncTestAreNotOwedToAnotherPacing(t *testing.T) {
	d := &driver{reported: 60, work: ms, broken: true}
	d.run(t, 12*time.Second, func(f Frame) {
		if f.Now > 5*time.Second && f.Real < period60/2 {
			d.broken, d.ShowTimes = false, true
			_ = f.Loop.SetMaxFPS(50)
		}
		if f.Real > 3*period60 {
			t.Fatalf("no frame for %v", f.Real)
		}
	})
}

// slowStart copies its first pictures for as long as its swaps later wait.
type slowStart struct{ Simulated }

func (s *slowStart) Swap() {
	if s.now < time.Second {
		s.Spend(period60)
		return
	}
	s.Simulated.Swap()
}

func TestVSyncThatBeginsWithNoSignIsFoundLater(t *testing.T) {
	if s := run(t, &slowStart{}, Game{}, Options{Duration: 13 * time.Second}).Loop.Stats(); !s.VSync {
		t.Errorf("%+v", s)
	}
}
