//go:build !linux && !windows

package timestamp

import "time"

type none struct{}

// Open returns a source that has no timestamps.
func Open() Source { return none{} }

func (none) Age(Event) (time.Duration, bool) { return 0, false }
func (none) Polled()                         {}
func (none) Close()                          {}
