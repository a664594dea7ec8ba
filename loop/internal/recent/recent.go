// Package recent is a ring buffer of the latest durations, such as frame intervals, with a moving median.
package recent

import (
	"slices"
	"time"
)

// Size is how many are kept.
const Size = 48

// Durations holds the latest Size durations. The zero value is empty.
type Durations struct {
	ring  [Size]time.Duration
	added int
}

// Add adds the latest duration.
func (d *Durations) Add(latest time.Duration) {
	d.ring[d.added%Size] = latest
	d.added++
}

// Len is how many durations are held.
func (d *Durations) Len() int { return min(d.added, Size) }

// Ago returns the duration that was added n before the latest.
func (d *Durations) Ago(n int) time.Duration { return d.ring[(d.added-1-n)%Size] }

// Median returns the median of the latest n durations, or 0 if there are none.
func (d *Durations) Median(n int) time.Duration {
	var sorted [Size]time.Duration
	n = min(n, d.Len())
	for i := range n {
		sorted[i] = d.Ago(i)
	}
	slices.Sort(sorted[:n])
	return sorted[max(n-1, 0)/2]
}
