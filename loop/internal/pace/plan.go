package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

const (
	// defaultPeriod is assumed where a monitor reports none.
	defaultPeriod = time.Second / 60
	// A cap is taken for a whole number of refresh periods that is up to a hundredth longer, or a
	// thousandth shorter. So 30 FPS is every second vblank at 59.94 and 60.05 Hz, with no odd frame.
	capSlack, capExcess = 100, 1000
)

// Mode is what the game asked to be paced by.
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
	Aim        bool
	Raw        bool          // game time is the raw clock's
	Cap        time.Duration // the least mean time between frames, or 0
	Reported   time.Duration // the refresh period that the monitor reports, or 0
	Hidden     bool
	MaxCatchUp time.Duration
}

func (s *Settings) period() time.Duration { return cmp.Or(s.Reported, defaultPeriod) }

// capped reports whether the cap is below the rate of a refresh period.
func (s *Settings) capped(period time.Duration) bool { return s.Cap > period+period/capExcess }

// facts is what every strategy plans from.
type facts struct {
	Settings
	costs       costs
	previous    frame // the one begun last
	newStrategy bool  // another strategy planned that frame
}

// plan is one frame's timetable.
type plan struct {
	start   time.Duration
	release time.Duration // it is not swapped before this
	target  time.Duration // when it should be presented
	beat    time.Duration // the presentation time that the cap counts for it
	step    time.Duration // how long after the previous frame it should be presented
	basis   basis
}

// basis is what a plan's step rests on.
type basis int

const (
	onTargets basis = iota // the difference of two targets
	onVBlanks              // the same, where both lie on the grid that swaps have shown
	onAverage              // recent intervals, so game time must be kept from drifting
)

// applyCap returns the vblank, from earliest on, that is nearest to the cap's next beat, and that
// beat. A late frame is made up for by half a beat at most, so no burst of frames follows.
func (in *facts) applyCap(earliest time.Duration, v refresh.VBlanks) (target, beat time.Duration) {
	whole := refresh.Periods(in.Cap, v.Period) * v.Period
	half := v.Window() / 2
	switch {
	case in.Cap <= v.Period:
		return earliest, earliest
	case !v.Variable && whole-in.Cap < in.Cap/capSlack && in.Cap-whole < in.Cap/capExcess:
		target = v.Next(max(earliest, in.previous.beat+whole-half))
		return target, target
	default:
		beat = in.previous.beat + in.Cap
		target = v.Next(max(earliest, beat-half))
		return target, max(beat, target-in.Cap/2)
	}
}
