package loop

import (
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

// Game is what a loop calls. Any of the functions may be nil.
type Game struct {
	// FixedUpdate advances the simulation by one fixed timestep. It runs 0 to N times a frame.
	FixedUpdate func(Step)
	// Update runs once a frame, also while paused: for menus, and all else that
	// the simulation never reads.
	Update func(Frame)
	// Draw renders the state, interpolated between the last two steps by [Frame.Alpha], and changes nothing.
	Draw func(Frame)
	// Hash returns a checksum of the simulation's state. With it, a replay detects a desync.
	Hash func() uint64
	// Shown receives the presentation feedback of each drawn frame, once and in order. It arrives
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

// Step is one fixed step of the simulation, also called a tick.
type Step struct {
	Tick  int64         // which step this is, from 1
	Delta time.Duration // the fixed timestep: 1 / rate to the nearest nanosecond, the same every time
	Input *input.State  // valid during this step
}

// Frame is one drawn frame.
type Frame struct {
	Number int64         // which frame this is, from 1
	Tick   int64         // steps run so far
	Steps  int           // steps run in this frame
	Alpha  float64       // the interpolation factor, in [0, 1): 0 draws the step before the last, and 1 would draw the last
	Time   time.Duration // game time after step Tick
	Delta  time.Duration // delta time in game time: smoothed, scaled, 0 while paused or waiting
	Real   time.Duration // unscaled, unsmoothed delta time: real time since the last frame began
	Now    time.Duration // real time since the run began
	Input  *input.State  // input since the last frame, whether or not a step has seen it
	Loop   *Loop         // for pausing, stopping and statistics

	// ShowTime is the predicted presentation time: when the frame should reach the screen, on the
	// clock of Now. It is an instant, not a length. [Stats.ShowTimes] says what the prediction is based on.
	ShowTime time.Duration
}

// ShowTimes is the source of presentation times, the times at which frames reach the screen. It holds no times itself.
type ShowTimes int

// The sources of presentation times.
const (
	Estimated ShowTimes = iota // from when swaps return; a compositor may present frames later
	Measured                   // from the desktop's presentation feedback
)

// String returns "estimated" or "measured".
func (s ShowTimes) String() string {
	if s == Measured {
		return "measured"
	}
	return "estimated"
}

// Shown is a frame's presentation feedback. A frame that was never shown also gets one, with Discarded set.
// Its times are on the clock of [Frame.Now].
type Shown struct {
	Frame     int64         // its [Frame.Number]
	Intended  time.Duration // its [Frame.ShowTime]
	At        time.Duration // its presentation time; if that is Estimated, when its swap returned
	Latency   time.Duration // from polling its input until At
	ShowTimes ShowTimes     // whether At was measured or estimated
	Discarded bool          // it never reached the screen, so At and Latency mean nothing
}

// Stats is what a loop has measured.
type Stats struct {
	// Refresh is the measured refresh rate in Hz, which under VRR follows the frame rate. Until
	// one has been measured, it is the frame rate: see RefreshMeasured.
	Refresh float64
	// VSync is true if the display paces the frames: swaps are seen to wait for the vblank, or frames
	// are timed from presentation feedback. It is a finding, not the setting: for that, see [Loop.Pacing].
	VSync bool
	// SelfPaced is true if vsync was asked for and failed, so that a timer paces the frames. It is
	// false under [Timer] pacing, and for a game that is too slow to outrun the monitor.
	SelfPaced bool
	// Settled is false until the first test of vsync has ended. It is true whenever no test is needed: under
	// [Timer] or [Uncapped] pacing, in a hidden window, and while frames are timed from presentation feedback.
	Settled bool
	// StepTime is the total real time spent on steps so far, in FixedUpdate, Ready, Hash and recording. It is not the timestep.
	StepTime time.Duration
	// Dropped is time, not dropped frames, for which see Missed. It is the total that was never simulated: suspensions,
	// such as sleep or a hidden window, and steps that could not keep up. Pauses, and waits for [Game.Ready], do not count.
	Dropped time.Duration

	// RefreshMeasured is true if Refresh was measured from the display, and is not just the game's frame rate.
	RefreshMeasured bool
	// ShowTimes says whether Missed and Latency come from measured or estimated presentation times.
	ShowTimes ShowTimes
	// Missed counts the vblanks so far that had no new frame, often called dropped frames. It includes those
	// that a frame-rate cap skips on purpose, and leaves out suspensions. Under VRR with presentation
	// feedback, it counts the frames that the panel repeated, if the desktop has a vblank counter.
	Missed int64
	// Latency is the time from polling input to presentation, as the median of the latest 15 frames. It is less
	// than input lag, as it leaves out the time before the poll, and the monitor's own delay.
	Latency time.Duration
}
