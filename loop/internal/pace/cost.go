package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
)

const (
	// hitches is how many of the recent frames may be slow without counting as usual:
	// a freeze, and the frame that catches up after it.
	hitches = 2
	// recurWithin is how soon a slow frame must come again to still be expected.
	recurWithin = 400 * time.Millisecond
	// maxCost is the most that is predicted. Nothing slower looks like motion.
	maxCost = 250 * time.Millisecond
)

// cost predicts what the next frame will take, as the slowest usual one of the latest.
type cost struct {
	total    time.Duration // from its start until the GPU has finished it
	gpu      time.Duration // of that, after the CPU has
	interval time.Duration // from one frame to the next, as CPU and GPU may work side by side

	totals, gpus, intervals recent.Durations
}

// add takes in a frame. In a serial one the CPU waited for the GPU.
func (c *cost) add(cpu, gpu time.Duration, serial bool) {
	c.totals.Add(cpu + gpu)
	c.gpus.Add(gpu)
	if serial {
		c.intervals.Add(cpu + gpu)
	} else {
		c.intervals.Add(max(cpu, gpu))
	}
	c.total, c.gpu, c.interval = slowestUsual(&c.totals), slowestUsual(&c.gpus), slowestUsual(&c.intervals)
}

// refreshes is how many the game needs for a frame. One that fits a refresh on average can
// fill them all, as its slow frames borrow time from its fast ones.
func (c *cost) refreshes(period time.Duration) time.Duration {
	if c.intervals.Mean() < period {
		return 1
	}
	return refreshesFor(c.interval, period)
}

func (c *cost) leastGPU() time.Duration { return c.gpus.Least() }

// slowestUsual is the highest of some costs but for the hitches. It rises within three
// frames, and falls once such frames have stopped coming.
func slowestUsual(costs *recent.Durations) time.Duration {
	var highest [hitches + 1]time.Duration
	for _, cost := range costs.All() {
		for i := range highest {
			cost, highest[i] = min(cost, highest[i]), max(cost, highest[i])
		}
	}
	usual := min(highest[hitches], maxCost)

	// The slowest of a few frames is seldom as slow as that of many, so it is given an eighth more.
	var lately time.Duration
	for n := range min(costs.Len(), int(recurWithin/max(usual, time.Millisecond))+1) {
		if lately = max(lately, costs.Ago(n)*9/8); lately >= usual {
			return usual
		}
	}
	return lately
}

// learnCost takes in a frame that has been both swapped and rendered.
func (p *Pacer) learnCost(f *frame, serial bool) {
	p.cost.add(f.cpu(), f.gpu, serial)
	// Other frames do not start late, and the very first are slow. For fitted ones see learnCadence.
	if f.regime == measured {
		p.margin.overrun(f.rendered, f.overrun())
	}
}
