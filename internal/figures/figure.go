// Package figures works out what bench, analyze and compare say of a run of frames.
// It takes them one at a time, in bounded memory. docs/benchmark.md defines each figure.
package figures

import (
	"encoding/json"
	"math"
	"strconv"
)

// Figure is a number that there may have been too few frames for. It is then NaN,
// which is written as null or "n/a".
type Figure float64

// Unknown is a figure that could not be worked out.
func Unknown() Figure { return Figure(math.NaN()) }

// Known reports whether the figure is a number.
func (f Figure) Known() bool { return !math.IsNaN(float64(f)) && !math.IsInf(float64(f), 0) }

// Text formats the figure.
func (f Figure) Text(decimals int) string {
	if !f.Known() {
		return "n/a"
	}
	return strconv.FormatFloat(float64(f), 'f', decimals, 64)
}

// WithUnit formats the figure and its unit. An unknown figure has no unit.
func (f Figure) WithUnit(decimals int, unit string) string {
	if !f.Known() {
		return f.Text(decimals)
	}
	return f.Text(decimals) + " " + unit
}

// MarshalJSON implements json.Marshaler.
func (f Figure) MarshalJSON() ([]byte, error) {
	if !f.Known() {
		return []byte("null"), nil
	}
	return json.Marshal(math.Round(1e6*float64(f)) / 1e6)
}

// UnmarshalJSON implements json.Unmarshaler.
func (f *Figure) UnmarshalJSON(text []byte) error {
	*f = Unknown()
	return json.Unmarshal(text, (*float64)(f))
}

// Spread is how a figure varies between the repeats of a run, or between its parts.
type Spread struct {
	N   int    `json:"n"`
	Min Figure `json:"min"`
	Max Figure `json:"max"`
	SD  Figure `json:"sd"`
}

// Spreads holds the spread of each figure that has one, by its key.
type Spreads map[string]Spread

// Add stores the spread of some values, if there are two and all are known.
func (s Spreads) Add(key string, values []Figure) {
	if spread, ok := SpreadOf(values); ok {
		s[key] = spread
	}
}

// SpreadOf returns the spread of some values, or false unless there are two and all are known.
func SpreadOf(values []Figure) (Spread, bool) {
	if len(values) < 2 {
		return Spread{}, false
	}
	spread := Spread{N: len(values), Min: values[0], Max: values[0]}
	var mean, squares Figure
	for _, v := range values {
		mean, spread.Min, spread.Max = mean+v/Figure(len(values)), min(spread.Min, v), max(spread.Max, v)
	}
	for _, v := range values {
		squares += (v - mean) * (v - mean)
	}
	spread.SD = Figure(math.Sqrt(float64(squares) / float64(len(values)-1)))
	if !spread.SD.Known() {
		return Spread{}, false
	}
	return spread, true
}
