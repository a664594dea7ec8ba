package main

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
)

// figure is a number to pick from what a side prints.
type figure struct {
	unit string
	read func(out []byte) (float64, error)

	compared bool // with the first side's, as a side's first figure always is

	target string // if it has one
	meets  func(float64) bool
}

func match(pattern string) func([]byte) (float64, error) {
	return func(out []byte) (float64, error) {
		found := regexp.MustCompile(pattern).FindSubmatch(out)
		if found == nil {
			return 0, errors.New("it was not printed")
		}
		return strconv.ParseFloat(string(found[1]), 64)
	}
}

// field is a number in JSON.
func field(name, unit string) figure {
	return figure{unit: unit, read: match(`"` + name + `":([0-9.e-]+)`)}
}

func (f figure) scaled(factor float64) figure {
	read := f.read
	f.read = func(out []byte) (float64, error) {
		value, err := read(out)
		return value * factor, err
	}
	return f
}

func (f figure) atMost(limit float64) figure {
	f.target, f.meets = fmt.Sprint("at most ", limit), func(v float64) bool { return v <= limit }
	return f
}

func (f figure) atLeast(limit float64) figure {
	f.target, f.meets = fmt.Sprint("at least ", limit), func(v float64) bool { return v >= limit }
	return f
}

// verdict says whether a value meets the target, if there is one.
func (f figure) verdict(value float64) string {
	switch {
	case f.meets == nil:
		return ""
	case f.meets(value):
		return ", " + f.target + ": met"
	default:
		return ", " + f.target + ": MISSED"
	}
}

// ratio words a side's value over the first side's. For a rate, where more is better, it is turned over.
func (f figure) ratio(r float64) string {
	if f.unit == rate.unit {
		return fmt.Sprintf("the first is %.2fx this", 1/r)
	}
	return fmt.Sprintf("%.3gx the first", r)
}
