package refresh

import (
	"math"
	"math/bits"
	"time"
)

// The grid works in float64 nanoseconds, all relative to the latest refresh.
const (
	// gridMemory is how many readings the fit averages over: enough to bury a
	// millisecond of jitter, few enough to follow a crystal that warms up.
	gridMemory = 600
	// gridYouth is how many readings the fit needs before it can call one a stray.
	gridYouth = 8
	// gridProof is how many readings must fit before the grid is believed.
	gridProof = 20
	// maxJitter is the farthest from its refresh that a reading is still taken for noise.
	maxJitter = 2.5e6
	// clockGrain is misfit that proves nothing: a whole-millisecond clock has 0.29 ms.
	clockGrain = 0.4e6
	// newPeriodAfter is how long one multiple must last to be a period, not a run of misses.
	newPeriodAfter = 500 * time.Millisecond
)

// grid fits the period and phase of the refresh to clock readings, by recursive
// least squares, and notices when no fixed period explains them.
type grid struct {
	period float64 // 0 when there is no fit
	late   float64 // of the latest reading, after its refresh
	count  int     // readings in the fit
	strays uint16  // a bit for each recent reading that was far from any refresh

	// Jitter scatters readings around the grid, which makes intervals differ from one
	// to the next by more than readings miss the grid. A changing rate does the opposite.
	misfit, roughness float64 // running mean squares
	lastExcess        float64

	multiple, repeats int64 // the latest run of intervals of the same number of periods
}

func (g *grid) locked() bool { return g.count >= gridProof }

// restart begins a new fit from a guess.
func (g *grid) restart(period time.Duration) { *g = grid{period: float64(period), count: 2} }

// observe takes in an interval and returns the time that its whole refreshes span.
// It returns false when the fit has failed and needs a restart.
func (g *grid) observe(interval time.Duration) (whole float64, ok bool) {
	if g.period == 0 {
		return 0, false
	}
	gate := min(g.period/3, maxJitter)
	if g.count < gridYouth {
		gate = g.period / 2
	}
	// A reading can be very late but never very early, so this rounds down.
	refreshes := max(0, math.Floor((g.late+float64(interval)+gate)/g.period))
	whole = refreshes * g.period
	excess := float64(interval) - whole
	g.late += excess

	g.strays <<= 1
	// Some short period has a multiple near any interval, so a miss is no proof of a new grid.
	if refreshes == 0 || g.late > gate || refreshes > 1 && !g.locked() {
		g.strays |= 1
		g.repeats = 0
		if !g.locked() {
			return whole, bits.OnesCount16(g.strays) <= 1
		}
		return whole, g.strays&7 != 7 && bits.OnesCount16(g.strays) <= 4
	}
	g.fit(refreshes, excess)
	g.adoptMultiple(int64(refreshes))
	return whole, g.misfit <= min(g.roughness, gate*gate/4)+clockGrain*clockGrain
}

func (g *grid) fit(refreshes, excess float64) {
	g.count = min(g.count+1, gridMemory)
	n := float64(g.count)
	g.period += g.late / refreshes * 6 / (n * (n + 1))
	g.late -= g.late * (4*n - 2) / (n * (n + 1))

	weight := 1 / min(n-2, 16)
	change := excess - g.lastExcess
	g.misfit += (g.late*g.late - g.misfit) * weight
	g.roughness += (change*change - g.roughness) * weight
	g.lastExcess = excess
}

func (g *grid) adoptMultiple(refreshes int64) {
	if refreshes != g.multiple {
		g.multiple, g.repeats = refreshes, 0
	}
	g.repeats++
	// One or two long freezes are not a rate.
	if refreshes > 1 && g.repeats >= 4 && time.Duration(float64(g.repeats*refreshes)*g.period) >= newPeriodAfter {
		g.period *= float64(refreshes)
		g.count = min(g.count, gridProof)
	}
}
