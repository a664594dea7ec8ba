package refresh

import "time"

// VBlanks is the instants at which a display can present a frame.
type VBlanks struct {
	Last     time.Duration // the latest vblank that is known
	Period   time.Duration // the refresh period; under VRR, the shortest that the panel can do
	Variable bool          // VRR is on, so a frame can be presented at any instant
}

// Next returns the first vblank at or after t.
func (v VBlanks) Next(t time.Duration) time.Duration {
	if v.Variable {
		return t
	}
	return v.Last + (max(t-v.Last, 0)+v.Period-1)/v.Period*v.Period
}

// Spacing is the time between the instants at which a frame can be presented: the refresh period, or 0 under VRR.
// A frame can be ready that much early, and still wait for its own vblank.
func (v VBlanks) Spacing() time.Duration {
	if v.Variable {
		return 0
	}
	return v.Period
}

// Periods returns the whole number of periods that is nearest to an interval, and at least 1.
func Periods(interval, period time.Duration) time.Duration {
	return max((interval+period/2)/period, 1)
}
