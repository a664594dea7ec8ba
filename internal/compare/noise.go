package compare

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/evenstep/evenstep/internal/figures"
)

const (
	// confidence is that of the one-sided test. It is high because a comparison makes a dozen.
	confidence = 0.99
	// leastShare of a figure is never a difference. guessedShare stands in for a noise that was not measured.
	leastShare, guessedShare = 0.02, 0.05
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

// rows leaves out a figure that neither side has.
func rows[T any](readings []figures.Reading[T], a, b *T, spreadA, spreadB figures.Spreads) (list []Row) {
	for _, reading := range readings {
		row := Row{Key: reading.Key, Name: reading.Name, A: reading.Of(a), B: reading.Of(b), decimals: reading.Decimals}
		if row.A.Known() || row.B.Known() {
			row.judge(reading.Measure, spreadA[row.Key], spreadB[row.Key])
			list = append(list, row)
		}
	}
	return list
}

func (r *Row) judge(m figures.Measure, a, b figures.Spread) {
	r.Noise, r.Change = figures.Unknown(), NotJudged
	measured := a.N > 1 && b.N > 1
	if m.Better == figures.Neither || m.Fickle && !measured || !r.A.Known() || !r.B.Known() {
		return
	}
	size := figures.Figure(math.Abs(float64(r.A)))
	if r.Noise, r.NoiseMeasured = max(m.Least, guessedShare*size), measured; measured {
		r.Noise = max(m.Least, leastShare*size, welch(a, b))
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
