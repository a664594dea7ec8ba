package pace

import "time"

const (
	// maxLag is the farthest that game time may drift from real time.
	maxLag = 50 * time.Millisecond
	// lagFrames is over how many frames a lag is caught up, when the delta is an average. A swap queue may
	// have hidden the slow frame that caused the lag, and then catching up at once would be the only stutter.
	lagFrames = 16
)

// clock is game time. It advances by the deltas that strategies plan, which are already smoothed, and corrects
// their drift, so that their sum stays near real time.
type clock struct {
	now       time.Duration // the sum of all deltas and dropped time
	suspended bool
}

// advance returns the delta time of a frame that starts interval after the previous one. After a
// suspension it also returns the real time that is dropped.
func (c *clock) advance(s *Settings, p plan, interval time.Duration) (delta, dropped time.Duration) {
	nominal := min(max(s.period(), s.Cap), time.Second)
	// The lag is how far the planned delta would leave game time behind real time. Whatever exceeds maxLag is corrected at once.
	// Real time is counted from a period before the target, which is about when a textbook frame starts.
	lag := p.target - s.period() - (c.now + p.delta)
	tolerated := min(max(lag, -maxLag), maxLag)
	switch {
	case c.suspended || interval > s.MaxCatchUp+2*nominal: // The interval holds a freeze, one frame and that frame's wait.
		delta = min(interval, nominal)
		dropped = interval - delta
	case s.Raw:
		delta = interval
	case lag.Abs() < time.Microsecond: // The lag is only rounding error, so correct it at once.
		delta = p.delta + lag
	case p.basis == onAverage:
		delta = p.delta + lag - tolerated + tolerated/lagFrames
	default:
		delta = p.delta + lag - tolerated
	}
	delta = max(delta, 0)
	c.now, c.suspended = c.now+delta+dropped, false
	return delta, dropped
}
