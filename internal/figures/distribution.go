package figures

import (
	"maps"
	"math"
	"slices"
)

// maxBins is how many different values a distribution keeps apart.
const maxBins = 1024

// distribution is a histogram of numbers that are not negative. It is exact until it has too many
// different ones. It then drops their last bits, and each bin stands for the mean of what is in it.
type distribution struct {
	bins  map[uint64]bin // by a value's bits, which sort as the values do
	shift uint
	bin
	max float64
}

type bin struct {
	count int
	sum   float64
}

func (b bin) plus(other bin) bin { return bin{b.count + other.count, b.sum + other.sum} }

func (b bin) mean() Figure { return Figure(b.sum / float64(b.count)) }

// add leaves out a NaN.
func (d *distribution) add(value float64) {
	if math.IsNaN(value) {
		return
	}
	value = math.Abs(value)
	d.put(math.Float64bits(value), bin{1, value})
	d.max = max(d.max, value)
	d.trim()
}

func (d *distribution) put(bits uint64, b bin) {
	if d.bins == nil {
		d.bins = map[uint64]bin{}
	}
	key := bits >> d.shift << d.shift
	d.bins[key], d.bin = d.bins[key].plus(b), d.plus(b)
}

func (d *distribution) trim() {
	// A bin is then under a ten-millionth of its value wide, so the steps before this would gain nothing.
	const firstShift = 28
	for len(d.bins) > maxBins {
		coarser := distribution{shift: max(d.shift+1, firstShift)}
		coarser.merge(d)
		*d = coarser
	}
}

func (d *distribution) merge(other *distribution) {
	for _, bits := range other.order() {
		d.put(bits, other.bins[bits])
	}
	d.max = max(d.max, other.max)
}

func (d *distribution) order() []uint64 { return slices.Sorted(maps.Keys(d.bins)) }

func (d *distribution) longest() Figure {
	if d.count == 0 {
		return Unknown()
	}
	return Figure(d.max)
}

// percentile is by nearest rank, and needs at least one value to lie above it.
func (d *distribution) percentile(percent float64) Figure { return d.percentiles(percent)[0] }

// percentiles takes percents in rising order, each to two decimals.
func (d *distribution) percentiles(percents ...float64) (values []Figure) {
	const whole = 100 * 100
	order, below := d.order(), 0
	for _, percent := range percents {
		share := int(math.Round(100 * percent))
		if d.count*(whole-share) < whole {
			values = append(values, Unknown())
			continue
		}
		rank := (d.count*share + whole - 1) / whole
		for below+d.bins[order[0]].count < rank {
			below, order = below+d.bins[order[0]].count, order[1:]
		}
		values = append(values, d.bins[order[0]].mean())
	}
	return values
}

func (d *distribution) countOver(limit Figure) (count int) {
	for _, b := range d.bins {
		if b.mean() > limit {
			count += b.count
		}
	}
	return count
}

// low is the frame rate of the slowest one in every so many frames.
func (d *distribution) low(oneIn int) Figure {
	var slowest bin
	for _, bits := range slices.Backward(d.order()) {
		b := d.bins[bits]
		count := min(b.count, d.count/oneIn-slowest.count)
		slowest = slowest.plus(bin{count, float64(count) * float64(b.mean())})
	}
	return 1000 / slowest.mean()
}

func (d *distribution) times() Times {
	at := d.percentiles(50, 95, 99)
	return Times{at[0], at[1], at[2], d.longest()}
}
