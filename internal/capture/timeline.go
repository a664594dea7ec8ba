package capture

import "math"

const (
	// sameInstant, in ms, allows for the rounding of three numbers in a frame log.
	sameInstant = 1e-3
	// noError, in ms, is how near to 0 a worked-out animation error must be to bear out a 0 in the file.
	noError = 0.05
)

// timeline works out from a chain's earlier rows what a row does not say itself. Any of its
// times may be NaN, which then makes what depends on it unknown too.
type timeline struct {
	last     values
	lastStep float64 // how far the game moved in the last frame
	mode     string  // the latest present mode
	ownError bool    // the file has given an animation error
	game     simulation

	// Since the last frame that was shown:
	moved   float64 // the game, going by when frames started
	stepped float64 // the game, going by its simulation steps
	stayed  float64 // that frame, on the screen
	drawnAt float64 // that frame's game time
	unshown int     // rows of a frame log with no presentation time
}

func newTimeline() timeline {
	nan := math.NaN()
	t := timeline{lastStep: nan, moved: nan, stepped: nan, stayed: nan, drawnAt: nan, game: simulation{step: nan}}
	for c := range t.last {
		t.last[c] = nan
	}
	return t
}

// advance returns the time since the row before.
func (t *timeline) advance(l *layout, v *values) float64 {
	switch {
	case l.sampleGap > 0:
		return l.sinceSample(t.last[elapsed], v[elapsed])
	case math.IsNaN(v[interval]) || isStale(v) && math.IsNaN(t.last[interval]):
		return 0
	}
	return v[interval]
}

func (t *timeline) frame(l *layout, row []string, v *values) Frame {
	f := Unknown()
	f.Interval, f.CPU, f.GPU = v[interval], v[cpuBusy], v[gpuBusy]
	// With no other evidence, a game is assumed to move by the time that its last frame took.
	f.Estimate = t.last[interval] - f.Interval
	if l.name == frameLog {
		t.readLog(&f, v)
	} else {
		t.readPresents(&f, l, v, kindOf(l.cell(row, frameType)))
		f.ModeChanged = t.changesMode(l.cell(row, presentMode))
	}
	t.last = *v
	return f
}

// readLog knows that a frame log's interval runs between the starts of frames, so it ends as the last one's swap returns.
func (t *timeline) readLog(f *Frame, v *values) {
	f.Estimate, t.lastStep = t.lastStep-f.Interval, v[animationTime]-t.last[animationTime]
	if math.IsNaN(v[displayChange]) {
		t.unshown++
		return
	}
	f.Shown, f.Error = v[displayChange], v[animationError]
	// Rows with no presentation time were either not measured or never shown. If this one follows on from the one before them, it is the latter.
	if math.Abs(v[animationTime]-f.Error-f.Shown-t.drawnAt) < sameInstant {
		f.Dropped = t.unshown
	}
	t.drawnAt, t.unshown = v[animationTime], 0
}

// readPresents follows PresentMon, for which a frame starts as the present before it returns.
func (t *timeline) readPresents(f *Frame, l *layout, v *values, kind frameKind) {
	step := t.game.advance(v, kind)
	t.stepped, f.Multiplier = t.stepped+step, t.game.multiplier
	switch {
	case f.Multiplier > 0: // Presents in bursts do not tell when frames are shown.
		f.Estimate = math.NaN()
	case !math.IsNaN(step):
		f.Estimate = step - f.Interval
	}
	switch {
	case f.Multiplier > 0 && (kind != rendered || !l.has(cpuBusy)): // The time between presents in a burst is nobody's work.
		f.CPU, f.GPU = math.NaN(), math.NaN()
	case !l.has(cpuBusy):
		f.CPU = f.Interval - t.last[inPresent]
	}

	if neverShown(l, v) {
		f.Dropped = 1
	} else {
		f.Shown = v[displayChange]
		if !l.has(displayChange) {
			f.Shown = t.stayed
		}
		if f.Shown <= 0 {
			f.Shown = math.NaN()
		}
		f.Error = t.animationError(l, v[animationError], f)
		t.moved, t.stepped, t.stayed = 0, 0, v[displayedTime]
	}
	t.moved += f.Interval
	if l.has(inPresent) {
		t.moved += v[inPresent] - t.last[inPresent]
	}
}

// animationError takes the best that there is: the file's own, or else one from the
// simulation's steps, or else one from when frames started.
func (t *timeline) animationError(l *layout, own float64, f *Frame) float64 {
	worked := t.stepped - f.Shown
	if math.IsNaN(t.stepped) && f.Multiplier == 0 {
		worked = t.moved - f.Shown
	}
	t.ownError = t.ownError || !math.IsNaN(own)
	switch {
	case l.zeroFilled && own == 0:
		if math.Abs(worked) < noError {
			return 0
		}
		return math.NaN()
	case t.ownError || l.has(animationError) && math.IsNaN(t.stepped):
		return own
	}
	return worked
}

func (t *timeline) changesMode(mode string) bool {
	const unknownToCapFrameX = "0"
	if mode == "" || mode == unknownToCapFrameX || isNA(mode) {
		return false
	}
	changed := t.mode != "" && mode != t.mode
	t.mode = mode
	return changed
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
