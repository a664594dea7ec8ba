package loop

import "time"

// holdMargin is how far short of its next step a waiting game stands. With none, the rounding of frame
// times to nanoseconds would give frames of 0 and 2 steps after a wait, where each had 1 before.
const holdMargin = 10 * time.Nanosecond

// accumulator is the accumulator of a fixed timestep: each frame adds its delta time, and takes out
// whole steps. The remainder, as a fraction of a step, is the interpolation factor alpha.
type accumulator struct {
	rate      rate
	remainder uint64 // the time towards the next step, in units of 1/cycle of a step
	ticks     int64  // steps run so far

	// The tick and the game time at which the rate last changed.
	sinceTick int64
	sinceTime time.Duration
}

// due adds delta and returns how many steps it completes.
func (a *accumulator) due(delta time.Duration) (steps int64) {
	steps, a.remainder = a.rate.count(delta, a.remainder)
	return steps
}

// hold gives up steps that were due, and stops just short of the first of them. The instant that is drawn
// must not go back, so that is no earlier than the remainder that was last drawn. It returns the time given up.
func (a *accumulator) hold(steps int64, drawn uint64) time.Duration {
	held := max(drawn, cycle-uint64(holdMargin)*uint64(a.rate))
	lost := a.rate.span(steps-1, a.remainder+cycle-held)
	a.remainder = held
	return lost
}

func (a *accumulator) alpha() float64 { return float64(a.remainder) / cycle }

// time is the game time after the last step.
func (a *accumulator) time() time.Duration { return a.sinceTime + a.rate.time(a.ticks-a.sinceTick) }

// setRate keeps alpha, so that the picture does not jump.
func (a *accumulator) setRate(r rate) {
	a.sinceTime, a.sinceTick, a.rate = a.time(), a.ticks, r
}
