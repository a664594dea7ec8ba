package play

import (
	"math"
	"math/rand/v2"
	"time"
)

// sweepTime is how long a cap takes to go from its highest to its lowest, and as long back.
const sweepTime = 10 * time.Second

// Freeze is a stall at a time on the display's clock.
type Freeze struct{ Length, At time.Duration }

// Lag is a stall in every frame, of a random length between two.
type Lag struct{ Least, Most time.Duration }

func (l Lag) pick(random *rand.PCG) time.Duration {
	return l.Least + time.Duration(random.Uint64()%uint64(l.Most-l.Least+1))
}

// Cap is a cap on frames a second that sweeps between two rates. The zero value is none.
type Cap struct{ Lowest, Highest float64 }

// At returns the cap at a time. It starts at its highest.
func (c Cap) At(now time.Duration) float64 {
	fallen := math.Abs(math.Remainder(now.Seconds()/sweepTime.Seconds(), 2))
	return max(c.Highest-(c.Highest-c.Lowest)*fallen, c.Lowest)
}
