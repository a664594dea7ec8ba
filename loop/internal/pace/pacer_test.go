package pace

import (
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

func reading(interval time.Duration) refresh.Reading { return refresh.Reading{Interval: interval} }

func newPacer(s Settings) *Pacer {
	p := New()
	s.Reported, s.MaxCatchUp = period, 2*time.Second
	p.Configure(s)
	return p
}

// lockedPacer has seen swaps wait, and return on a grid.
func lockedPacer(s Settings) *Pacer {
	p := newPacer(s)
	for i := range time.Duration(30) {
		p.read((i+1)*period, false)
	}
	p.watch = watch{verdict: holds, judged: period}
	return p
}

func (p *Pacer) tellShowTimes(period time.Duration) {
	for i := range time.Duration(10) {
		p.shows.Observe((i+1)*period, period)
	}
}

// run takes a frame from its start to a swap that returns after a wait, and returns its plan.
func (p *Pacer) run(start, cost, wait time.Duration) Plan {
	id := p.frame.id + 1
	plan := p.Begin(int64(id), start)
	p.Submit(id, start+cost)
	p.Rendered(id, start+cost, 0, start+cost+wait)
	p.Swapped(start+cost, start+cost+wait)
	return plan
}

func TestWhatPacesAFrame(t *testing.T) {
	shows := func(p *Pacer) { p.tellShowTimes(period) }
	unlocked := func(p *Pacer) {
		p.clock = clock{}
		p.read(period, false)
	}
	for name, c := range map[string]struct {
		settings Settings
		change   func(*Pacer)
		want     regime
	}{
		"swaps wait on a grid":               {Settings{Aim: true}, nil, fitted},
		"there is no grid":                   {Settings{Aim: true}, unlocked, free},
		"a probe is running":                 {Settings{Aim: true}, func(p *Pacer) { p.watch.state = probing }, free},
		"swaps do not wait":                  {Settings{Aim: true}, func(p *Pacer) { p.watch.verdict = notWaiting }, free},
		"there are show times":               {Settings{Aim: true}, shows, measured},
		"show times, but no aiming":          {Settings{}, shows, fitted},
		"show times, for a late start alone": {Settings{Mode: LowLatency}, shows, measured},
		"a cap":                              {Settings{Aim: true, Cap: 2 * period}, nil, fitted},
		"a cap, and no grid":                 {Settings{Aim: true, Cap: 2 * period}, unlocked, held},
		"a cap, while hidden":                {Settings{Aim: true, Cap: 2 * period, Hidden: true}, nil, capped},
		"a cap above the refresh, uncapped":  {Settings{Mode: Uncapped, Cap: period / 2}, nil, capped},
		"a cap below the rate that is shown": {Settings{Cap: period}, func(p *Pacer) { p.tellShowTimes(period / 2) }, capped},
	} {
		p := lockedPacer(c.settings)
		if c.change != nil {
			c.change(p)
		}
		if got := p.regime(); got != c.want {
			t.Errorf("%s: regime %d, want %d", name, got, c.want)
		}
	}
}

func TestWhatWasLearnedUnderOneModeIsForgottenUnderAnother(t *testing.T) {
	for mode, want := range map[Mode]verdict{LowLatency: holds, Timer: undecided} {
		p := lockedPacer(Settings{})
		p.deadline.lead, p.mailbox = ms, true
		settings := p.settings
		settings.Mode = mode
		if p.Configure(settings); p.watch.verdict != want || p.deadline.lead != 0 || p.mailbox {
			t.Errorf("mode %d: verdict %d, deadline %v", mode, p.watch.verdict, p.deadline.lead)
		}
	}
}

func TestFrameThatWasHeldUpBeforeItBeganIsDrawnForNow(t *testing.T) {
	p := newPacer(Settings{})
	p.run(0, ms, period-ms)
	if plan := p.run(period+time.Second, ms, 0); plan.Delta != period+time.Second {
		t.Error(plan.Delta)
	}
}

func TestFrameOnATimerIsDrawnForItsStartAndReadsTheClockOnce(t *testing.T) {
	p := newPacer(Settings{})
	p.run(0, ms, 0)
	p.watch.pace()
	if plan := p.run(period, 3*ms, 0); plan.Delta != period || p.clock.readAt != period {
		t.Errorf("it moved %v, and the clock was read at %v", plan.Delta, p.clock.readAt)
	}
}

func TestFirstSleepIsNoOverrun(t *testing.T) {
	p := newPacer(Settings{Mode: Timer})
	p.run(0, ms, 0)
	if start := p.Start(10 * ms); start != period || p.margin.added != 0 {
		t.Errorf("start at %v, with %d overruns", start, p.margin.added)
	}
}

func TestSlowFirstFramesDoNotWidenTheMargin(t *testing.T) {
	p := newPacer(Settings{})
	p.run(0, 30*ms, 0)
	if p.run(30*ms, 30*ms, 0); p.marginAt(time.Second) != generousMargin {
		t.Error(p.marginAt(time.Second))
	}
}

func TestFrameThatTheGPUKeepsBackIsNotHeld(t *testing.T) {
	for gpu, want := range map[time.Duration]time.Duration{2 * ms: 10 * ms, 12 * ms: ms} {
		p := newPacer(Settings{})
		p.cost.add(ms, gpu, false)
		p.frame.slot.handOver = 10 * ms
		if got := p.Submit(1, ms); got != want {
			t.Errorf("with %v on the GPU it is held until %v", gpu, got)
		}
	}
}

func TestSwapsThatSayNothingOfVSyncAreNotWatched(t *testing.T) {
	p := newPacer(Settings{Mode: Uncapped})
	for i := range time.Duration(50) {
		p.run(i*ms/2, ms/2, 0)
	}
	if p.watch.verdict != undecided {
		t.Error("uncapped frames were judged")
	}
	p = lockedPacer(Settings{Hidden: true})
	if p.watch.state, p.watch.probe = probing, (probe{delay: ms}); p.Begin(1, time.Second).Resume != time.Second {
		t.Error("a hidden frame was probed")
	}
}

func TestSlowFramesThatDoNotWaitAreNoSignOfTheMonitorsGrid(t *testing.T) {
	for wait, want := range map[time.Duration]time.Duration{0: 2 * period, ms: period} {
		p := newPacer(Settings{})
		for i := range time.Duration(30) {
			p.watch = watch{}
			p.run(i*2*period, 2*period-wait, wait)
		}
		if p.clock.Period() != want {
			t.Errorf("with a wait of %v the period is %v", wait, p.clock.Period())
		}
	}
}

func TestRefreshIsThatOfTheLastGridOrElseOfTheSwaps(t *testing.T) {
	for known, want := range map[time.Duration]time.Duration{0: 11 * ms, period: period} {
		p := newPacer(Settings{})
		p.watch.verdict, p.known = holds, known
		p.run(0, ms, 10*ms)
		p.clock.Advance(reading(11 * ms))
		if s := p.Status(); s.Period != want || !s.PeriodMeasured || p.known != known {
			t.Errorf("knowing %v: %+v", known, s)
		}
	}
}

func TestCappedFrameIsHeldEvenRightAfterALateOne(t *testing.T) {
	p := newPacer(Settings{Aim: true, Cap: 20 * ms})
	p.run(0, 100*ms, 0)
	if s := p.plan(held, 100*ms); s.handOver != 100*ms+period {
		t.Error(s.handOver)
	}
}

func TestFrameWithAPeriodBelowZeroIsNotMeasured(t *testing.T) {
	p := newPacer(Settings{})
	p.run(0, ms, 0)
	if p.Shown(1, 2*ms, -ms, 3*ms); p.shows.Measured() {
		t.Error("it was believed")
	}
}

func TestFramesInFlightAreBounded(t *testing.T) {
	p, outcomes := newPacer(Settings{Mode: Uncapped}), 0
	for i := range time.Duration(2 * maxFlight) {
		p.run(i*time.Microsecond, 1, 0)
		if o, ok := p.Outcome(ms, false); ok {
			if outcomes++; o.Frame != int64(outcomes) {
				t.Fatalf("%+v", o)
			}
		}
	}
	if outcomes != maxFlight+1 {
		t.Errorf("%d outcomes", outcomes)
	}
}

func TestShowTimesEndWithTheFirstOverdueAnswer(t *testing.T) {
	for _, answered := range []bool{true, false} {
		p := newPacer(Settings{Aim: true})
		p.tellShowTimes(period)
		p.run(10*period, ms, 0)
		if answered {
			p.Shown(1, 11*period, period, time.Second)
		}
		if _, ok := p.Outcome(time.Second, false); !ok || p.shows.Measured() != answered {
			t.Errorf("answered %v: measured %v", answered, p.shows.Measured())
		}
	}
}

// With vsync off, dozens of frames can await their fate at once. They do not each take a refresh.
func TestLeavingUncappedDoesNotStall(t *testing.T) {
	p := newPacer(Settings{Mode: Uncapped, Aim: true})
	p.tellShowTimes(period)
	now := 10 * period
	for ; now < 10*period+10*ms; now += ms / 5 {
		p.run(now, ms/10, 0)
	}
	settings := p.settings
	settings.Mode = LowLatency
	if p.Configure(settings); p.Start(now) > now+2*period {
		t.Errorf("the next frame starts after %v", p.Start(now)-now)
	}
}
