package figures

// Better says which way a figure should go.
type Better int

// The ways. A figure with neither is shown, and never judged.
const (
	Lower   Better = -1
	Neither Better = 0
	Higher  Better = 1
)

// Measure is how a figure is named, shown and judged. The tables, the spreads and compare all go by it.
type Measure struct {
	Key, Name string // Key is its path in the JSON
	Decimals  int
	Better    Better
	// Least is the smallest difference that anyone would notice.
	Least Figure
	// Noisy marks a figure that cannot be judged without its spread, as one that rests on the few slowest frames.
	Noisy bool
}

// Reading is a measure, and where to read it.
type Reading[T any] struct {
	Measure
	Of func(*T) Figure
}

func rate(key, name string, fickle bool) Measure { return Measure{key, name, 1, Higher, 0.5, fickle} }

func length(key, name string, fickle bool) Measure {
	return Measure{key, name + " (ms)", 2, Lower, 0.25, fickle}
}

// Readings lists the figures of a [Summary]. One frame decides a maximum, so none is judged.
var Readings = []Reading[Summary]{
	{Measure{"animation_error_ms.mean", "Animation error, mean (ms)", 3, Lower, 0.1, false}, func(s *Summary) Figure { return s.Error.Mean }},
	{Measure{"animation_error_ms.p99", "Animation error, p99 (ms)", 3, Lower, 0.5, true}, func(s *Summary) Figure { return s.Error.P99 }},
	{Measure{"frames", "Frames", 0, Neither, 0, false}, func(s *Summary) Figure { return Figure(s.Frames) }},
	{Measure{"dropped", "Never shown", 0, Neither, 0, false}, func(s *Summary) Figure { return s.Dropped }},
	{Measure{"dropped_percent", "Never shown (%)", 1, Neither, 0, false}, func(s *Summary) Figure { return 100 * s.Dropped / Figure(s.Frames) }},
	{rate("fps", "Average FPS", false), func(s *Summary) Figure { return s.FPS }},
	{rate("low_1_percent_fps", "1% low FPS", true), func(s *Summary) Figure { return s.Low1 }},
	{rate("low_0_1_percent_fps", "0.1% low FPS", true), func(s *Summary) Figure { return s.Low01 }},
	{length("frame_time_ms.p50", "Frame time, p50", false), func(s *Summary) Figure { return s.FrameTime.P50 }},
	{length("frame_time_ms.p95", "Frame time, p95", true), func(s *Summary) Figure { return s.FrameTime.P95 }},
	{length("frame_time_ms.p99", "Frame time, p99", true), func(s *Summary) Figure { return s.FrameTime.P99 }},
	{Measure{"frame_time_ms.max", "Frame time, max (ms)", 2, Neither, 0, true}, func(s *Summary) Figure { return s.FrameTime.Max }},
	{rate("shown_fps", "Shown FPS", false), func(s *Summary) Figure { return s.ShownFPS }},
	{rate("shown_low_1_percent_fps", "1% low shown FPS", true), func(s *Summary) Figure { return s.ShownLow1 }},
	{length("shown_time_ms.p50", "Time on screen, p50", false), func(s *Summary) Figure { return s.ShownTime.P50 }},
	{length("shown_time_ms.p95", "Time on screen, p95", true), func(s *Summary) Figure { return s.ShownTime.P95 }},
	{length("shown_time_ms.p99", "Time on screen, p99", true), func(s *Summary) Figure { return s.ShownTime.P99 }},
	{Measure{"shown_time_ms.max", "Time on screen, max (ms)", 2, Neither, 0, true}, func(s *Summary) Figure { return s.ShownTime.Max }},
}

// SpreadsOf returns how each reading varies between some repeats or parts.
func SpreadsOf[T any](readings []Reading[T], samples []T) Spreads {
	spreads := Spreads{}
	for _, reading := range readings {
		var values []Figure
		for i := range samples {
			values = append(values, reading.Of(&samples[i]))
		}
		spreads.Add(reading.Key, values)
	}
	return spreads
}
