package pace

import (
	"slices"
	"time"
)

const (
	// The next frame is predicted from up to maxSamples like it. To follow a changing scene, slow
	// frames are sampled only as far back as sampleSpan, but there are at least minSamples.
	minSamples, maxSamples, sampleSpan = 8, 24, 700 * time.Millisecond
	// maxCost is the slowest frame that is sampled. Nothing slower looks like motion.
	maxCost = 100 * time.Millisecond
	// Costs can repeat every 2 to maxCycle frames, as when steps run at a fraction of the frame rate.
	// A cycle counts if it has predicted cycleGain times better, over about cycleMemory frames.
	maxCycle, cycleGain, cycleMemory = 32, 3, 64

	// A frame starts at least this much earlier than its expected cost needs.
	vsyncMargin, lowLatencyMargin = 5 * time.Millisecond, 2 * time.Millisecond
	// The margin covers the second longest overrun of this many frames, and overrunPad more.
	// One overrun is a hitch, and changes nothing.
	vsyncMemory, lowLatencyMemory, overrunPad = 1024, 256, time.Millisecond
	// maxOverrun is the longest that starting early could absorb: a full swap queue at 60 Hz.
	maxOverrun = 50 * time.Millisecond
)

// percentiles sums up some samples of a cost.
type percentiles struct {
	typical time.Duration
	most    time.Duration // what seven in eight stay within
	highest time.Duration // but for outliers, which up to a quarter of the samples can be
}

type samples [minSamples * maxCycle]time.Duration

// costs predicts what the next frame will take, without any waiting.
type costs struct {
	cpu, gpu, total percentiles   // of the frames like the next
	anyFrame        time.Duration // the highest total of all recent frames
	overrun         time.Duration // the second longest that is remembered

	cpus, gpus, totals, times samples
	sampled                   int
	mismatch                  [maxCycle + 1]time.Duration // the mean difference of totals that many frames apart

	overruns [vsyncMemory]time.Duration
	overran  int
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

// addOverrun takes in how much later than expected a frame was ready, which may be negative.
func (c *costs) addOverrun(by time.Duration) {
	if by <= maxOverrun {
		c.overruns[c.overran%vsyncMemory] = by
		c.overran++
	}
}

// predict brings the figures up to date, for the frame that is some way ahead of the latest sample.
func (c *costs) predict(ahead int, mode Mode) {
	cycle := 1
	for longer := 2; longer <= min(maxCycle, c.sampled/4); longer++ {
		if cycleGain*c.mismatch[longer] < c.mismatch[cycle] {
			cycle = longer
		}
	}
	skip := (cycle - ahead%cycle) % cycle
	c.cpu, c.gpu, c.total = c.sumUp(&c.cpus, skip, cycle), c.sumUp(&c.gpus, skip, cycle), c.sumUp(&c.totals, skip, cycle)
	c.anyFrame = c.sumUp(&c.totals, 0, 1).highest

	memory := vsyncMemory
	if mode == LowLatency {
		memory = lowLatencyMemory
	}
	var longest, second time.Duration
	for i := max(c.overran-memory, 0); i < c.overran; i++ {
		if by := c.overruns[i%vsyncMemory]; by > second {
			longest, second = max(longest, by), min(longest, by)
		}
	}
	c.overrun = second
}

// sumUp skips the latest few samples, and then takes one from each cycle.
func (c *costs) sumUp(all *samples, skip, cycle int) percentiles {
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
	usual, _ := slices.BinarySearch(values, high+(high-low)*3/2+1) // This is Tukey's fence for outliers.
	return percentiles{typical: (low + high) / 2, most: values[min(last-last/8, usual-1)], highest: values[usual-1]}
}

func (c *costs) margin(mode Mode) time.Duration {
	if mode == LowLatency {
		return max(lowLatencyMargin, c.overrun+overrunPad)
	}
	return max(vsyncMargin, c.overrun+overrunPad)
}

// headStart is how long before its deadline the next frame should start. Spikes are absorbed
// here, at a price in latency, and not in the target vblank, where the price would be frame rate.
func (in *facts) headStart(period time.Duration) time.Duration {
	margin := in.costs.margin(in.Mode)
	if in.Cap > 0 { // Without a cap the swap queue limits the head start. With one, nothing else would.
		margin = min(margin, period)
	}
	return in.costs.total.highest + margin
}
