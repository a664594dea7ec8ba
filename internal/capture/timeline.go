package capture

import "math"

// sameInstant, in ms, allows for the rounding of three numbers in a frame log.
const sameInstant = 1e-3

// timeline works out from a chain's earlier rows what a row does not say itself. Any of its
// times may be NaN, which then makes what depends on it unknown too.
type timeline struct {
	last     values
	lastStep float64 // how far the game moved in the last frame

	// Since the last frame that was shown:
	moved   float64 // the game, going by when frames started
	stayed  float64 // that frame, on the screen
	drawnAt float64 // that frame's game time
	untold  int     // rows of a frame log with no show time
}

func newTimeline() timeline {
	nan := math.NaN()
	t := timeline{lastStep: nan, moved: nan, stayed: nan, drawnAt: nan}
	for c := range t.last {
		t.last[c] = nan
	}
	return t
}

func (t *timeline) frame(l *layout, v *values) Frame {
	f := Unknown()
	f.Interval, f.CPU, f.GPU = v[interval], v[cpuBusy], v[gpuBusy]
	// A game that tells no more is taken to move by the time that its last frame took.
	f.Estimate = t.last[interval] - f.Interval
	if l.name == frameLog {
		t.readLog(&f, v)
	} else {
		t.readPresents(&f, l, v)
	}
	t.last = *v
	return f
}

// readLog knows that a frame log's interval runs between the starts of frames, so it ends as the last one's swap returns.
func (t *timeline) readLog(f *Frame, v *values) {
	f.Estimate, t.lastStep = t.lastStep-f.Interval, v[animationTime]-t.last[animationTime]
	if math.IsNaN(v[displayChange]) {
		t.untold++
		return
	}
	f.Shown, f.Error = v[displayChange], v[animationError]
	// Rows with no show time were either not measured or never shown. If this one follows on from the one before them, it is the latter.
	if math.Abs(v[animationTime]-f.Error-f.Shown-t.drawnAt) < sameInstant {
		f.Dropped = t.untold
	}
	t.drawnAt, t.untold = v[animationTime], 0
}

// readPresents follows PresentMon, for which a frame starts as the present before it returns.
func (t *timeline) readPresents(f *Frame, l *layout, v *values) {
	if !l.has(cpuBusy) {
		f.CPU = f.Interval - t.last[inPresent]
	}
	if neverShown(l, v) {
		f.Dropped = 1
	} else {
		f.Shown, f.Error = v[displayChange], v[animationError]
		if !l.has(displayChange) {
			f.Shown = t.stayed
		}
		if f.Shown <= 0 {
			f.Shown = math.NaN()
		}
		if !l.has(animationError) {
			f.Error = t.moved - f.Shown
		}
		t.moved, t.stayed = 0, v[displayedTime]
	}
	t.moved += f.Interval
	if l.has(inPresent) {
		t.moved += v[inPresent] - t.last[inPresent]
	}
}

func neverShown(l *layout, v *values) bool {
	switch {
	case l.has(dropped):
		return v[dropped] == 1
	case l.has(untilDisplayed):
		return math.IsNaN(v[untilDisplayed])
	case l.has(displayedTime):
		return math.IsNaN(v[displayedTime])
	}
	return l.has(displayChange) && math.IsNaN(v[displayChange])
}
