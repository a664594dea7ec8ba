package loop

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// Options configures a loop. The zero value is the default.
type Options struct {
	// Rate is the number of steps a second, from 1 to 10,000. The default is 60.
	Rate float64
	// Pacing says what starts each frame.
	Pacing Pacing
	// RawClock advances the game by the raw clock's intervals: no smoothing, and no aiming.
	RawClock bool
	// MaxCatchUp is the longest freeze that is simulated in full, up to an hour. Anything
	// longer is taken for sleep, which nobody wants fast-forwarded. The default is 2 s.
	MaxCatchUp time.Duration
	// RunHidden keeps FixedUpdate and Update running while the window is hidden.
	// It has no effect on Wayland, where a hidden window blocks in the swap.
	RunHidden bool
	// Duration, if set, ends the run after that long on the display's clock.
	Duration time.Duration

	// Record receives the input of every step, after Settings. See also [Loop.StartRecording].
	Record io.Writer
	// Settings is whatever the game needs to start the same way again.
	Settings map[string]string
	// Replay gives steps their input in place of the display, sets Rate, and ends the
	// run after its last step. If the game leaves it, Run returns a [*DivergedError].
	Replay *input.Recording

	// Log hears, once each, that vsync failed, that time was dropped, and that a replay is played on.
	// The default is the standard logger.
	Log *log.Logger

	// NoAim prefers frames to evenness: none is held back for the refresh that it was drawn
	// for, so a game that cannot fill every refresh shows more frames, and judders.
	NoAim bool
	// MaxFPS, if set, caps the frames a second, from 1 to 10,000. This is how to choose a
	// rate under variable refresh. Steps keep their own rate.
	MaxFPS float64

	// TimedInput gives each event to the step in whose span it happened, by its timestamp, and never
	// to a later step than without. Otherwise a frame's events all go to its last step.
	TimedInput bool
}

// Pacing says what starts each frame.
type Pacing int

// The pacing modes.
const (
	VSync      Pacing = iota // the monitor's refresh, or a timer for as long as that fails
	Timer                    // a timer at the monitor's reported rate, with vsync off
	Uncapped                 // the end of the last frame
	LowLatency               // as VSync, but as late as the frame can start and still be in time
)

var pacingNames = [...]string{VSync: "vsync", Timer: "timer", Uncapped: "uncapped", LowLatency: "low-latency"}

// String returns "vsync", "timer", "uncapped" or "low-latency".
func (p Pacing) String() string {
	if p.check() != nil {
		return fmt.Sprintf("Pacing(%d)", int(p))
	}
	return pacingNames[p]
}

func (p Pacing) check() error {
	if p >= 0 && int(p) < len(pacingNames) {
		return nil
	}
	return fmt.Errorf("the pacing is %d; it must be VSync, LowLatency, Timer or Uncapped", int(p))
}

func checkMaxFPS(fps float64) error {
	if fps == 0 || fps >= MinRate && fps <= MaxRate {
		return nil
	}
	return fmt.Errorf("MaxFPS is %v; it must be from %d to %d, or 0 for no cap", fps, MinRate, MaxRate)
}

func (o *Options) complete() error {
	if o.Replay != nil {
		o.Rate = o.Replay.Rate
	}
	o.Rate = cmp.Or(o.Rate, defaultHz)
	o.MaxCatchUp = cmp.Or(o.MaxCatchUp, 2*time.Second)
	o.Log = cmp.Or(o.Log, log.Default())
	switch {
	case o.MaxCatchUp < 0 || o.MaxCatchUp > time.Hour:
		return fmt.Errorf("MaxCatchUp is %v; it must be from 0 to 1h", o.MaxCatchUp)
	case o.Duration < 0:
		return fmt.Errorf("the duration is %v; it must not be negative", o.Duration)
	}
	return cmp.Or(checkRate(o.Rate), o.Pacing.check(), checkMaxFPS(o.MaxFPS))
}
