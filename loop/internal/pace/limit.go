package pace

import (
	"math"
	"time"
)

// capTolerance is the part by which a cap may differ from a whole number of refreshes and
// still be taken for it, so that 30 frames a second are every second refresh at 60.05 Hz.
const capTolerance = 100

// limit spreads a cap over fixed refreshes: 100 frames a second at 150 Hz take one and two by turns.
type limit struct {
	owed float64 // the part of a refresh by which earlier frames came too soon
}

// capRatio is the number of refreshes that a frame takes on average, and at least 1.
func capRatio(interval, period time.Duration) float64 {
	ratio := max(float64(interval)/float64(period), 1)
	if whole := math.Round(ratio); math.Abs(ratio-whole) < whole/capTolerance {
		return whole
	}
	return ratio
}

// refreshes returns the fewest that the next frame may take.
func (l *limit) refreshes(interval time.Duration, s screen) time.Duration {
	return time.Duration(l.owed + capRatio(interval, s.period))
}

// spend takes in the slot that a frame was given.
func (l *limit) spend(interval time.Duration, s slot) {
	if s.screen.period > 0 {
		taken := float64((s.show - s.screen.last) / s.screen.period)
		l.owed = max(l.owed+capRatio(interval, s.screen.period)-taken, 0)
	}
}
