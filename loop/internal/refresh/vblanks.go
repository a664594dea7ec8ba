package refresh

import "time"

// VBlanks is the instants at which a display can present a frame.
type VBlanks struct {
	Last     time.Duration // the latest that is known
	Period   time.Duration // under VRR, the shortest
	Variable bool          // under VRR any instant will do
}

// Next returns the first vblank at or after t.
func (v VBlanks) Next(t time.Duration) time.Duration {
	if v.Variable {
		return t
	}
	return v.Last + (max(t-v.Last, 0)+v.Period-1)/v.Period*v.Period
}

// Window is how early a frame can be ready, and still wait for its own vblank.
func (v VBlanks) Window() time.Duration {
	if v.Variable {
		return 0
	}
	return v.Period
}

// Periods returns the whole number of periods that is nearest to an interval, and at least 1.
func Periods(interval, period time.Duration) time.Duration {
	return max((interval+period/2)/period, 1)
}
