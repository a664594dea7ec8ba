package probe

import (
	"slices"
	"time"
)

// sweepFrames is how many frames each sweep for the deadline takes.
const sweepFrames = 16

// findDeadline swaps ever nearer to a vblank. swapAhead is the shortest time from the start of a swap to its presentation,
// and deadline is that less the swap's own work. A busy computer only ever lengthens either part, so the least of each counts.
func (p *prober) findDeadline(period time.Duration) (swapAhead, deadline time.Duration, err error) {
	var waits, swapCosts []time.Duration
	swapAhead = period
	for _, span := range []time.Duration{period, period / 4, period / 8} {
		for i := range time.Duration(sweepFrames) {
			f, err := p.presentBeforeVBlank(swapAhead-span*(i+1)/sweepFrames, period)
			if err != nil {
				return 0, 0, err
			}
			waits = append(waits, f.wait())
			if cost := f.returned - f.swapped; cost < f.wait()/2 { // Otherwise the swap may have waited for its vblank.
				swapCosts = append(swapCosts, cost)
			}
		}
		slices.Sort(waits)
		swapAhead = waits[1] // One timestamp may be wrong.
	}
	if len(swapCosts) == 0 {
		return swapAhead, max(swapAhead, 0), nil
	}
	return swapAhead, max(swapAhead-slices.Min(swapCosts), 0), nil
}

// presentBeforeVBlank swaps a frame swapAhead before the first vblank for which there is still time.
func (p *prober) presentBeforeVBlank(swapAhead, period time.Duration) (frame, error) {
	return p.presentAt(func(latest time.Duration) time.Duration {
		at := latest + period - swapAhead
		for at < p.display.Now() {
			at += period
		}
		return at
	})
}
