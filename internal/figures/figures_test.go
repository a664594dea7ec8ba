package figures

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evenstep/evenstep/internal/capture"
)

func TestPercentilesAndLowsMatchSortingHoweverLongTheRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for frames, tolerance := range map[int]float64{1000: 1e-12, 15_000: 1e-12, 400_000: 4e-3} {
		var tally Tally
		var times []float64
		for range frames {
			f := capture.Unknown()
			f.Interval = 4 + 10*random.ExpFloat64()
			tally.Add(&f)
			times = append(times, f.Interval)
		}
		slices.Sort(times)
		slowest := 0.0
		for _, time := range times[frames-frames/100:] {
			slowest += time
		}
		s := tally.Summary()
		for i, pair := range [][2]float64{
			{float64(s.FrameTime.P50), times[frames/2-1]}, {float64(s.FrameTime.P99), times[frames*99/100-1]},
			{float64(s.FrameTime.Max), times[frames-1]}, {float64(s.Low1), 1000 * float64(frames/100) / slowest},
		} {
			if !(math.Abs(pair[0]/pair[1]-1) <= tolerance) {
				t.Errorf("%d frames, figure %d: got %v, want %v", frames, i, pair[0], pair[1])
			}
		}
		total := 0
		for _, part := range tally.Parts() {
			total += part.Frames
		}
		parts := len(tally.Parts())
		if parts < maxParts/2 || parts > maxParts || total != frames {
			t.Errorf("%d parts hold %d of %d frames", parts, total, frames)
		}
	}
}

func TestLongSeriesKeepsItsOneHitch(t *testing.T) {
	var s Series
	for i := range 1_000_000 {
		if i == 654_321 {
			s.Add(float64(i), -99)
		}
		s.Add(float64(i), 1)
	}
	if len(s.Points) > maxPoints || !slices.Contains(s.Points, Point{654_321, 99}) {
		t.Errorf("the hitch is not among %d points", len(s.Points))
	}
}
