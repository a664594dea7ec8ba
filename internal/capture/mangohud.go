package capture

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

const sampledWarning = "This log holds a sample every %.0f ms, not every frame, so it cannot show lows, hitches or animation error. " +
	"To log every frame, set log_interval=0 in MangoHud's configuration."

const noElapsedWarning = "This log has no elapsed times, so its rows are taken for frames. " +
	"They are samples, and the figures are wrong, unless it was made with log_interval=0."

// startUp, in ms, is how long MangoHud may take to write its first row.
const startUp = 1000

// findUnit tells from some rows whether intervals are in µs, as in MangoHud 0.6.8. A rate times
// its interval is a thousand in ms, and a million in µs. The rows vote, as a rate may be smoothed.
func (l *layout) findUnit(rows [][]string) error {
	if !l.has(fps) {
		if l.name == mangoHud {
			return errors.New("it lacks MangoHud's fps column, which tells the unit of frametime")
		}
		return nil
	}
	const between, microsecond = 30_000, 1e-3
	votes := 0
	for _, row := range rows {
		if product := l.optional(row, fps) * l.optional(row, interval); product > 0 {
			votes += cmp.Compare(product, between)
		}
	}
	if votes > 0 {
		l.unit = microsecond
	}
	return nil
}

// findSampling tells from some rows whether they are samples. In a log of every frame, the clock
// advances by each row's frame time. It may be read late now and then, but it keeps pace.
func (l *layout) findSampling(rows [][]string) {
	const (
		tolerance   = 0.03
		shortestGap = 0.9 // ms; log_interval is in whole ones
	)
	var gaps, times []float64
	differing, last := 0, math.NaN()
	for _, row := range rows {
		v, err := l.values(row)
		if err != nil || isStale(&v) {
			last = math.NaN()
			continue
		}
		if gap := v[elapsed] - last; gap > 0 && v[interval] > 0 {
			gaps, times = append(gaps, gap), append(times, v[interval])
			if math.Abs(gap/v[interval]-1) > tolerance {
				differing++
			}
		}
		last = v[elapsed]
	}
	if 2*differing <= len(gaps) {
		return
	}
	keepsPace := math.Abs(total(gaps)/total(times)-1) <= tolerance
	onTimer := 2*roughness(gaps) < roughness(times)
	slices.Sort(gaps)
	median := gaps[len(gaps)/2]
	if median >= shortestGap && (onTimer || !keepsPace) {
		l.sampleGap = median
	}
}

func total(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum
}

// roughness sums how much each value differs from the one before.
func roughness(values []float64) (sum float64) {
	for i := 1; i < len(values); i++ {
		sum += math.Abs(values[i] - values[i-1])
	}
	return sum
}

// sinceSample returns the time between two samples. The first counts from the start
// of the log, unless the rows before it have been cut out.
func (l *layout) sinceSample(last, now float64) float64 {
	switch {
	case now >= last && now-last < maxTime:
		return now - last
	case now >= 0 && now <= startUp+l.sampleGap && math.IsNaN(last):
		return now
	}
	return l.sampleGap
}

// isStale reports whether a frame is longer than its log has run. With autostart_log,
// MangoHud times the first frame from when the computer started.
func isStale(v *values) bool { return v[interval] > v[elapsed]+startUp }
