package loop

import (
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// Display is what a loop runs on: a gfx.Window or a [Simulated] one. It is the
// loop's only source of time. One that gives presentation feedback is also a [Presenter].
type Display interface {
	// Now reads a monotonic clock.
	Now() time.Duration
	// Poll handles the platform's events. Where the platform keeps it from
	// returning, as in a live resize, it calls redraw for each frame.
	Poll(redraw func()) Status
	// Wait sleeps for d. It may return early when something happens.
	Wait(d time.Duration)
	// Swap swaps the buffers, which presents what was drawn.
	Swap()
	// SetVSync asks that Swap wait for the vblank, or not: a swap interval of 1 or 0.
	SetVSync(on bool)
}

// Status is the result of [Display.Poll].
type Status struct {
	Events  []input.Event // since the last Poll, and valid until the next
	Refresh float64       // the refresh rate that the monitor reports, in Hz, or 0
	Hidden  bool          // the window is minimised or unmapped
	Closed  bool          // the window should close, which ends the run

	// Standing is the input state before Events: a press for each button that is
	// held, and each axis's value. A loop on a window that another has used starts from it.
	Standing []input.Event
	// Err says why the display cannot be run on. It ends the run, which returns it.
	Err error

	// Times, if it is as long as Events, says when each happened, on the clock of [Display.Now].
	// Give the time of the poll for an event that has no timestamp. The loop does so for one that cannot be true.
	Times []time.Duration
}
