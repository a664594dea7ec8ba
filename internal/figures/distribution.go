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
func (d *distribution) percentile(percent int) Figure {
	rank := (d.count*percent + 99) / 100
	for _, bits := range d.order() {
		if rank -= d.bins[bits].count; rank <= 0 && d.count*(100-percent) >= 100 {
			return d.bins[bits].mean()
		}
	}
	return Unknown()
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
