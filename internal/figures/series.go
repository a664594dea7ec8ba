package figures

import "math"

// maxPoints keeps a long run's page small.
const maxPoints = 600

// Point is a value at a time, in seconds.
type Point struct{ At, Value float64 }

// Series is the sizes of a value over time, for a chart. In a long one each point is the worst
// of several frames, so that no hitch is lost. The zero value is empty.
type Series struct {
	Points []Point

	doublings int // of the frames in a point
	filled    int // frames in the last point
}

// Add leaves out a NaN.
func (s *Series) Add(at, value float64) {
	if math.IsNaN(value) {
		return
	}
	point := Point{at, math.Abs(value)}
	if last := len(s.Points) - 1; last >= 0 && s.filled < 1<<s.doublings {
		s.Points[last], s.filled = worse(s.Points[last], point), s.filled+1
		return
	}
	if len(s.Points) == maxPoints {
		for i := range maxPoints / 2 {
			s.Points[i] = worse(s.Points[2*i], s.Points[2*i+1])
		}
		s.Points, s.doublings = s.Points[:maxPoints/2], s.doublings+1
	}
	s.Points, s.filled = append(s.Points, point), 1
}

func worse(a, b Point) Point {
	if b.Value > a.Value {
		return b
	}
	return a
}
