// Package presentation gets presentation feedback, which says when each frame reached the screen: from
// wp_presentation on Wayland, and from the Present extension on X11.
//
// Windows and macOS have no feed. They report when vblanks are, but not at which one a frame was presented,
// and times that are made up from a grid only confirm themselves.
package presentation

import "time"

// Feed is one window's presentation feedback. Its times are on GLFW's timer.
type Feed interface {
	// Request requests feedback on the frame of the next swap, and reports whether any is expected.
	Request(frame uint64, now time.Duration) bool
	// Swap must come just before each of the window's swaps, with or without a request.
	// Only this method can wait, and only for frames that are queued before this one.
	Swap(now time.Duration, vsync bool)
	// Resized says that the window has a new size.
	Resized()
	// SetPeriod gives the refresh period that the window's monitor reports, or 0.
	SetPeriod(reported time.Duration)
	// Read returns the feedback that has arrived, which is valid until the next call of any method.
	Read(now time.Duration) []Feedback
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

// Feedback is the feedback on one frame. Only one that was presented has the last three fields.
type Feedback struct {
	Frame  uint64
	Fate   Fate
	At     time.Duration
	Period time.Duration // the refresh period that the desktop claims, or 0
	VBlank uint64        // the desktop's count of vblanks, or 0
}

// noFeedback is the feed of a desktop that gives no feedback.
type noFeedback struct{}

func (noFeedback) Request(uint64, time.Duration) bool { return false }
func (noFeedback) Swap(time.Duration, bool)           {}
func (noFeedback) Resized()                           {}
func (noFeedback) SetPeriod(time.Duration)            {}
func (noFeedback) Read(time.Duration) []Feedback      { return nil }
func (noFeedback) Close()                             {}
