// Package property runs property tests with rapid, which shrinks a failure to its least example.
package property

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check tries the same 300 examples in every run, unless -rapid.seed or -rapid.checks asks for others.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	settings := map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"}
	flag.Visit(func(given *flag.Flag) { delete(settings, given.Name) })
	for name, value := range settings {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
