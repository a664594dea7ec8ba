package probe

import (
	"slices"
	"time"

	"github.com/evenstep/evenstep/loop"
)

// A burst has burstFrames, of whose intervals a few outliers may be too short.
const burstFrames, outliers = 90, 4

// burst swaps as fast as the display lets it, and returns the intervals between presentations, the shortest first.
func (p *prober) burst() ([]time.Duration, error) {
	for range burstFrames {
		id, err := p.submit()
		if err != nil {
			return nil, err
		}
		p.swap(id)
		p.display.Fence()
		p.pollFeedback()
	}
	if _, err := p.awaitLatest(); err != nil {
		return nil, err
	}
	var intervals []time.Duration
	var previous time.Duration
	for _, f := range p.frames {
		if f.fate != loop.FeedbackShown {
			continue
		}
		if previous > 0 && f.presented > previous {
			intervals = append(intervals, f.presented-previous)
		}
		previous = f.presented
	}
	if len(intervals) <= outliers {
		return nil, ErrNoFeedback
	}
	slices.Sort(intervals)
	return intervals, nil
}

// shortestOf returns the median of a burst's shortest intervals. Under VRR, a longer one is a frame that the computer was late with.
func shortestOf(burst []time.Duration) time.Duration {
	return median(upTo(burst, burst[outliers]+max(burst[outliers]/10, timestampNoise)))
}

// fixedPeriodOf returns the period that a burst has if the refresh is fixed. It is a mean, in which the noise of timestamps cancels.
func fixedPeriodOf(burst []time.Duration) time.Duration {
	var total time.Duration
	unmissed := upTo(burst, burst[outliers]*3/2)
	for _, interval := range unmissed {
		total += interval
	}
	return total / time.Duration(len(unmissed))
}

func upTo(sorted []time.Duration, limit time.Duration) []time.Duration {
	count, _ := slices.BinarySearch(sorted, limit+1)
	return sorted[:count]
}
