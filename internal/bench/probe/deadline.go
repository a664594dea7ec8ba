package probe

import (
	"slices"
	"time"
)

// sweepFrames is how many frames each sweep for the deadline takes.
const sweepFrames = 16

// findDeadline swaps ever nearer to a vblank. lead is the shortest time from the start of a swap to its presentation,
// and deadline is that less the swap's own work. A busy computer only ever lengthens either part, so the least of each counts.
func (p *prober) findDeadline(period time.Duration) (lead, deadline time.Duration, err error) {
	var waits, swapCosts []time.Duration
	lead = period
	for _, span := range []time.Duration{period, period / 4, period / 8} {
		for i := range time.Duration(sweepFrames) {
			f, err := p.presentBeforeVBlank(lead-span*(i+1)/sweepFrames, period)
			if err != nil {
				return 0, 0, err
			}
			waits = append(waits, f.wait())
			if cost := f.returned - f.swapped; cost < f.wait()/2 { // Otherwise the swap may have waited for its vblank.
				swapCosts = append(swapCosts, cost)
			}
		}
		slices.Sort(waits)
		lead = waits[1] // One timestamp may be wrong.
	}
	if len(swapCosts) == 0 {
		return lead, max(lead, 0), nil
	}
	return lead, max(lead-slices.Min(swapCosts), 0), nil
}

// presentBeforeVBlank swaps a frame some lead before the first vblank for which there is still time.
func (p *prober) presentBeforeVBlank(lead, period time.Duration) (frame, error) {
	return p.presentAt(func(latest time.Duration) time.Duration {
		at := latest + period - lead
		for at < p.display.Now() {
			at += period
		}
		return at
	})
}
