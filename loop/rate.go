package loop

import (
	"fmt"
	"math"
	"math/bits"
	"time"
)

// The limits of the tick rate, in steps a second.
const (
	MinRate = 1
	MaxRate = 10_000
)

// defaultHz is the default step rate, and the refresh rate assumed where none is reported.
const defaultHz = 60

// rate is a frequency in microhertz. With times in nanoseconds and products in
// 128 bits, counting cycles is exact however long the game runs.
type rate uint64

// cycle is one cycle in nanoseconds times microhertz.
const cycle = 1e15

func checkRate(hz float64) error {
	if hz >= MinRate && hz <= MaxRate {
		return nil
	}
	return fmt.Errorf("the rate is %v; it must be from %d to %d a second", hz, MinRate, MaxRate)
}

func rateOf(hz float64) rate { return rate(math.Round(hz * 1e6)) }

func (r rate) hz() float64 { return float64(r) / 1e6 }

func (r rate) period() time.Duration { return time.Duration((cycle + r/2) / r) }

// count returns the whole cycles in d plus a part of a cycle, and the part left over.
func (r rate) count(d time.Duration, remainder uint64) (int64, uint64) {
	high, low := bits.Mul64(uint64(d), uint64(r))
	low, carry := bits.Add64(low, remainder, 0)
	whole, rest := bits.Div64(high+carry, low, cycle)
	return int64(whole), rest
}

// time returns the first nanosecond at which n cycles are complete.
func (r rate) time(n int64) time.Duration { return r.span(n, 0) }

// span returns the duration of n cycles plus a part of one, rounded up to a nanosecond.
func (r rate) span(n int64, remainder uint64) time.Duration {
	high, low := bits.Mul64(uint64(n), cycle)
	low, carry := bits.Add64(low, remainder, 0)
	whole, rest := bits.Div64(high+carry, low, uint64(r))
	return time.Duration(whole + min(rest, 1))
}
