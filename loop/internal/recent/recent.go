// Package recent keeps the latest few durations of something, such as a frame's cost.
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

// Add adds the latest.
func (d *Durations) Add(latest time.Duration) {
	d.ring[d.added%Size] = latest
	d.added++
}

// Len is how many are held.
func (d *Durations) Len() int { return min(d.added, Size) }

// Ago returns one of them; 0 is the latest.
func (d *Durations) Ago(n int) time.Duration { return d.ring[(d.added-1-n)%Size] }

// All returns them in no order.
func (d *Durations) All() []time.Duration { return d.ring[:d.Len()] }

// Mean is that of all, or 0 if there are none.
func (d *Durations) Mean() (mean time.Duration) {
	for _, v := range d.All() {
		mean += v
	}
	return mean / time.Duration(max(d.Len(), 1))
}

// Least is the least of all, or 0 if there are none.
func (d *Durations) Least() time.Duration {
	if d.Len() == 0 {
		return 0
	}
	return slices.Min(d.All())
}

// Median is that of the latest n, or 0 if there are none.
func (d *Durations) Median(n int) time.Duration { return d.Quartile(n, 2) }

// Quartile returns, of the latest n, the least (0), a quartile (1 to 3) or the greatest (4).
func (d *Durations) Quartile(n, which int) time.Duration {
	var sorted [Size]time.Duration
	n = min(n, d.Len())
	for i := range n {
		sorted[i] = d.Ago(i)
	}
	slices.Sort(sorted[:n])
	return sorted[max(n-1, 0)*which/4]
}
