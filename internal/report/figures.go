package report

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/evenstep/evenstep/internal/framelog"
)

// Figure is a number that there may have been too few frames for. It is then NaN,
// which is written as null or "n/a".
type Figure float64

var unknown = Figure(math.NaN())

func (f Figure) known() bool { return !math.IsNaN(float64(f)) && !math.IsInf(float64(f), 0) }

// Text formats the figure.
func (f Figure) Text(decimals int) string {
	if !f.known() {
		return "n/a"
	}
	return strconv.FormatFloat(float64(f), 'f', decimals, 64)
}

// MarshalJSON implements json.Marshaler.
func (f Figure) MarshalJSON() ([]byte, error) {
	if !f.known() {
		return []byte("null"), nil
	}
	return json.Marshal(math.Round(1e6*float64(f)) / 1e6)
}

func mean(values []float64) Figure {
	total := 0.0
	for _, v := range values {
		total += v
	}
	return Figure(total / float64(len(values)))
}

// percentile is by nearest rank, and needs at least one value to lie above it.
func percentile(sorted []float64, percent int) Figure {
	if len(sorted)*(100-percent) < 100 {
		return unknown
	}
	return Figure(sorted[(len(sorted)*percent+99)/100-1])
}

// low is the frame rate of the slowest one in every so many frames.
func low(sorted []float64, oneIn int) Figure {
	return 1000 / mean(sorted[len(sorted)-len(sorted)/oneIn:])
}

func (s Samples) frameTimes() []float64 {
	times := make([]float64, len(s.Rows))
	for i, row := range s.Rows {
		times[i] = framelog.Milliseconds(row.Interval)
	}
	return times
}

// errors returns the animation error of each frame but the first and the last: what
// it advanced, against the interval that ended when its own swap returned.
func (s Samples) errors() (ms []float64) {
	for i := 1; i+1 < len(s.Rows); i++ {
		advance := s.Rows[i].Animation - s.Rows[i-1].Animation
		ms = append(ms, framelog.Milliseconds((advance - s.Rows[i+1].Interval).Abs()))
	}
	return ms
}

// period is the mean of the frame times near the median, which leaves out missed refreshes.
func period(runs []Run) float64 {
	var times []float64
	for _, run := range runs {
		times = append(times, run.Samples.frameTimes()...)
	}
	slices.Sort(times)
	median := times[len(times)/2]
	return float64(mean(slices.DeleteFunc(times, func(t float64) bool { return math.Abs(t-median) > median/4 })))
}

func (r *Run) compute(periodMs float64, simulated bool) {
	s := r.Samples
	times, errs := slices.Sorted(slices.Values(s.frameTimes())), slices.Sorted(slices.Values(s.errors()))
	r.Interpolation, r.Frames, r.FPS = s.Interpolation, len(times), 1000/mean(times)
	r.FrameTime = FrameTime{percentile(times, 50), percentile(times, 95), percentile(times, 99), Figure(slices.Max(times))}
	r.Low1, r.Low01 = low(times, 100), low(times, 1000)
	r.Error = Spread{mean(errs), percentile(errs, 99)}
	pixels := Figure(s.PixelsPerSecond / 1000)
	r.ErrorPixels = Spread{r.Error.Mean * pixels, r.Error.P99 * pixels}

	r.Steps = map[int]int{}
	for _, row := range s.Rows {
		r.Steps[row.Steps]++
		r.Missed += max(0, int(math.Round(framelog.Milliseconds(row.Interval)/periodMs))-1)
	}
	each := func(total time.Duration, count int) Figure {
		if simulated {
			return unknown // Nothing costs time there.
		}
		return Figure(framelog.Milliseconds(total) / float64(count))
	}
	r.UpdateMs, r.DrawMs, r.GPUMs = each(s.Update, r.Frames), each(s.Draw, r.Frames), each(s.GPU, s.GPUFrames)
	r.GCPauses, r.GCMs = s.GCPauses, Figure(framelog.Milliseconds(s.GCTime))
}
