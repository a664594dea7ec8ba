package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// tallyFrames is how many frames the latency and the interval are the medians of.
const tallyFrames = 15

// tally counts the refreshes that had no new frame, and keeps the latest latencies.
type tally struct {
	missed int64
	last   time.Duration // when the latest frame was shown
	behind time.Duration // by how much estimated show times lag one a refresh

	latencies, intervals recent.Durations
}

// add takes in a frame that was shown. With a period of 0, no refreshes are counted before it.
func (t *tally) add(o Outcome, period time.Duration) {
	interval := o.At - t.last
	t.last = o.At
	t.latencies.Add(o.At - o.Start)
	t.intervals.Add(interval)
	switch {
	case period == 0:
		t.behind = 0
	case o.Measured:
		t.missed += int64(refresh.Multiple(interval, period) - 1)
	default:
		// A swap that returns late is followed by one that returns early, unless a refresh
		// was really missed. So only a lag that outlasts the next frame is counted.
		behind := max(t.behind+interval-period, 0)
		missed := (min(t.behind, behind) + period/4) / period
		t.missed += int64(missed)
		t.behind = behind - missed*period
	}
}

func (t *tally) latency() time.Duration  { return t.latencies.Median(tallyFrames) }
func (t *tally) interval() time.Duration { return t.intervals.Median(tallyFrames) }
