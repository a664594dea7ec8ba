package figures

// These limits are the same for bench, analyze and compare. Times are in ms.
const (
	// Motion is uneven if its mean error is over unevenShare of a frame. A frame counts
	// as longestJudged at most, or a slow screen would be allowed the most.
	unevenShare, longestJudged = 0.05, 1000.0 / 60
	// A hitch is a frame that takes hitchFactor times the median, and at least leastHitch more.
	hitchFactor, leastHitch = 1.5, 2
	// LeastFreeze is the length above which a hitch is a freeze.
	LeastFreeze = 100
)

// UnevenLimit returns the mean animation error above which motion is uneven.
func UnevenLimit(medianFrame Figure) Figure { return unevenShare * min(medianFrame, longestJudged) }

// HitchLimit returns the frame time above which a frame is a hitch.
func HitchLimit(medianFrame Figure) Figure {
	return max(hitchFactor*medianFrame, medianFrame+leastHitch)
}
