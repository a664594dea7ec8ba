package probe

import (
	"slices"
	"time"

	"github.com/evenstep/evenstep/loop"
)

const (
	// feedbackTimeout is how long a frame's presentation feedback is waited for.
	feedbackTimeout = time.Second
	// pollInterval is how often it is looked for meanwhile.
	pollInterval = 250 * time.Microsecond
	// timestampNoise is how near two presentation times may be and still be the same.
	timestampNoise = 400 * time.Microsecond
)

// prober swaps frames on a display, and keeps the presentation feedback of each.
type prober struct {
	display loop.Presenter
	draw    func() error
	frames  []frame
}

// frame has its times on the display's clock.
type frame struct {
	id                uint64
	fate              loop.FeedbackKind // FeedbackRendered until it is known
	swapped, returned time.Duration     // when its swap began and ended
	presented         time.Duration
	interval          time.Duration // since the presentation before
}

// wait is the time from a frame's swap to its presentation.
func (f frame) wait() time.Duration { return f.presented - f.swapped }

// presentAt presents one frame alone. swapTime picks when to swap it, from the time of the latest presentation.
func (p *prober) presentAt(swapTime func(latest time.Duration) time.Duration) (frame, error) {
	latest := p.frames[len(p.frames)-1].presented
	id, err := p.submit()
	if err != nil {
		return frame{}, err
	}
	for at := swapTime(latest); p.display.Now() < at; {
		p.display.Wait(at - p.display.Now())
	}
	p.swap(id)
	f, err := p.awaitLatest()
	f.interval = f.presented - latest
	return f, err
}

func (p *prober) submit() (uint64, error) {
	if err := p.draw(); err != nil {
		return 0, err
	}
	return p.display.Submit(), nil
}

func (p *prober) swap(id uint64) {
	swapped := p.display.Now()
	p.display.Swap()
	p.frames = append(p.frames, frame{id: id, fate: loop.FeedbackRendered, swapped: swapped, returned: p.display.Now()})
}

// awaitLatest returns the latest frame once it has been presented.
func (p *prober) awaitLatest() (frame, error) {
	f := &p.frames[len(p.frames)-1]
	for p.pollFeedback(); f.fate == loop.FeedbackRendered && p.display.Now() < f.returned+feedbackTimeout; p.pollFeedback() {
		p.display.Wait(pollInterval)
	}
	if f.fate != loop.FeedbackShown || f.wait() < -timestampNoise || f.presented > f.returned+feedbackTimeout {
		return frame{}, ErrNoFeedback
	}
	return *f, nil
}

func (p *prober) pollFeedback() {
	for _, feedback := range p.display.Feedback() {
		i := slices.IndexFunc(p.frames, func(f frame) bool { return f.id == feedback.ID })
		if i >= 0 && feedback.Kind != loop.FeedbackRendered {
			p.frames[i].fate, p.frames[i].presented = feedback.Kind, feedback.At
		}
	}
}
