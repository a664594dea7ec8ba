package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
)

const (
	// fastestVSync is the shortest interval believed to be a refresh unless the monitor says so.
	fastestVSync = time.Millisecond
	// slowestVSync is the longest. Slower frames are held up by their work, and a probe would only add to it.
	slowestVSync = 100 * time.Millisecond
	// batchTime ends a batch of slow frames early, so that a verdict takes under a second.
	batchTime = 150 * time.Millisecond
	// probeShare is the part of a frame that a probe holds it back by: more than
	// the noise in a median, less than a game that holds its rate has to spare.
	probeShare = 4
	// firstRetest is the wait before an unlikely pass is checked again.
	firstRetest = 15 * time.Millisecond
	// peekEvery is how often a self-paced loop looks for a vsync that gave no sign of its return.
	peekEvery = 10 * time.Second
	// peekFrames is enough unpaced frames to fill a triple-buffered queue and feel it block.
	peekFrames = 5
)

type vsyncPhase int

const (
	watching vsyncPhase = iota // frames run free
	probing                    // each frame is held back a little
	pacing                     // the loop keeps time itself
	peeking                    // a few frames run free, between two beats
)

// Watch finds out from whole-frame intervals whether swaps wait.
//
// An interval alone cannot tell a fast monitor from a fast computer. So where the
// reported rate does not explain it, frames are held back a little: vsync absorbs
// the delay, and without vsync they get longer by just that much.
type Watch struct {
	Holds, Settled bool

	phase   vsyncPhase
	batch   recent.Durations
	age     time.Duration // since the last verdict
	free    time.Duration // the interval of free-running frames, when last probed
	busy    time.Duration // the cost of a self-paced frame; 0 until measured
	retest  time.Duration
	struck  bool // a probe has failed, and no steady pass has cleared it
	doubted bool // that was the latest probe, so the next comes at once
	steady  bool // the free-running frames before this probe were even
}

// Delay is how long to hold this frame back.
func (w *Watch) Delay() time.Duration {
	if w.phase == probing {
		return w.free / probeShare
	}
	return 0
}

// Observe takes in a frame's interval and the part of it for which the loop
// slept. reported is the monitor's period, or 0.
func (w *Watch) Observe(interval, slept, reported time.Duration) {
	w.age += interval
	w.batch.Add(interval - slept)
	if !w.batchDone() {
		return
	}
	median, latest := w.batch.Median(recent.Size), w.batch.Median(2)
	if w.phase == watching {
		w.steady = w.batch.Steady()
	}
	w.batch = recent.Durations{}
	switch w.phase {
	case watching:
		w.watch(median, reported)
	case probing:
		w.judge(median, reported)
	case pacing:
		// Swaps that begin to wait change what a frame seems to cost.
		w.busy = cmp.Or(w.busy, median)
		if (median-w.busy).Abs() > w.busy/2+time.Millisecond || w.age > peekEvery {
			w.phase = peeking
		}
	case peeking:
		if latest > min(w.free, w.busy)*5/4+fastestVSync/2 || explains(reported, latest) {
			w.phase, w.free = watching, 0
		} else {
			w.pace()
		}
	}
}

func (w *Watch) batchDone() bool {
	switch n := w.batch.Count; {
	case w.phase == peeking:
		return n == peekFrames
	case w.phase == probing && n == 2 && w.missed(w.batch.Median(2)):
		return true // The probe is costing refreshes, which is answer enough.
	default:
		return n == recent.Size || n >= 3 && w.batch.Total > batchTime
	}
}

func (w *Watch) missed(net time.Duration) bool { return net > w.free*3/2 }

func (w *Watch) watch(interval, reported time.Duration) {
	changed := (interval - w.free).Abs() > w.free/5
	switch {
	case explains(reported, interval):
		w.Holds, w.Settled, w.free, w.struck = true, true, 0, false
	case interval < fastestVSync:
		w.free = interval
		w.pace()
	case interval > slowestVSync:
		w.Holds, w.Settled = false, true
	case changed:
		w.phase, w.free, w.retest = probing, interval, firstRetest
	case w.doubted,
		outruns(interval, reported) && (!w.Holds || w.age > w.retest):
		w.phase, w.free = probing, interval
	}
}

// judge takes the interval of held-back frames, less the time they were held.
func (w *Watch) judge(net, reported time.Duration) {
	absorbed := net < w.free-w.Delay()/2
	w.phase, w.age, w.doubted = watching, 0, false
	switch {
	case absorbed || w.missed(net):
		// A busy computer's uneven frames pass by chance, so their pass is soon checked again.
		if w.retest += w.retest / 4; w.steady {
			w.retest, w.struck = 3*w.retest, false
		}
		w.retest = min(w.retest, time.Hour)
		// A rate far above the reported one takes more than one pass to be believed.
		if w.retest > 4*firstRetest || !outruns(w.free, reported) {
			w.Holds, w.Settled = true, true
		}
	case !w.struck:
		w.struck, w.doubted = true, true // The load may have changed in mid-probe. Ask again.
	case outruns(w.free, reported):
		w.pace()
	default:
		w.Holds, w.Settled, w.struck = false, true, false // Too slow to need pacing.
	}
}

func (w *Watch) pace() { *w = Watch{phase: pacing, Settled: true, free: w.free} }

// explains reports whether interval is one to four reported periods. Monitors
// report whole numbers, and virtual ones round further.
func explains(reported, interval time.Duration) bool {
	if reported == 0 {
		return false
	}
	n := min(max((interval+reported/2)/reported, 1), 4)
	return (interval - n*reported).Abs() < n*reported/25
}

// outruns leaves a margin: a game with no time to spare fails a probe even under
// vsync, and must not be paced for being a little faster than the monitor reports.
func outruns(interval, reported time.Duration) bool { return interval < OrDefault(reported)*4/5 }

func OrDefault(period time.Duration) time.Duration { return cmp.Or(period, time.Second/60) }

// Pacing reports whether the loop must wait for the next frame itself.
func (w *Watch) Pacing() bool { return w.phase == pacing }

// SelfPaced reports whether vsync has failed.
func (w *Watch) SelfPaced() bool { return w.phase == pacing || w.phase == peeking }
