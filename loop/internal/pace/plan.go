package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

const (
	// defaultPeriod is assumed where a monitor reports none.
	defaultPeriod = time.Second / 60
	// A cap is rounded to a whole number of refresh periods that is up to 1/capSlack longer, or 1/capExcess
	// shorter. So 30 FPS is exactly every second vblank at both 59.94 and 60.05 Hz.
	capSlack, capExcess = 100, 1000
)

// Mode is the pacing that the game asked for.
type Mode int

// The modes, as in loop.Pacing.
const (
	VSync Mode = iota
	Timer
	Uncapped
	LowLatency
)

// Synced reports whether the mode follows the display's vblanks.
func (m Mode) Synced() bool { return m == VSync || m == LowLatency }

// Settings is what the game and the window decide. Any of it may change between frames.
type Settings struct {
	Mode       Mode
	Aim        bool          // draw each frame for its predicted presentation time, and hold it if it is early
	Raw        bool          // delta time is the measured frame interval, with no smoothing
	Cap        time.Duration // the frame-rate cap, as the least mean time between frames, or 0
	Reported   time.Duration // the refresh period that the monitor reports, or 0
	Hidden     bool          // the window cannot be seen
	MaxCatchUp time.Duration // a longer freeze is a suspension, and its time is dropped
}

func (s *Settings) period() time.Duration { return cmp.Or(s.Reported, defaultPeriod) }

// capped reports whether the cap's frame rate is lower than the refresh rate that has this period.
func (s *Settings) capped(period time.Duration) bool { return s.Cap > period+period/capExcess }

// planInputs is what every strategy plans from.
type planInputs struct {
	Settings
	costs       costs
	previous    frame // the latest frame that was begun
	newStrategy bool  // another strategy planned that frame
}

// plan is one frame's schedule.
type plan struct {
	start     time.Duration // when it should start; 0, or any time past, means at once
	swapAfter time.Duration // its swap is held until then
	target    time.Duration // its predicted presentation time
	capTime   time.Duration // its place in the cap's schedule, which has a presentation time every Settings.Cap
	delta     time.Duration // how long after the previous frame it should be presented
	basis     basis
}

// basis is how a plan's delta was worked out.
type basis int

const (
	onTargets basis = iota // the difference of two targets
	onVBlanks              // the same, where both lie on the vblank grid that was fitted to the swaps
	onAverage              // recent frame intervals, so the clock must correct its drift
)

// applyCap returns the vblank, from earliest on, that is nearest to the next time in the cap's schedule, and
// the frame's capTime. The schedule lags a late frame by half a cap interval at most, so no burst of frames follows.
func (in *planInputs) applyCap(earliest time.Duration, v refresh.VBlanks) (target, capTime time.Duration) {
	whole := refresh.Periods(in.Cap, v.Period) * v.Period
	half := v.Spacing() / 2
	capIsWholePeriods := whole-in.Cap < in.Cap/capSlack && in.Cap-whole < in.Cap/capExcess
	switch {
	case in.Cap <= v.Period:
		return earliest, earliest
	case !v.Variable && capIsWholePeriods:
		target = v.Next(max(earliest, in.previous.capTime+whole-half))
		return target, target
	default:
		capTime = in.previous.capTime + in.Cap
		target = v.Next(max(earliest, capTime-half))
		return target, max(capTime, target-in.Cap/2)
	}
}
