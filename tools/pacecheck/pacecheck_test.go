package main

import (
	"slices"
	"testing"
)

// A sample is too small for the figures of the whole, so these limits are those of a clear miss.
var limits = map[string]struct{ harmed, score, latency, error float64 }{
	withFeedback:          {0.02, 0.90, 0.93, 0.35},
	withoutFeedback:       {0.02, 0.98, 1.02, 0.85},
	string(feedbackStops): {0.05, 0.98, 1.02, 0.85},
	string(discards):      {0.05, 0.90, 0.93, 0.35},
}

func TestSampleDoesNoHarm(t *testing.T) {
	count, faulty := uint64(500), uint64(60)
	if testing.Short() {
		count, faulty = 50, 6
	}
	runs, err := compareAll(scenarios(1, count, faulty))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range runs {
		grave := slices.ContainsFunc(c.harms, func(harm string) bool { return harm == stalls || harm == losesTime || harm == tears })
		if grave || c.after.Fault == failedVSync && len(c.harms) > 0 {
			t.Error(c)
		}
	}
	if testing.Short() {
		return // So few runs say nothing about the means.
	}
	tallies := tallyByClass(runs)
	for class, most := range limits {
		got := tallies[class]
		if float64(got.Harmed) > most.harmed*float64(got.Runs) || got.ScoreRatio > most.score || got.LatencyRatio > most.latency || got.ErrorRatio > most.error {
			t.Errorf("%s: %+v", class, *got)
		}
	}
}

func TestEachHarmIsFound(t *testing.T) {
	s := settings{monitor: monitor{Hz: 100}, Cap: 50}
	textbook := result{FrameTime: 20, Latency: 20, Gap: 20}
	for want, spoil := range map[string]func(*result){
		stalls:         func(r *result) { r.Gap = 71 },
		losesTime:      func(r *result) { r.Drift = 201 },
		tears:          func(r *result) { r.Torn = true },
		"less smooth":  func(r *result) { r.Error = 1.1 },
		"new hitches":  func(r *result) { r.ErrorP99 = 2.1 },
		"more latency": func(r *result) { r.Latency = 41 },
		"over the cap": func(r *result) { r.FrameTime = 19.5 },
	} {
		ours := textbook
		spoil(&ours)
		if !slices.Equal(harms(s, ours, textbook), []string{want}) {
			t.Errorf("%s: found %q", want, harms(s, ours, textbook))
		}
	}
}

// BenchmarkAgainstTheTextbookLoop gives the figures of docs/performance.md. Nothing was tuned on its seeds.
func BenchmarkAgainstTheTextbookLoop(b *testing.B) {
	for b.Loop() {
		runs, err := compareAll(scenarios(1_000_001, 3000, 500))
		if err != nil {
			b.Fatal(err)
		}
		for class, t := range tallyByClass(runs) {
			b.ReportMetric(100*float64(t.Harmed)/float64(t.Runs), class+"-%harmed")
			b.ReportMetric(float64(t.Harms[stalls]+t.Harms[losesTime]+t.Harms[tears]), class+"-stalled")
			b.ReportMetric(t.ScoreRatio, class+"-score")
			b.ReportMetric(t.LatencyRatio, class+"-latency")
			b.ReportMetric(t.ErrorRatio, class+"-error")
		}
	}
}
