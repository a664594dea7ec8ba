// Package probe finds out how a display treats frames: how early it needs each one, and
// whether it has variable refresh (VRR). It swaps at chosen instants, and goes by the presentation
// times alone, as desktops misreport VRR both ways. docs/benchmark.md explains the method.
package probe

import (
	"errors"
	"slices"
	"time"

	"github.com/evenstep/evenstep/loop"
)

// ErrNoFeedback says that a frame got no presentation time, or one that cannot be true.
var ErrNoFeedback = errors.New("the desktop did not tell when a frame was presented")

// Result is what was found.
type Result struct {
	// Deadline is the compositor deadline: how long before its presentation a frame must have been handed over.
	Deadline time.Duration
	// MinHz and MaxHz are the range of frame rates that the display follows. Both are 0 if its refresh is fixed.
	MinHz, MaxHz float64
}

// Run probes a display that reports some rate, or 0. It calls draw for each frame, and ends with any error of draw's.
func Run(display loop.Presenter, reportedHz float64, draw func() error) (Result, error) {
	display.SetVSync(true)
	p := &prober{display: display, draw: draw}
	burst, err := p.burst()
	if err != nil {
		return Result{}, err
	}
	shortest := shortestOf(burst)
	swapAhead, deadline, err := p.findDeadline(shortest)
	if err != nil {
		return Result{}, err
	}
	// A slow computer may not have filled every vblank.
	period := shortest
	if reportedHz > 0 && reportedHz*shortest.Seconds() > 1+sameRate {
		period = time.Duration(float64(time.Second) / reportedHz)
	}
	longest, intervals, err := p.findLongestInterval(period, swapAhead)
	if err != nil {
		return Result{}, err
	}
	fixed := Result{Deadline: deadline}
	if OnGrid(intervals, period) || OnGrid(intervals, fixedPeriodOf(burst)) {
		return fixed, nil
	}
	if isPanel, err := p.repeatsAfter(longest, period, swapAhead); !isPanel {
		return fixed, err
	}
	return Result{Deadline: deadline, MinHz: 1 / max(longest, shortest).Seconds(), MaxHz: 1 / shortest.Seconds()}, nil
}

// sameRate is the share by which two rates may differ and be the same. Monitors report whole numbers.
const sameRate = 0.03

// OnGrid reports whether the intervals between presentations are mostly whole numbers of a period, as under a fixed refresh.
func OnGrid(intervals []time.Duration, period time.Duration) bool {
	// Headless GNOME's times stray by a twentieth of a period.
	const toleranceShare, strayShare = 16, 3
	tolerance := min(max(period/toleranceShare, timestampNoise), period/4)
	strays := 0
	for _, interval := range intervals {
		if (interval - interval.Round(period)).Abs() > tolerance {
			strays++
		}
	}
	return strays <= len(intervals)/strayShare
}

func median(values []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
