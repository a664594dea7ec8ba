package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
	"github.com/evenstep/evenstep/loop/internal/refresh"
)

const (
	// fastestVSync is the shortest interval believed to be a refresh unless the monitor says so.
	fastestVSync = time.Millisecond
	// slowestVSync is the longest. Slower frames are held up by their work, and a probe would only add to it.
	slowestVSync = 100 * time.Millisecond
	// A batch is batchFrames frames or, so that a verdict takes under a second, batchTime of slow ones.
	batchFrames, minBatchFrames, batchTime = 12, 3, 150 * time.Millisecond
	// recheckEvery is how often a doubtful verdict is looked at again, though nothing has changed.
	recheckEvery = 10 * time.Second
	// peekFrames is enough unpaced frames to fill a triple-buffered queue and feel it block.
	peekFrames = 5
)

// watchState is what the watch is doing.
//
//	measuring -> probing    when the interval is new, or a doubtful verdict is old, unless the frames answer it themselves
//	measuring -> pacing     when frames come faster than any monitor
//	probing   -> measuring  with the verdict holds or notWaiting
//	probing   -> pacing     when swaps do not wait, and frames outrun the monitor
//	pacing    -> peeking    when what a frame costs changes, or the verdict is old
//	peeking   -> measuring  if the swaps waited, and back to pacing if not
type watchState int

const (
	measuring watchState = iota // frames run free
	probing                     // every other frame is held back a little
	pacing                      // the loop keeps time itself
	peeking                     // a few frames run free, between two beats
)

type verdict int

const (
	undecided  verdict = iota
	holds              // swaps wait for the refresh
	notWaiting         // they do not, but the game is too slow to need a timer
	fails              // they do not, and a timer must stand in
)

// swap is what the watch is told of a frame.
type swap struct {
	interval time.Duration // from the last swap's return to this one's
	busy     time.Duration // from the frame's start to that return
	wait     time.Duration // in the swap, or for a buffer to draw in
}

// surroundings is what else is known. Each is 0 if it is not.
type surroundings struct {
	reported time.Duration // the monitor's period
	grid     time.Duration // the period on which swaps return
	gpu      time.Duration // what a frame costs the GPU
}

// watch finds out whether swaps wait, where there are no show times to tell.
type watch struct {
	state   watchState
	verdict verdict
	age     time.Duration // of the verdict
	judged  time.Duration // the interval of free-running frames that the verdict is about
	onGrid  bool          // they lay on a grid
	busy    time.Duration // the cost of a self-paced frame; 0 until measured

	batch batch
	probe probe
}

// batch is the latest frames in one state.
type batch struct {
	intervals, busy, waits recent.Durations
}

func (b *batch) add(s swap) {
	b.intervals.Add(s.interval)
	b.busy.Add(s.busy)
	b.waits.Add(s.wait)
}

func (b *batch) full() bool {
	n := b.intervals.Len()
	return n == batchFrames || n >= minBatchFrames && time.Duration(n)*b.intervals.Mean() > batchTime
}

// delay is how long to hold the next frame back.
func (w *watch) delay() time.Duration {
	if w.state == probing {
		return w.probe.next()
	}
	return 0
}

func (w *watch) observe(s swap, around surroundings) {
	w.age += s.interval
	if w.state == probing {
		if waits, done := w.probe.observe(s.interval); done {
			w.judge(waits, around)
		}
		return
	}
	w.batch.add(s)
	switch {
	case w.state == measuring && w.batch.full():
		w.measure(around)
	case w.state == pacing && w.batch.full():
		w.checkCost()
	case w.state == peeking && w.batch.intervals.Len() == peekFrames:
		w.peek(around)
	default:
		return
	}
	w.batch = batch{}
}

func (w *watch) measure(around surroundings) {
	interval, tolerance := w.batch.intervals.Median(batchFrames), w.judged/5
	if around.grid > 0 {
		interval, tolerance = around.grid, w.judged/25
	}
	mayWait := w.batch.waits.Median(batchFrames) > minWait
	doubtful := w.verdict == notWaiting && mayWait || outruns(interval, around.reported)
	asExpected := w.verdict == holds && refresh.Near(interval, around.reported)
	changed := (interval-w.judged).Abs() > tolerance && !asExpected
	foundGrid := w.verdict == notWaiting && around.grid > 0 && !w.onGrid
	switch {
	case interval < fastestVSync && !refresh.Near(interval, around.reported):
		w.judged = interval
		w.pace()
	case interval > max(slowestVSync, 2*around.reported):
		w.verdict, w.judged = notWaiting, interval
	case changed, doubtful && (foundGrid || w.age > recheckEvery):
		w.judged, w.onGrid, w.probe = interval, around.grid > 0, newProbe(&w.batch, around.reported)
		if w.probe.period > 0 || outruns(interval, around.reported) {
			w.state = probing
		} else {
			w.judge(w.batch.absorbs(around), around)
		}
	}
}

// absorbs judges frames so uneven that a delay which stood out would cost refreshes. Their own
// unevenness is the probe: under vsync it goes into the waits, and the rate stays the monitor's.
func (b *batch) absorbs(around surroundings) bool {
	mean, median := b.intervals.Mean(), b.intervals.Median(batchFrames)
	keepsRate := around.grid > 0 || refresh.Explains(around.reported, mean) || refresh.Explains(around.reported, median)
	return keepsRate && spread(&b.waits, 0) > spread(&b.intervals, 0)/4
}

func (w *watch) judge(waits bool, around surroundings) {
	w.state, w.age = measuring, 0
	// A busy GPU makes swaps wait too, but not at the monitor's rate.
	gpuBound := around.gpu > w.judged*9/10 && !refresh.Explains(around.reported, w.judged)
	switch {
	case waits && !gpuBound:
		w.verdict = holds
	case !waits && outruns(w.judged, around.reported):
		w.pace()
	default:
		w.verdict = notWaiting
	}
}

func (w *watch) pace() { *w = watch{state: pacing, verdict: fails, judged: w.judged} }

// checkCost looks for swaps that have begun to wait, which changes what a frame seems to cost.
func (w *watch) checkCost() {
	busy := w.batch.busy.Median(batchFrames)
	w.busy = cmp.Or(w.busy, busy)
	if (busy-w.busy).Abs() > w.busy/2+time.Millisecond || w.age > recheckEvery {
		w.state = peeking
	}
}

func (w *watch) peek(around surroundings) {
	latest := w.batch.intervals.Median(2)
	if latest > min(w.judged, w.busy)*5/4+fastestVSync/2 || refresh.Explains(around.reported, latest) {
		*w = watch{verdict: notWaiting}
	} else {
		w.pace()
	}
}

// outruns leaves a margin: a game with no time to spare fails a probe even under
// vsync, and must not be paced for being a little faster than the monitor reports.
func outruns(interval, reported time.Duration) bool {
	return interval < cmp.Or(reported, defaultPeriod)*4/5
}
