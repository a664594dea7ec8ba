package compare

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/internal/report"
)

const (
	// confidence is the confidence level of the one-sided test. It is high because a comparison makes a dozen.
	confidence = 0.995
	// leastShare of a figure is never a difference, nor is leastNoisyShare of one that rests on few frames.
	// guessedShare stands in for a noise that was not measured.
	leastShare, leastNoisyShare, guessedShare = 0.02, 0.1, 0.05
	// Over enoughFrames, a change of the frame rate by mostRateShare always counts. The parts of a
	// capture also differ by what is in the scene, and their spread would hide a loss of any size.
	enoughFrames, mostRateShare = 600, 0.035
)

// Change is what a difference amounts to.
type Change string

// The changes.
const (
	Better    Change = "better"
	Worse     Change = "worse"
	Same      Change = "within noise"
	NotJudged Change = "not judged"
)

// Row is one figure of both sides.
type Row struct {
	Key  string         `json:"key"`
	Name string         `json:"name"`
	A    figures.Figure `json:"a"`
	B    figures.Figure `json:"b"`
	// Noise is the largest difference that means nothing.
	Noise         figures.Figure `json:"noise"`
	NoiseMeasured bool           `json:"noise_measured"`
	Change        Change         `json:"change"`

	decimals int
}

// addRow leaves out a figure that neither side has. long says that both have enoughFrames.
func (s *Section) addRow(m figures.Measure, a, b estimate, long bool) {
	row := Row{Key: m.Key, Name: m.Name, A: a.value, B: b.value, decimals: m.Decimals}
	if row.A.Known() || row.B.Known() {
		row.judge(m, a.spread, b.spread, long)
		s.Rows = append(s.Rows, row)
	}
}

func (r *Row) judge(m figures.Measure, a, b figures.Spread, long bool) {
	r.Noise, r.Change = figures.Unknown(), NotJudged
	measured := a.N > 1 && b.N > 1
	if m.Better == figures.Neither || m.Noisy && !measured || !r.A.Known() || !r.B.Known() {
		return
	}
	size := figures.Figure(math.Abs(float64(r.A)))
	r.NoiseMeasured = measured
	switch {
	case m.Noisy:
		r.Noise = max(m.Least, leastNoisyShare*size, welch(a, b))
	case measured:
		r.Noise = max(m.Least, leastShare*size, welch(a, b))
	default:
		r.Noise = max(m.Least, guessedShare*size)
	}
	if long && (m.Key == "fps" || m.Key == "shown_fps") {
		r.Noise = min(r.Noise, mostRateShare*size)
	}
	switch gain := figures.Figure(m.Better) * (r.B - r.A); {
	case gain > r.Noise:
		r.Change = Better
	case gain < -r.Noise:
		r.Change = Worse
	default:
		r.Change = Same
	}
}

// welch returns the difference between two means that Welch's t-test finds significant.
func welch(a, b figures.Spread) figures.Figure {
	varianceA, varianceB := float64(a.SD*a.SD)/float64(a.N), float64(b.SD*b.SD)/float64(b.N)
	variance := varianceA + varianceB
	freedom := variance * variance / (varianceA*varianceA/float64(a.N-1) + varianceB*varianceB/float64(b.N-1))
	if !figures.Figure(freedom).Known() || freedom <= 0 {
		return 0
	}
	return figures.Figure(distuv.StudentsT{Sigma: math.Sqrt(variance), Nu: freedom}.Quantile(confidence))
}

// missNoise returns by how many percentage points two counts of missed vblanks can differ by chance, as Poisson counts do.
func missNoise(a, b *report.Monitor) figures.Figure {
	var missed, refreshes float64
	for _, run := range slices.Concat(a.Runs, b.Runs) {
		missed, refreshes = missed+float64(run.Missed), refreshes+float64(run.Missed+run.Frames)
	}
	return figures.Figure(100 * distuv.UnitNormal.Quantile(confidence) * math.Sqrt(missed) / max(refreshes/2, 1))
}
