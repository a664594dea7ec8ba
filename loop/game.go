package loop

import (
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// Game is what a loop calls. Any of the functions may be nil.
type Game struct {
	// FixedUpdate advances the simulation by one step, 0 to N times a frame.
	FixedUpdate func(Step)
	// Update runs once a frame, also while paused: for menus, and all else that
	// the simulation never reads.
	Update func(Frame)
	// Draw shows the state between the last two steps, and changes nothing.
	Draw func(Frame)
	// Hash sums up the simulation's state. With it, a replay can tell when it has diverged.
	Hash func() uint64
	// Shown hears what became of each drawn frame, once and in order. That is known
	// a frame or more later, and for the last frames just before Run returns.
	Shown func(Shown)

	// PhysicsRevision, if set, is stored in recordings. Give it entities.Revision, or a number
	// that goes up whenever the game's own steps are corrected. If a recording of an earlier
	// revision diverges, the loop says so and plays it to its end. One that names none has revision 1.
	PhysicsRevision int

	// Intercept sees a frame's input before any of its steps does. Update runs after them, so a
	// button on the screen of a game that is not paused must consume its click here.
	Intercept func(*input.State)

	// Ready is asked before each step that is due, and holds the game while it is false, as when a peer's
	// input is late. No step runs, the tick stays, input waits, and the time is not caught up afterwards.
	// Frames go on, and draw the latest step. A replay does not ask.
	Ready func() bool
}

// Step is one fixed step.
type Step struct {
	Tick  int64         // which step this is, from 1
	Delta time.Duration // 1 / rate to the nearest nanosecond, the same every time
	Input *input.State  // valid during this step
}

// Frame is one drawn frame.
type Frame struct {
	Number int64         // which frame this is, from 1
	Tick   int64         // steps run so far
	Steps  int           // steps run in this frame
	Alpha  float64       // how far the next step has come, in [0, 1)
	Time   time.Duration // game time after step Tick
	Delta  time.Duration // game time since the last frame: smoothed, scaled, 0 while paused or waiting
	Real   time.Duration // the raw clock's time since the last frame
	Now    time.Duration // the raw clock's time since the run began
	Input  *input.State  // input since the last frame, whether or not a step has seen it
	Loop   *Loop         // for pausing, stopping and statistics

	// ShowTime is when the frame is meant to reach the screen, on the clock of Now.
	// [Stats.ShowTimes] says what that rests on.
	ShowTime time.Duration
}

// ShowTimes says how it is known when frames reach the screen.
type ShowTimes int

// The sources of show times.
const (
	Estimated ShowTimes = iota // from when swaps return; a compositor may show frames later
	Measured                   // the desktop tells
)

// String returns "estimated" or "measured".
func (s ShowTimes) String() string {
	if s == Measured {
		return "measured"
	}
	return "estimated"
}

// Shown is what became of a frame. Its times are on the clock of [Frame.Now].
type Shown struct {
	Frame     int64         // its [Frame.Number]
	Intended  time.Duration // its [Frame.ShowTime]
	At        time.Duration // when it reached the screen
	Latency   time.Duration // from reading its input until then
	ShowTimes ShowTimes     // how that is known
	Discarded bool          // it never did, so At and Latency mean nothing
}

// Stats is what a loop has measured.
type Stats struct {
	Refresh   float64       // the measured refresh rate in Hz, or else the frame rate: see RefreshMeasured
	VSync     bool          // the display paces the frames: swaps really wait, or frames are aimed from show times
	SelfPaced bool          // vsync was asked for and failed, so the loop keeps time itself
	Settled   bool          // the loop has found out whether vsync works
	StepTime  time.Duration // spent in FixedUpdate so far
	Dropped   time.Duration // not simulated: suspensions, and steps that could not keep up

	RefreshMeasured bool          // Refresh is the display's rate, not just the game's
	ShowTimes       ShowTimes     // what Missed and Latency rest on
	Missed          int64         // refreshes so far that had no new frame
	Latency         time.Duration // from reading input to being shown: the median of the latest frames
}
