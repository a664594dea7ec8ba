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
	// Rate is the tick rate: fixed steps a second, from 1 to 10,000. The default is 60. It does not limit the frame rate.
	Rate float64
	// Pacing is the frame pacing mode. The default is VSync.
	Pacing Pacing
	// RawClock uses each measured frame interval as the delta time: no smoothing, and no aiming.
	RawClock bool
	// MaxCatchUp is the longest freeze that is simulated in full, up to an hour. Anything
	// longer is taken for a suspension, such as sleep, and is dropped whole: unlike an engine's usual
	// maximum delta time, this does not clamp. The default is 2 s.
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
	// run after its last step. On a desync, Run returns a [*DivergedError].
	Replay *input.Recording

	// Log receives, once each, that vsync failed, that time was dropped, and that a replay goes on after a desync.
	// The default is the standard logger.
	Log *log.Logger

	// NoAim turns off aiming, which is drawing each frame for its predicted presentation time. No frame is
	// then held for its target vblank, so a game that is slower than the monitor shows more frames, and judders.
	NoAim bool
	// MaxFPS, if set, is a frame-rate cap, from 1 to 10,000. This is how to choose a
	// frame rate under variable refresh (VRR). Steps keep their own rate.
	MaxFPS float64

	// TimedInput gives each event to the step in whose span it happened, by its timestamp, and never
	// to a later step than without. Otherwise a frame's events all go to its last step.
	TimedInput bool
}

// Pacing is the frame pacing mode: what decides when each frame starts.
type Pacing int

// The pacing modes.
const (
	VSync      Pacing = iota // the monitor's vblank, or a timer for as long as vsync does not work
	Timer                    // a timer at the monitor's reported rate, with vsync off
	Uncapped                 // the end of the previous frame, with vsync off; MaxFPS still applies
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
