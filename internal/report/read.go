package report

import (
	"encoding/json"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/evenstep/evenstep/internal/figures"
	"github.com/evenstep/evenstep/loop"
)

// maxSize, in bytes, is room for several hundred monitors.
const maxSize = 16 << 20

// Read reads a report.json of any format so far. Figures that its format lacks are unknown.
func Read(file io.Reader) (*Report, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxSize {
		return nil, fmt.Errorf("a report is at most %d MB", maxSize>>20)
	}
	var r Report
	err = json.Unmarshal(text, &r)
	switch {
	case r.Format > format || err == nil && r.Format < 1:
		return nil, fmt.Errorf("the report has format %d, and this release reads 1 to %d", r.Format, format)
	case err != nil:
		return nil, fmt.Errorf("the report is damaged: %w", err)
	}
	for _, m := range r.monitors() {
		if len(m.Runs) == 0 {
			return nil, fmt.Errorf("the report is damaged: %s has no runs", m.Title())
		}
	}
	if r.Format < 2 {
		r.upgradeTo2()
	}
	if r.Format < 3 {
		r.upgradeTo3()
	}
	return &r, nil
}

// upgradeTo3 marks what earlier formats did not measure.
func (r *Report) upgradeTo3() {
	for _, m := range r.monitors() {
		m.DeadlineMs, m.UncappedFPS = figures.Unknown(), figures.Unknown()
	}
}

// upgradeTo2 fills in what format 1 implies. Format stays as it was read.
func (r *Report) upgradeTo2() {
	unknown := figures.Unknown()
	r.Repeat, r.BlurSpeed, r.HashScene = 1, blurSpeed, "sweep"
	for _, m := range r.monitors() {
		m.ShowTimes, m.OtherLoad, m.BlurPx = loop.Estimated.String(), unknown, m.blur()
		for i := range m.Runs {
			run := &m.Runs[i]
			run.Logs, run.Dropped, run.ShownFPS, run.ShownLow1 = []string{run.Log}, unknown, unknown, unknown
			run.ShownTime = figures.Times{P50: unknown, P95: unknown, P99: unknown, Max: unknown}
			m.Missed += run.Missed
		}
	}
	r.rank()
}
