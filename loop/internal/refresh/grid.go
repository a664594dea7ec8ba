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
	// misfitMemory is how many readings the misfit and the roughness average over.
	misfitMemory = 16

	// A believed grid is given up after this many strays among its last 16 readings, or this many in a row.
	maxStrays, strayRun = 5, 3

	// One multiple of the period becomes the new period once it has lasted this long
	// and this many readings. One or two long freezes are not a rate.
	newPeriodAfter, newPeriodReadings = 500 * time.Millisecond, 4
)

// Reading is one look at the clock, after a swap or a timer.
type Reading struct {
	Interval time.Duration // since the last
	Reported time.Duration // the period that the monitor reports, or 0
	// Overran says that the frame took up all but the last period or so of the interval, and
	// that its swap then waited. A long interval is then the game's doing, not the monitor's.
	Overran bool
}

// Near reports whether a measured period is the reported one. Monitors report whole
// numbers of hertz, and virtual ones round further, so they may differ by 4%.
func Near(measured, reported time.Duration) bool { return (measured - reported).Abs() < reported/25 }

// Explains reports whether an interval is a whole number of reported periods.
func Explains(reported, interval time.Duration) bool {
	return reported > 0 && Near(interval/Multiple(interval, reported), reported)
}

// Multiple returns the whole number of periods that is nearest to an interval, and at least 1.
func Multiple(interval, period time.Duration) time.Duration {
	return max((interval+period/2)/period, 1)
}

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

// observe takes in a reading and returns the time that its whole refreshes span.
// It returns false when the fit has failed and needs a restart.
func (g *grid) observe(r Reading) (whole float64, ok bool) {
	// A game that always takes two refreshes would otherwise keep a grid of half the monitor's rate.
	if period := time.Duration(g.period); period == 0 || r.Overran && Explains(r.Reported, period) && !Near(period, r.Reported) {
		return 0, false
	}
	gate := min(g.period/3, maxJitter)
	if g.count < gridYouth {
		gate = g.period / 2
	}
	// A reading can be very late but never very early, so this rounds down.
	refreshes := max(0, math.Floor((g.late+float64(r.Interval)+gate)/g.period))
	whole = refreshes * g.period
	excess := float64(r.Interval) - whole
	g.late += excess

	// Any interval is close to a multiple of a short enough period. So an interval of several
	// periods counts for a new grid only if that is the monitor's, and the frame was slow.
	credible := refreshes == 1 || refreshes > 1 && (g.locked() || r.Overran && Near(time.Duration(g.period), r.Reported))
	g.strays <<= 1
	if !credible || g.late > gate {
		g.strays |= 1
		g.repeats = 0
		return whole, g.survivesStrays()
	}
	g.fit(refreshes, excess)
	if r.Overran {
		g.repeats = 0
	} else {
		g.adoptMultiple(int64(refreshes))
	}
	return whole, g.misfit <= min(g.roughness, gate*gate/4)+clockGrain*clockGrain
}

func (g *grid) survivesStrays() bool {
	if !g.locked() {
		return bits.OnesCount16(g.strays) <= 1
	}
	inARow := bits.TrailingZeros16(^g.strays)
	return inARow < strayRun && bits.OnesCount16(g.strays) < maxStrays
}

func (g *grid) fit(refreshes, excess float64) {
	g.count = min(g.count+1, gridMemory)
	// These are the gains of an alpha-beta filter that equals a least-squares line through n readings.
	n := float64(g.count)
	phaseGain := (4*n - 2) / (n * (n + 1))
	periodGain := 6 / (n * (n + 1))
	g.period += g.late / refreshes * periodGain
	g.late -= g.late * phaseGain

	weight := 1 / min(n-2, misfitMemory)
	change := excess - g.lastExcess
	g.misfit += (g.late*g.late - g.misfit) * weight
	g.roughness += (change*change - g.roughness) * weight
	g.lastExcess = excess
}

// adoptMultiple follows a window to a monitor whose period is a multiple of the last one's.
func (g *grid) adoptMultiple(refreshes int64) {
	if refreshes != g.multiple {
		g.multiple, g.repeats = refreshes, 0
	}
	g.repeats++
	lasted := time.Duration(float64(g.repeats*refreshes) * g.period)
	if refreshes > 1 && g.repeats >= newPeriodReadings && lasted >= newPeriodAfter {
		g.period *= float64(refreshes)
		g.count = min(g.count, gridProof)
	}
}
