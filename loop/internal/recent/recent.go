// Package recent keeps the latest few durations.
package recent

import (
	"slices"
	"time"
)

const Size = 12

// Durations holds the latest few durations.
type Durations struct {
	ring  [Size]time.Duration
	Count int
	Total time.Duration // of all that were added
}

func (s *Durations) Add(d time.Duration) {
	s.ring[s.Count%Size] = d
	s.Count++
	s.Total += d
}

// Median is that of the latest n, or 0 if there are none.
func (s *Durations) Median(n int) time.Duration { return s.quartile(n, 2) }

// Steady reports whether the middle half lie within an eighth of each other.
func (s *Durations) Steady() bool {
	return s.quartile(Size, 3)-s.quartile(Size, 1) < s.Median(Size)/8
}

func (s *Durations) quartile(n, which int) time.Duration {
	var sorted [Size]time.Duration
	n = min(n, s.Count)
	for i := range n {
		sorted[i] = s.ring[(s.Count-1-i)%Size]
	}
	slices.Sort(sorted[:n])
	return sorted[max(n-1, 0)*which/4]
}
