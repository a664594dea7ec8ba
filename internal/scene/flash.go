package scene

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// Flash is a lamp under a key: the test pattern for latency.
type Flash struct {
	// Lit follows the frame's own input, so that waiting for a step adds nothing to the latency.
	Lit bool
	// Latency covers the lamp's changes since the pacing was last set.
	Latency KeyLatency

	litSteps uint64
	pacing   loop.Pacing
	pending  []lampChange // the oldest first
}

// KeyLatency is the time from a key's timestamp to the presentation time of the first frame that answers it.
type KeyLatency struct {
	Count       int
	Last, Total time.Duration
	ShowTimes   loop.ShowTimes // of the last
}

// Mean is 0 until there has been a key.
func (k KeyLatency) Mean() time.Duration { return k.Total / time.Duration(max(k.Count, 1)) }

// lampChange is the frame that first drew a change of the lamp, and when its key changed.
type lampChange struct {
	frame int64
	keyAt time.Duration
}

var lampButtons = [...]input.Button{input.KeyD, input.KeySpace, input.MouseLeft}

func newFlash(Settings) Scene { return &Flash{} }

// lights counts a tap that is too short to be held, so that none goes unanswered.
func lights(in *input.State) bool {
	for _, b := range lampButtons {
		if in.Held(b) || in.Pressed(b) {
			return true
		}
	}
	return false
}

// Step counts, so that a recording has something to check.
func (f *Flash) Step(step loop.Step) {
	if lights(step.Input) {
		f.litSteps++
	}
}

// Update implements Scene.
func (f *Flash) Update(frame loop.Frame, _ entities.Interpolation) {
	if frame.Loop != nil && frame.Loop.Pacing() != f.pacing {
		f.pacing, f.Latency = frame.Loop.Pacing(), KeyLatency{}
	}
	if lights(frame.Input) == f.Lit {
		return
	}
	f.Lit = !f.Lit
	if at, ok := changedAt(frame.Input, f.Lit); ok {
		f.pending = append(f.pending, lampChange{frame.Number, at})
	}
}

// changedAt returns the time of the first press, which lit the lamp, or of the last release, which put it out.
func changedAt(in *input.State, lit bool) (at time.Duration, ok bool) {
	for _, b := range lampButtons {
		if pressed, has := in.PressedAt(b); has && lit && (!ok || pressed < at) {
			at, ok = pressed, true
		}
		if released, has := in.ReleasedAt(b); has && !lit && (!ok || released > at) {
			at, ok = released, true
		}
	}
	return at, ok
}

// Shown measures the latency of the change that a frame presented. If that frame was discarded, the next one presents it.
func (f *Flash) Shown(s loop.Shown) {
	drawn := 0
	for drawn < len(f.pending) && f.pending[drawn].frame <= s.Frame {
		drawn++
	}
	if drawn == 0 || s.Discarded {
		return
	}
	l := &f.Latency
	l.Last, l.ShowTimes = s.At-f.pending[drawn-1].keyAt, s.ShowTimes
	l.Total += l.Last
	l.Count++
	f.pending = slices.Delete(f.pending, 0, drawn)
}

// Lead is the lamp's centre.
func (*Flash) Lead(loop.Frame) mgl64.Vec2 { return Size.Mul(0.5) }

// Hash is never 0, which a recording takes for no hash.
func (f *Flash) Hash() uint64 { return f.litSteps + 1 }
