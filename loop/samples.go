package loop

import (
	"slices"
	"time"
)

const maxSamples = 12

// samples holds the latest few durations.
type samples struct {
	ring  [maxSamples]time.Duration
	count int
	total time.Duration // of all that were added
}

func (s *samples) add(d time.Duration) {
	s.ring[s.count%maxSamples] = d
	s.count++
	s.total += d
}

// median is that of the latest n, or 0 if there are none.
func (s *samples) median(n int) time.Duration { return s.quartile(n, 2) }

// steady reports whether the middle half lie within an eighth of each other.
func (s *samples) steady() bool {
	return s.quartile(maxSamples, 3)-s.quartile(maxSamples, 1) < s.median(maxSamples)/8
}

func (s *samples) quartile(n, which int) time.Duration {
	var sorted [maxSamples]time.Duration
	n = min(n, s.count)
	for i := range n {
		sorted[i] = s.ring[(s.count-1-i)%maxSamples]
	}
	slices.Sort(sorted[:n])
	return sorted[max(n-1, 0)*which/4]
}
