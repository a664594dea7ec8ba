package scene

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// Flash is a lamp under a key: the test pattern for latency.
type Flash struct {
	// Lit follows the frame's own input, so that waiting for a step adds nothing to the latency.
	Lit bool

	litSteps uint64
}

func newFlash(Settings) Scene { return &Flash{} }

// lights counts a tap that is too short to be held, so that none goes unanswered.
func lights(in *input.State) bool {
	for _, b := range [...]input.Button{input.KeyD, input.KeySpace, input.MouseLeft} {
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
func (f *Flash) Update(frame loop.Frame, _ entities.Interpolation) { f.Lit = lights(frame.Input) }

// Lead is the lamp's centre.
func (*Flash) Lead(loop.Frame) mgl64.Vec2 { return Size.Mul(0.5) }

// Hash is never 0, which a recording takes for no hash.
func (f *Flash) Hash() uint64 { return f.litSteps + 1 }
