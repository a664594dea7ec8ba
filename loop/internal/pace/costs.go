package pace

import (
	"slices"
	"time"
)

const (
	// A frame's cost is predicted from up to maxSamples earlier frames. To follow a changing scene, slow
	// frames are sampled only as far back as sampleSpan, but there are at least minSamples.
	minSamples, maxSamples, sampleSpan = 8, 24, 700 * time.Millisecond
	// maxCost is the slowest frame that is sampled. Nothing slower looks like motion.
	maxCost = 100 * time.Millisecond
	// Costs can repeat every 2 to maxCycle frames, as when steps run at a fraction of the frame rate.
	// A cycle counts if it has predicted cycleGain times better, over about cycleMemory frames.
	maxCycle, cycleGain, cycleMemory = 32, 3, 64

	// A frame starts at least this much earlier than its expected cost needs.
	vsyncMargin, lowLatencyMargin = 5 * time.Millisecond, 2 * time.Millisecond
	// The margin grows to the second longest overrun among this many frames, plus overrunPad.
	// The longest is left out, so that a single hitch does not add latency.
	vsyncMemory, lowLatencyMemory, overrunPad = 1024, 256, time.Millisecond
	// maxOverrun is the longest that starting early could absorb: a full swap queue at 60 Hz.
	maxOverrun = 50 * time.Millisecond
)

// percentiles summarises some samples of a cost. Outliers, which up to a quarter of the samples can be, are left out.
type percentiles struct {
	typical time.Duration // halfway between the 25th and 75th percentiles
	p87     time.Duration // the 87.5th percentile: seven samples in eight are no higher
	maximum time.Duration
}

type samples [minSamples * maxCycle]time.Duration

// costs predicts the CPU and GPU time of the next frame. Time spent waiting for the display is no part of a cost.
type costs struct {
	cpu, gpu, total percentiles   // of the frames at the same place in the cycle as the next
	anyFrame        time.Duration // the maximum total of recent frames, wherever in the cycle
	overrun         time.Duration // the second longest recent overrun

	cpus, gpus, totals, times samples
	sampled                   int
	mismatch                  [maxCycle + 1]time.Duration // the mean difference of totals that many frames apart

	overruns     [vsyncMemory]time.Duration
	overrunCount int
}

func (c *costs) add(at, cpu, gpu time.Duration) {
	if cpu+gpu > maxCost {
		return
	}
	for cycle := 1; cycle <= min(maxCycle, c.sampled); cycle++ {
		difference := (cpu + gpu - c.totals[(c.sampled-cycle)%len(c.totals)]).Abs()
		c.mismatch[cycle] += (difference - c.mismatch[cycle]) / cycleMemory
	}
	i := c.sampled % len(c.totals)
	c.cpus[i], c.gpus[i], c.totals[i], c.times[i] = cpu, gpu, cpu+gpu, at
	c.sampled++
}

// addOverrun records how much later than expected a frame was ready, which may be negative.
func (c *costs) addOverrun(by time.Duration) {
	if by <= maxOverrun {
		c.overruns[c.overrunCount%vsyncMemory] = by
		c.overrunCount++
	}
}

// predict updates the percentiles and the overrun, for the frame that comes ahead frames after the latest sample.
func (c *costs) predict(ahead int, mode Mode) {
	cycle := 1
	for longer := 2; longer <= min(maxCycle, c.sampled/4); longer++ {
		if cycleGain*c.mismatch[longer] < c.mismatch[cycle] {
			cycle = longer
		}
	}
	skip := (cycle - ahead%cycle) % cycle
	c.cpu, c.gpu, c.total = c.summarise(&c.cpus, skip, cycle), c.summarise(&c.gpus, skip, cycle), c.summarise(&c.totals, skip, cycle)
	c.anyFrame = c.summarise(&c.totals, 0, 1).maximum

	memory := vsyncMemory
	if mode == LowLatency {
		memory = lowLatencyMemory
	}
	var longest, second time.Duration
	for i := max(c.overrunCount-memory, 0); i < c.overrunCount; i++ {
		if by := c.overruns[i%vsyncMemory]; by > second {
			longest, second = max(longest, by), min(longest, by)
		}
	}
	c.overrun = second
}

// summarise returns the percentiles of one sample from each cycle, after skipping the latest skip samples.
func (c *costs) summarise(all *samples, skip, cycle int) percentiles {
	var buffer [maxSamples]time.Duration
	values := buffer[:0]
	for i := c.sampled - 1 - skip; i >= max(c.sampled-len(all), 0) && len(values) < maxSamples; i -= cycle {
		if len(values) >= minSamples && c.times[(c.sampled-1)%len(all)]-c.times[i%len(all)] > sampleSpan {
			break
		}
		values = append(values, all[i%len(all)])
	}
	if len(values) == 0 {
		return percentiles{}
	}
	slices.Sort(values)
	last := len(values) - 1
	low, high := values[last/4], values[last-last/4]
	outlierFence := high + (high-low)*3/2 // This is Tukey's fence: 1.5 interquartile ranges above the upper quartile.
	inliers, _ := slices.BinarySearch(values, outlierFence+1)
	return percentiles{typical: (low + high) / 2, p87: values[min(last-last/8, inliers-1)], maximum: values[inliers-1]}
}

// margin is how much earlier a frame starts than its predicted cost needs.
func (c *costs) margin(mode Mode) time.Duration {
	if mode == LowLatency {
		return max(lowLatencyMargin, c.overrun+overrunPad)
	}
	return max(vsyncMargin, c.overrun+overrunPad)
}

// headStart is how long before the compositor's deadline the next frame should start. Cost spikes are
// absorbed by starting earlier, which adds latency. Choosing a later vblank would lower the frame rate.
func (in *planInputs) headStart(period time.Duration) time.Duration {
	margin := in.costs.margin(in.Mode)
	if in.Cap > 0 { // Without a cap the swap queue limits the head start. With one, nothing else would.
		margin = min(margin, period)
	}
	return in.costs.total.maximum + margin
}
