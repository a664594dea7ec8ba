package compare

import (
	"fmt"

	"github.com/evenstep/evenstep/internal/analysis"
	"github.com/evenstep/evenstep/internal/figures"
)

// A freeze is rare, so no spread can tell whether it is noise. Freezes are counted instead.

var (
	moreFreezes  = fmt.Sprintf("Frames of over %d ms", figures.LeastFreeze)
	longerFreeze = "The longest freeze"
)

// freezes is the mean number of freezes in an input's captures, and their mean longest frame.
type freezes struct {
	count, longest figures.Figure // the count is unknown for samples
	longHitches    [len(analysis.LongLimits)]figures.Figure
}

func freezesOf(in *Input) freezes {
	f := freezes{
		count:   in.mean(func(a *analysis.Analysis) figures.Figure { return a.Freezes }).value,
		longest: in.mean((*analysis.Analysis).Longest).value,
	}
	for i := range f.longHitches {
		f.longHitches[i] = in.mean(func(a *analysis.Analysis) figures.Figure { return a.LongHitches[i] }).value
	}
	return f
}

// worseThan returns the way in which f is worse, or "". An added freeze raises the count over all three
// limits. Noise can take a hitch that both sides have across one of them, either way, so two decide.
func (f freezes) worseThan(other freezes) string {
	const rounding, muchLonger = 1e-9, 1.3
	raised := 0
	for i, count := range f.longHitches {
		if count > other.longHitches[i]+rounding {
			raised++
		}
	}
	switch {
	case f.count > 0 && other.count.Known() && raised >= 2:
		return moreFreezes
	case f.count > 0 && f.longest > muchLonger*other.longest:
		return longerFreeze
	}
	return ""
}

func (c *Comparison) addFreezes(s *Section, a, b freezes) {
	worse, better := b.worseThan(a), a.worseThan(b)
	if worse != "" {
		c.Worse = append(c.Worse, worse)
	}
	if better != "" {
		c.Better = append(c.Better, better)
	}
	if a.count > 0 || b.count > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("%s: %.3g in %s, and %.3g in %s. The longest frames took %s and %s ms.",
			moreFreezes, a.count, c.A, b.count, c.B, a.longest.Text(0), b.longest.Text(0)))
	}
}
