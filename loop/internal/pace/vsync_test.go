package pace

import (
	"testing"
	"time"
)

const (
	ms     = time.Millisecond
	period = 16 * ms
)

var monitor = surroundings{reported: period}

// feed gives the watch a batch: its intervals over and over, each with the wait in the same place.
func (w *watch) feed(around surroundings, intervals []time.Duration, waits ...time.Duration) {
	for i := 0; i == 0 || w.batch.intervals.Len() > 0; i++ {
		s := swap{interval: intervals[i%len(intervals)], busy: intervals[i%len(intervals)]}
		if len(waits) > 0 {
			s.wait = waits[i%len(waits)]
		}
		w.observe(s, around)
	}
}

func of(intervals ...time.Duration) []time.Duration { return intervals }

func TestWhenAVerdictIsLookedAtAgain(t *testing.T) {
	const old = recheckEvery
	onGrid := func(grid time.Duration) surroundings { return surroundings{reported: period, grid: grid} }
	for name, c := range map[string]struct {
		watch          watch
		around         surroundings
		interval, wait time.Duration
		want           watchState
	}{
		"vsync that still holds":              {watch{verdict: holds, judged: period, age: old}, monitor, period, 9 * ms, measuring},
		"an unlikely rate, lately":            {watch{verdict: holds, judged: 4 * ms}, onGrid(4 * ms), 4 * ms, ms, measuring},
		"an unlikely rate, long ago":          {watch{verdict: holds, judged: 4 * ms, age: old}, monitor, 4 * ms, ms, probing},
		"slow frames whose swaps take time":   {watch{verdict: notWaiting, judged: 20 * ms, age: old}, monitor, 20 * ms, ms, probing},
		"slow frames whose swaps take none":   {watch{verdict: notWaiting, judged: 20 * ms, age: old}, monitor, 20 * ms, 0, measuring},
		"slow frames, lately":                 {watch{verdict: notWaiting, judged: 20 * ms}, monitor, 20 * ms, ms, measuring},
		"frames that have found a grid":       {watch{verdict: notWaiting, judged: 20 * ms}, onGrid(20 * ms), 20 * ms, ms, probing},
		"frames that were judged on the grid": {watch{verdict: notWaiting, judged: 20 * ms, onGrid: true}, onGrid(20 * ms), 20 * ms, ms, measuring},
		"frames faster than any monitor":      {watch{}, monitor, ms / 2, 0, pacing},
		"a monitor that says it is that fast": {watch{}, surroundings{reported: ms / 2}, ms / 2, 0, probing},
	} {
		if c.watch.feed(c.around, of(c.interval), c.wait); c.watch.state != c.want {
			t.Errorf("%s: state %d, want %d", name, c.watch.state, c.want)
		}
	}
}

func TestUnevenFramesAreTheirOwnProbe(t *testing.T) {
	waits := of(ms, 5*ms, 9*ms)
	for name, c := range map[string]struct {
		around           surroundings
		intervals, waits []time.Duration
		want             verdict
	}{
		"their mean is the monitor's":   {monitor, of(12*ms, 14*ms, 22*ms, 12*ms, 14*ms, 22*ms, 12*ms, 14*ms, 22*ms, 16*ms), waits, holds},
		"their median is, with a hitch": {monitor, of(12*ms, 16*ms, 19*ms, 13*ms, 16*ms, 20*ms, 16*ms, 13*ms, 46*ms), waits, holds},
		"they lie on a grid":            {surroundings{reported: period, grid: 14 * ms}, of(11*ms, 14*ms, 17*ms), waits, holds},
		"nothing keeps their rate":      {monitor, of(17*ms, 20*ms, 23*ms), waits, notWaiting},
		"their swaps all take the same": {monitor, of(13*ms, 16*ms, 19*ms), of(ms), notWaiting},
	} {
		var w watch
		if w.feed(c.around, c.intervals, c.waits...); w.state != measuring || w.verdict != c.want {
			t.Errorf("%s: state %d, verdict %d", name, w.state, w.verdict)
		}
	}
}

func TestMissedRefreshesAreNoNoiseToAProbe(t *testing.T) {
	var w watch
	if w.feed(monitor, of(2*period, 3*period, 2*period, 3*period), 4*ms); w.state != probing || w.probe.period != period {
		t.Fatalf("%+v", w.probe)
	}
	for i := range 2 * minLead {
		w.observe(swap{interval: time.Duration(3-i%2) * period}, monitor)
	}
	if w.verdict != holds {
		t.Errorf("%+v", w.probe)
	}
}

func TestProbeThatStaysUndecidedEnds(t *testing.T) {
	w := watch{state: probing, judged: 20 * ms, probe: probe{delay: ms, lead: minLead}}
	for i := range 2 * maxPairs {
		w.observe(swap{interval: of(21*ms, 20*ms, 20*ms, 20*ms)[i%4]}, monitor)
	}
	if w.state != measuring || w.verdict != notWaiting {
		t.Errorf("state %d, verdict %d", w.state, w.verdict)
	}
}

func TestOneLongFrameIsNoBatch(t *testing.T) {
	var w watch
	if w.observe(swap{interval: time.Second}, monitor); w.verdict != undecided {
		t.Error(w.verdict)
	}
}

func TestFastGameThatABusyGPUHoldsBackIsNotPaced(t *testing.T) {
	w := watch{judged: 5 * ms}
	if w.judge(true, surroundings{reported: period, gpu: 5 * ms}); w.state != measuring || w.verdict != notWaiting {
		t.Errorf("state %d, verdict %d", w.state, w.verdict)
	}
}

func TestSelfPacedLoopPeeksOnlyWhenAWholeBatchCostsOtherwise(t *testing.T) {
	w := watch{state: pacing, verdict: fails, judged: 2 * ms, busy: 2 * ms}
	if w.observe(swap{interval: period, busy: 12 * ms}, monitor); w.state != pacing {
		t.Error("one slow frame made it peek")
	}
	if w.feed(monitor, of(12*ms)); w.state != peeking {
		t.Error("a batch did not")
	}
}

func TestPeekLastsItsFramesAndKnowsTheMonitorsRate(t *testing.T) {
	// Frames that cost nearly a period cannot get a quarter longer by waiting.
	w := watch{state: peeking, verdict: fails, judged: 12800 * time.Microsecond, busy: 12800 * time.Microsecond}
	for _, interval := range of(time.Second, ms, period, period) {
		w.observe(swap{interval: interval}, monitor)
	}
	if w.observe(swap{interval: period}, monitor); w.state != measuring {
		t.Error(w.state)
	}
}
