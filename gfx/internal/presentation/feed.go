// Package presentation finds out when each frame reached the screen: from wp_presentation on
// Wayland, and from the Present extension on X11.
//
// Windows and macOS have no feed. They tell when vblanks are, and not which one a frame made,
// and times that are made up from a grid only confirm themselves.
package presentation

import "time"

// Feed is one window's presentation feedback. Its times are on GLFW's timer.
type Feed interface {
	// Ask asks about the frame that the next swap hands over, and reports whether an answer is expected.
	Ask(frame uint64, now time.Duration) bool
	// Swap must come just before each of the window's swaps, asked about or not.
	// Only this method can wait, and only for frames that are queued before this one.
	Swap(now time.Duration, vsync bool)
	// Resized says that the window has a new size.
	Resized()
	// SetPeriod gives the refresh period that the window's monitor reports, or 0.
	SetPeriod(reported time.Duration)
	// Read returns the answers that have arrived, which are valid until the next call of any method.
	Read(now time.Duration) []Answer
	// Close must come before the window is destroyed.
	Close()
}

// Fate is what became of a frame.
type Fate int

// The fates.
const (
	Presented Fate = iota
	Discarded
	Unknown // the feed cannot tell, after all
)

// Answer is the feedback on one frame. Only one that was presented has the last three fields.
type Answer struct {
	Frame  uint64
	Fate   Fate
	At     time.Duration
	Period time.Duration // as the desktop claims it, or 0
	VBlank uint64        // the desktop's count of vblanks, or 0
}

// silent is the feed of a desktop that tells nothing.
type silent struct{}

func (silent) Ask(uint64, time.Duration) bool { return false }
func (silent) Swap(time.Duration, bool)       {}
func (silent) Resized()                       {}
func (silent) SetPeriod(time.Duration)        {}
func (silent) Read(time.Duration) []Answer    { return nil }
func (silent) Close()                         {}
