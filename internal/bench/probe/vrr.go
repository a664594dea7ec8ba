package probe

import (
	"slices"
	"time"
)

// LowestHz is where the search for the bottom of the range ends. A display that
// still follows there is doubling its frames, or its driver is.
const LowestHz = 15

const (
	slowestInterval = time.Second / LowestHz
	// A scan lengthens the interval by stepShare of a period at a time, so few of its steps lie on a fixed grid.
	stepShare = 0.22
	// A frame was held back if it waited heldShare of a period longer than it had to.
	heldShare = 0.2
	// heldProof is how many frames in a row must be held back, of the maxTries at one step.
	heldProof, maxTries = 6, 16
	// Intervals that differ by less than one in sameShare of a period are the same.
	sameShare = 8
	// A computer that stalls can spoil a scan, so they are made until two agree, or else the median of maxScans counts.
	maxScans = 5
)

// findLongestInterval returns the longest that the display waits for a frame, and the interval at each step of the scans.
func (p *prober) findLongestInterval(period, swapAhead time.Duration) (longest time.Duration, intervals []time.Duration, err error) {
	var found []time.Duration
	for range maxScans {
		longest, steps, err := p.scan(period, swapAhead)
		if err != nil {
			return 0, nil, err
		}
		intervals = append(intervals, steps...)
		if slices.ContainsFunc(found, func(earlier time.Duration) bool { return (earlier - longest).Abs() < period/sameShare }) {
			return longest, intervals, nil
		}
		found = append(found, longest)
	}
	return median(found), intervals, nil
}

// scan slows down until frames are held back. A panel that has waited its longest shows the old frame
// again, which takes a period, and a frame that arrives meanwhile is presented at the end of that. At still
// lower rates it seems to follow again, so the steps are short, and a binary search would not do.
func (p *prober) scan(period, swapAhead time.Duration) (longest time.Duration, intervals []time.Duration, err error) {
	step := time.Duration(stepShare * float64(period))
	for wanted := period + step; wanted < slowestInterval+period; wanted += step {
		interval, result, err := p.try(wanted, period, swapAhead)
		if err != nil {
			return 0, nil, err
		}
		intervals = append(intervals, interval)
		if result == held {
			return min(interval-period, slowestInterval), intervals, nil
		}
	}
	return slowestInterval, intervals, nil
}

// repeatsAfter reports whether frames are held from just after an interval on, as a panel's repeat holds them. A compositor with
// no true vblank, such as headless GNOME, also presents some late frames at once, but not up to a period before the held ones.
func (p *prober) repeatsAfter(longest, period, swapAhead time.Duration) (bool, error) {
	if longest == slowestInterval {
		return true, nil
	}
	_, result, err := p.try(longest+period/sameShare, period, swapAhead)
	return result != followed && err == nil, err
}

// outcome is what a display did when it was asked for an interval.
type outcome int

const (
	unclear outcome = iota // the computer was too late to tell
	followed
	held
)

// try asks for one interval between frames, and returns the one that the display gave. A busy computer also
// delays frames. So every other one is swapped later, and they count as held only if their intervals are the same.
func (p *prober) try(wanted, period, swapAhead time.Duration) (interval time.Duration, result outcome, err error) {
	var heldIntervals []time.Duration
	for i := range time.Duration(maxTries) {
		asked := wanted + i%2*period/4
		f, err := p.presentAt(func(latest time.Duration) time.Duration { return latest + asked - swapAhead })
		if err != nil {
			return 0, unclear, err
		}
		interval = f.interval
		switch {
		case float64(f.wait()-swapAhead) >= heldShare*float64(period):
			heldIntervals = append(heldIntervals, interval)
		case interval-asked < period/2:
			return interval, followed, nil
		default: // It was swapped so late that it may have come after a repeat.
			heldIntervals = nil
		}
		latest := heldIntervals[max(len(heldIntervals)-heldProof, 0):]
		if len(latest) == heldProof && slices.Max(latest)-slices.Min(latest) < period/sameShare {
			return median(latest), held, nil
		}
	}
	return interval, unclear, nil
}
