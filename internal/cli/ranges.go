package cli

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/loop"
)

// parseRange reads "A" or "A..B", and reports whether low <= A <= B <= high.
func parseRange[T cmp.Ordered](text string, parse func(string) (T, error), low, high T) (from, to T, ok bool) {
	first, second, isRange := strings.Cut(text, "..")
	if !isRange {
		second = first
	}
	from, fromErr := parse(first)
	to, toErr := parse(second)
	return from, to, fromErr == nil && toErr == nil && low <= from && from <= to && to <= high
}

func parseLag(text string) (play.Lag, error) {
	least, most, ok := parseRange(text, time.ParseDuration, 0, maxLag)
	if !ok {
		return play.Lag{}, usagef("--lag %s: give a time from 0s to %v, or the least and the most, as in 20ms or 12ms..22ms", text, maxLag)
	}
	return play.Lag{Least: least, Most: most}, nil
}

func parseCap(text string) (play.Cap, error) {
	number := func(text string) (float64, error) { return strconv.ParseFloat(text, 64) }
	lowest, highest, ok := parseRange(text, number, loop.MinRate, loop.MaxRate)
	if !ok {
		return play.Cap{}, usagef("--fps %s: give a rate from %d to %d, or the lowest and the highest, as in 100 or 48..144", text, loop.MinRate, loop.MaxRate)
	}
	return play.Cap{Lowest: lowest, Highest: highest}, nil
}
