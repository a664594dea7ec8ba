package pace

import (
	"testing"
	"time"
)

func TestIntervalIsTheSumOnlyWhereTheCPUWaitsForTheGPU(t *testing.T) {
	for serial, want := range map[bool]time.Duration{true: 17 * ms, false: 10 * ms} {
		var c cost
		for range 3 {
			c.add(10*ms, 7*ms, serial)
		}
		if c.total != 17*ms || c.gpu != 7*ms || c.interval != want {
			t.Errorf("serial %v: %v, %v, %v", serial, c.total, c.gpu, c.interval)
		}
	}
}

func TestMissesMoveTheDeadlineOnlyIfTheyComeTogether(t *testing.T) {
	for apart, want := range map[time.Duration]time.Duration{time.Second: 4*ms + deadlineStep, suspectMemory: 0} {
		var d deadline
		for i := range time.Duration(deadlineProof) {
			d.observe(i*apart, period+(4+i)*ms, period, true)
		}
		if d.lead != want {
			t.Errorf("%v apart: %v", apart, d.lead)
		}
	}
}

func TestMissThatALaterFrameDisprovesWasAStall(t *testing.T) {
	d := deadline{lead: ms}
	d.observe(0, period+6*ms, period, true)
	if stall := d.observe(0, 7*ms, period, false); stall != 0 {
		t.Errorf("an earlier frame disproved it: %v", stall)
	}
	if stall := d.observe(0, 5*ms, period, false); stall != 5*ms || d.count != 0 {
		t.Errorf("%v, with %d suspects", stall, d.count)
	}
}

func TestMetronomeKeepsItsBeatUnlessItMaySlip(t *testing.T) {
	for _, c := range []struct {
		now   time.Duration
		slips bool
		want  time.Duration
	}{{11 * ms, false, 10 * ms}, {11 * ms, true, 10 * ms}, {37 * ms, false, 30 * ms}, {37 * ms, true, 37 * ms}} {
		m := metronome{next: 10 * ms}
		if got := m.tick(c.now, 10*ms, c.slips); got != c.want || m.next != c.want+10*ms {
			t.Errorf("%+v: %v, and next at %v", c, got, m.next)
		}
	}
}

func TestCadenceIsOneRefreshUnlessHoldingCanAim(t *testing.T) {
	for _, c := range []struct {
		cadence cadence
		aim     bool
		want    time.Duration
	}{{cadence{need: 20 * ms}, true, 2}, {cadence{need: 20 * ms}, false, 1}, {cadence{need: 20 * ms, refuted: true}, true, 1}} {
		if got := c.cadence.refreshes(period, c.aim); got != c.want {
			t.Errorf("aim %v, refuted %v: %d", c.aim, c.cadence.refuted, got)
		}
	}
}

func TestFrameIsSlowOnlyIfItsOwnSwapWaitedForALaterRefresh(t *testing.T) {
	for name, c := range map[string]struct {
		late, wait time.Duration
		rendered   bool
		want       time.Duration
	}{
		"it waited":               {0, 5 * ms, true, 27 * ms},
		"it did not wait":         {0, 0, true, 0},
		"it waited for another":   {0, 5 * ms, false, 0},
		"it returned between two": {6 * ms, 5 * ms, true, 0},
	} {
		p := lockedPacer(Settings{Aim: true})
		start := p.clock.readAt
		returned := start + 2*period + c.late
		f := frame{start: start, submitted: returned - c.wait, handed: returned - c.wait, returned: returned, isRendered: c.rendered}
		f.slot.screen = screen{last: start, period: period}
		p.read(returned, true)
		if p.learnCadence(&f); p.cadence.needs.Ago(0) != c.want || p.cadence.refuted {
			t.Errorf("%s: it needs %v; refuted %v", name, p.cadence.needs.Ago(0), p.cadence.refuted)
		}
	}
}

func TestEarlySwapRefutesAimingOnlyIfItWasHeld(t *testing.T) {
	for handOver, want := range map[time.Duration]bool{0: false, ms: true} {
		p := lockedPacer(Settings{Aim: true})
		f := frame{returned: 2 * ms, slot: slot{screen: screen{period: period}, handOver: handOver, show: period}}
		if p.learnCadence(&f); p.cadence.refuted != want {
			t.Errorf("held until %v: refuted %v", handOver, !want)
		}
	}
}
