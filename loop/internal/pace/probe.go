package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
	"github.com/evenstep/evenstep/loop/internal/refresh"
)

const (
	// minDelay is the shortest hold that a sleep can be trusted with.
	minDelay = 250 * time.Microsecond
	// One side must lead by minLead votes where frames are even, and by up to maxLead where they are not.
	minLead, maxLead = 4, 16
	// maxPairs ends a probe that stays undecided. Then swaps are not known to wait.
	maxPairs = 200
)

// probe tells a monitor from a computer that happens to be as fast. It holds every other
// frame back a little: vsync absorbs the delay, and without vsync that frame gets longer by
// just as much. Each pair of frames has a vote, so a load that changes meanwhile favours neither
// side. This is a sequential sign test.
type probe struct {
	delay  time.Duration
	period time.Duration // if all intervals were multiples of one; else 0
	lead   int           // that decides it

	frames int
	held   time.Duration // the interval of this pair's held frame
	votes  int           // for vsync, less those against
}

// newProbe sizes the delay to a batch of free-running frames: enough to stand out from
// their noise, and if possible less than they have to spare.
func newProbe(b *batch, reported time.Duration) probe {
	period := b.intervals.Quartile(batchFrames, 1)
	if refresh.Explains(reported, period) {
		period /= refresh.Multiple(period, reported)
	}
	var p probe
	noise := spread(&b.intervals, period)
	if noise < period/8 {
		p.period = period
	} else {
		period, noise = b.intervals.Median(batchFrames), spread(&b.intervals, 0)
	}
	longest := period / 4
	if outruns(period, reported) {
		longest = period / 2
	}
	p.delay = max(min(max(b.waits.Least()/2, 2*noise, minDelay), longest), 1)
	p.lead = min(minLead+int((maxLead-minLead)*noise/p.delay), maxLead)
	return p
}

// spread is the interquartile range of some intervals, less their whole periods.
func spread(intervals *recent.Durations, period time.Duration) time.Duration {
	var rest recent.Durations
	for n := range intervals.Len() {
		rest.Add(fold(intervals.Ago(n), period))
	}
	return rest.Quartile(batchFrames, 3) - rest.Quartile(batchFrames, 1)
}

// fold takes whole periods off d, so that a missed refresh is no delay. It leaves
// from a quarter of a period less to three quarters more.
func fold(d, period time.Duration) time.Duration {
	if period == 0 {
		return d
	}
	return ((d+period/4)%period+period)%period - period/4
}

// next is how long to hold the next frame back.
func (p *probe) next() time.Duration {
	if p.frames%2 == 0 {
		return p.delay
	}
	return 0
}

// observe takes in a frame's interval, and says whether swaps wait once that is decided.
func (p *probe) observe(interval time.Duration) (waits, done bool) {
	if p.frames++; p.frames%2 == 1 {
		p.held = interval
		return false, false
	}
	if fold(p.held-interval, p.period) < p.delay/2 {
		p.votes++
	} else {
		p.votes--
	}
	return p.votes >= p.lead, p.votes >= p.lead || p.votes <= -p.lead || p.frames == 2*maxPairs
}
