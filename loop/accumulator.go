package loop

import "time"

// accumulator turns game time into whole steps and a remainder.
type accumulator struct {
	rate  rate
	part  uint64 // of the next step, in units of 1/cycle
	ticks int64

	// Where the rate last changed.
	sinceTick int64
	sinceTime time.Duration
}

// due adds delta and returns how many steps it completes.
func (a *accumulator) due(delta time.Duration) (steps int64) {
	steps, a.part = a.rate.count(delta, a.part)
	return steps
}

func (a *accumulator) alpha() float64 { return float64(a.part) / cycle }

// time is the game time after the last step.
func (a *accumulator) time() time.Duration { return a.sinceTime + a.rate.time(a.ticks-a.sinceTick) }

// setRate keeps alpha, so that the picture does not jump.
func (a *accumulator) setRate(r rate) {
	a.sinceTime, a.sinceTick, a.rate = a.time(), a.ticks, r
}
