package loop

import "time"

// Presenter is a [Display] that also gives presentation feedback. A gfx.Window and a
// [Simulated] display are both. A game has no need of it: see [Game.Shown].
//
// For each frame the loop calls Submit, holds the frame if it is too early, and calls Swap.
type Presenter interface {
	Display
	// Submit starts the GPU on what was drawn, and returns a number for the frame that
	// is higher than the last.
	Submit() uint64
	// Fence waits until the GPU has finished every frame but the latest, which limits
	// the frames in flight.
	Fence()
	// Feedback returns what has been reported since the last call, in a slice that is valid until the next. It
	// never waits. Each submitted frame is reported as rendered, and then at most once more.
	Feedback() []Feedback
}

// Feedback is a report on a submitted frame: the GPU finished it, or presentation feedback arrived.
type Feedback struct {
	ID     uint64 // from [Presenter.Submit]
	Kind   FeedbackKind
	At     time.Duration // when it was rendered or presented, on the display's clock
	Period time.Duration // with FeedbackShown, the refresh period as the desktop reports it, or 0
	Waited time.Duration // with FeedbackRendered, how long drawing waited for a buffer to draw in
	VBlank uint64        // with FeedbackShown, the display's vblank counter, not a time; 0 if it has none
}

// FeedbackKind says what a [Feedback] is about.
type FeedbackKind int

// The kinds of feedback.
const (
	FeedbackRendered  FeedbackKind = iota // the GPU has finished the frame
	FeedbackShown                         // the frame was presented: it reached the screen
	FeedbackDiscarded                     // the frame will never be presented
	FeedbackUnknown                       // the display cannot find out whether or when it was presented
)

// plainDisplay makes a Presenter of a display that knows no more than when its swap returns.
type plainDisplay struct {
	Display
	submitted uint64
	pending   []Feedback
}

func presenterOf(d Display) Presenter {
	if p, ok := d.(Presenter); ok {
		return p
	}
	return &plainDisplay{Display: d}
}

func (d *plainDisplay) Submit() uint64 {
	d.submitted++
	d.pending = append(d.pending,
		Feedback{ID: d.submitted, Kind: FeedbackRendered, At: d.Now()},
		Feedback{ID: d.submitted, Kind: FeedbackUnknown})
	return d.submitted
}

func (*plainDisplay) Fence() {}

func (d *plainDisplay) Feedback() []Feedback {
	feedback := d.pending
	d.pending = d.pending[:0]
	return feedback
}
