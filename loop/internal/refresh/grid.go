package refresh

import (
	"math"
	"math/bits"
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
)

// The fit works in float64 nanoseconds.
const (
	// fitMemory is how many readings the fit averages: enough to average out a millisecond of
	// jitter, and few enough to follow the slow drift of a monitor's clock.
	fitMemory = 600
	// lockAfter is how many readings must fit before the grid is locked.
	lockAfter = 20
	// maxJitter is the farthest from its vblank that a reading is still taken for noise.
	maxJitter = 2.5e6
	// clockGrain is the residual that a coarse clock alone can cause: one of whole milliseconds has 0.29 ms.
	clockGrain = 0.4e6
	// maxOutliers is how many outliers among 16 readings end a lock.
	maxOutliers = 5
	// maxGap is how many frames in a row may give no reading, as when a queue refills after a hitch.
	maxGap = 4
	// shortMemory is how many readings the residual averages, and guessFrames how many make a first guess.
	shortMemory, guessFrames = 16, 5
	// newPeriodAfter is how many readings in a row must skip vblanks, unexplained, to show a slower monitor.
	newPeriodAfter = 30
)

// Grid is a phase-locked loop. It fits the period and phase of the vblanks to clock readings
// that come a varying time after them, and notices when no fixed period explains the readings.
type Grid struct {
	reading   time.Duration // the latest clock reading
	intervals recent.Durations
	fit
}

type fit struct {
	period   float64
	late     float64 // how long after its vblank the latest reading came
	count    int     // readings in the fit
	outliers uint16  // a bit for each recent reading that was not on a vblank
	gap      int     // frames in a row that gave no reading
	skips    int     // readings in a row that skipped vblanks, unexplained

	// Jitter makes intervals differ from one to the next by more than readings miss the
	// grid. A changing rate does the opposite. These are running mean squares of the two.
	roughness, residual float64
	lastExcess          float64 // by how much the last interval differed from a whole number of periods
}

// Near reports whether a measured period is the reported one. Monitors report whole hertz,
// and virtual ones round further, so the two may differ by 4%.
func Near(measured, reported time.Duration) bool { return (measured - reported).Abs() < reported/25 }

// Observe adds a clock reading to the fit. If a slow or capped frame may have made it skip vblanks,
// nominal is the period that the monitor reports. Otherwise it is 0.
func (g *Grid) Observe(reading, nominal time.Duration) {
	interval := reading - g.reading
	g.reading, g.gap = reading, 0
	g.intervals.Add(interval)
	if g.period > 0 && g.follow(float64(interval), nominal) {
		return
	}
	guess := g.intervals.Median(guessFrames)
	if nominal > 0 && Near(guess/Periods(guess, nominal), nominal) {
		guess /= Periods(guess, nominal)
	}
	g.fit = fit{period: float64(guess), count: 2}
}

// Skip records a frame that gave no reading, as its swap did not wait.
func (g *Grid) Skip() {
	g.gap++
	if g.gap > maxGap {
		g.fit = fit{}
	}
}

// follow updates the fit with the interval since the previous reading, and reports whether the fit still holds.
func (f *fit) follow(interval float64, nominal time.Duration) bool {
	gate := min(f.period/3, maxJitter)
	// A reading can be very late but never very early, so this rounds down.
	periods := max(0, math.Floor((f.late+interval+gate)/f.period))
	excess := interval - periods*f.period
	f.late += excess

	if periods == 0 || f.late > gate {
		return f.survivesOutlier()
	}
	f.outliers <<= 1
	f.count = min(f.count+1, fitMemory)

	// These are the gains of an alpha-beta filter that equals a least-squares line through n readings.
	n := float64(f.count)
	phaseGain := (4*n - 2) / (n * (n + 1))
	periodGain := 6 / (n * (n + 1))
	f.period += f.late / periods * periodGain
	f.late -= f.late * phaseGain

	f.skips++
	if periods == 1 || nominal > 0 {
		f.skips = 0
	} else if f.skips == newPeriodAfter {
		f.period, f.count, f.skips = f.period*periods, lockAfter, 0
	}

	weight, change := 1/min(n-2, shortMemory), excess-f.lastExcess
	f.residual += (f.late*f.late - f.residual) * weight
	f.roughness += (change*change - f.roughness) * weight
	f.lastExcess = excess
	// The fit holds if readings miss the grid by no more than jitter explains.
	return f.residual <= min(f.roughness, gate*gate/4)+clockGrain*clockGrain
}

func (f *fit) survivesOutlier() bool {
	f.outliers = f.outliers<<1 | 1
	count := bits.OnesCount16(f.outliers)
	return count == 1 || f.Locked() && count < maxOutliers
}

// Locked reports whether the readings lie on a grid.
func (f *fit) Locked() bool { return f.count >= lockAfter }

// OnGrid reports whether the grid is locked, and the latest reading lay on it.
func (f *fit) OnGrid() bool { return f.Locked() && f.outliers&1 == 0 && f.gap == 0 }

// Period is the time between vblanks, if the grid is locked.
func (f *fit) Period() time.Duration { return time.Duration(math.Round(f.period)) }

// VBlanks returns the grid, which must be locked, from the vblank of the latest reading on.
func (g *Grid) VBlanks() VBlanks {
	// Rounding removes the fit's floating-point error, so readings with no jitter give exact vblanks.
	return VBlanks{Last: g.reading - time.Duration(g.late).Round(time.Microsecond), Period: g.Period()}
}
