package tour

import (
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/loop"
)

// Figure is a row of a lesson's table.
type Figure struct {
	Name, Unit string
	Decimals   int
	// Estimated is true of a figure that is a guess unless the desktop gives presentation feedback.
	Estimated bool

	value func(Result) float64
	known func(Result) bool // nil if it always is
}

// Of returns the figure's value in a trial, and whether that is known.
func (f Figure) Of(r Result) (float64, bool) {
	if r.FPS == 0 || f.known != nil && !f.known(r) {
		return 0, false
	}
	return f.value(r), true
}

var (
	frameRate     = Figure{Name: "frames a second", value: func(r Result) float64 { return r.FPS }}
	stepRate      = Figure{Name: "steps a second", value: func(r Result) float64 { return r.StepsPerSecond }}
	stepsPerFrame = Figure{Name: "steps a frame", Decimals: 1, value: func(r Result) float64 { return r.StepsPerSecond / r.FPS }}
	runnerSpeed   = Figure{Name: "yellow's speed", value: func(r Result) float64 { return r.RunnerSpeed }}
	rivalSpeed    = Figure{Name: "red's speed", value: func(r Result) float64 { return r.RivalSpeed }}
	mostSteps     = Figure{Name: "most steps in a frame", value: func(r Result) float64 { return float64(r.MostSteps) }}
	missedRate    = Figure{
		Name: "repeats a second", Decimals: 1, Estimated: true,
		value: func(r Result) float64 { return r.MissedPerSecond },
	}
	fixedLanding = Figure{
		Name: "yellow lands at", Decimals: 1,
		value: func(r Result) float64 { return r.FixedLanding },
		known: func(r Result) bool { return r.FixedLanding != 0 },
	}
	variableLanding = Figure{
		Name: "violet lands at", Decimals: 1,
		value: func(r Result) float64 { return r.VariableLanding },
		known: func(r Result) bool { return r.VariableLanding != 0 },
	}
	judder = Figure{
		Name: "judder", Unit: " ms", Decimals: 1, Estimated: true,
		value: func(r Result) float64 { return framelog.Milliseconds(r.Judder) },
		known: Result.judderKnown,
	}
)

// judderKnown is false under a timer with no presentation feedback: its swaps say nothing about the vblanks.
func (r Result) judderKnown() bool { return r.Presentation == loop.Measured || r.Pacing == loop.VSync }
