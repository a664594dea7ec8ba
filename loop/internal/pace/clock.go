package pace

import "time"

const (
	// maxLag is the farthest that game time may stray from real time.
	maxLag = 50 * time.Millisecond
	// lagFrames is over how many frames an average step makes up a lag. A swap queue may have hidden
	// the slow frame that caused the lag, and then catching up at once would be the only jerk.
	lagFrames = 16
)

// clock hands out game time in the steps that strategies plan, and keeps their sum near real time.
type clock struct {
	now       time.Duration // all the time that was handed out or dropped
	suspended bool
}

// advance moves on to a frame that starts some interval after the previous one.
func (c *clock) advance(s *Settings, p plan, interval time.Duration) (delta, dropped time.Duration) {
	usual := min(max(s.period(), s.Cap), time.Second)
	lag := p.target - s.period() - (c.now + p.step)
	allowed := min(max(lag, -maxLag), maxLag)
	switch {
	case c.suspended || interval > s.MaxCatchUp+2*usual: // On top of a freeze come a frame and its wait.
		delta = min(interval, usual)
		dropped = interval - delta
	case s.Raw:
		delta = interval
	case lag.Abs() < time.Microsecond: // An exact clock stays exact.
		delta = p.step + lag
	case p.basis == onAverage:
		delta = p.step + lag - allowed + allowed/lagFrames
	default:
		delta = p.step + lag - allowed
	}
	delta = max(delta, 0)
	c.now, c.suspended = c.now+delta+dropped, false
	return delta, dropped
}
