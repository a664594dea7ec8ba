package main

import "math"

// tally sums up some runs. Ratios are Evenstep's to the textbook loop's.
type tally struct {
	Runs         int            `json:"runs"`
	Harmed       int            `json:"harmed"`
	Harms        map[string]int `json:"harms"`
	WorstScore   float64        `json:"worst_score_ratio"`
	ScoreRatio   float64        `json:"score_ratio"`   // geometric mean
	LatencyRatio float64        `json:"latency_ratio"` // geometric mean
	ErrorRatio   float64        `json:"error_ratio"`   // of the sums, each error as a share of a frame

	logScore, logLatency, ourError, textbookError float64
}

func (t *tally) add(c comparison) {
	ours, textbook := c.ours, c.textbook
	t.Runs++
	t.Harmed += min(len(c.harms), 1)
	for _, harm := range c.harms {
		t.Harms[harm]++
	}
	t.logScore += math.Log(ours.score() / textbook.score())
	t.logLatency += math.Log(ours.Latency / textbook.Latency)
	t.ourError += ours.Error / textbook.FrameTime
	t.textbookError += textbook.Error / textbook.FrameTime

	t.WorstScore = max(t.WorstScore, rounded(ours.score()/textbook.score()))
	t.ScoreRatio = rounded(math.Exp(t.logScore / float64(t.Runs)))
	t.LatencyRatio = rounded(math.Exp(t.logLatency / float64(t.Runs)))
	t.ErrorRatio = rounded(t.ourError / t.textbookError)
}

func rounded(v float64) float64 { return math.Round(v*1000) / 1000 }

// tallyByClass sums up the runs with feedback, those without, and those of each fault.
func tallyByClass(runs []comparison) map[string]*tally {
	tallies := map[string]*tally{}
	for _, c := range runs {
		class := c.class()
		if tallies[class] == nil {
			tallies[class] = &tally{Harms: map[string]int{}}
		}
		tallies[class].add(c)
	}
	return tallies
}
