package tour

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

const (
	// ErrorHistory is how many frames' animation errors are kept for the chart.
	ErrorHistory = 180
	// maxInFlight is more frames than ever wait for their presentation feedback.
	maxInFlight = 256
)

// Result is what was measured in a trial. The zero value means that it has not run yet.
type Result struct {
	FPS, StepsPerSecond, MissedPerSecond float64
	// Judder is the mean animation error: by how much the game time between
	// two frames differs from the time between their presentations.
	Judder time.Duration
	// Presentation says whether Judder and MissedPerSecond rest on presentation feedback.
	Presentation loop.ShowTimes
	Pacing       loop.Pacing

	MostSteps int // in one frame

	RunnerSpeed, RivalSpeed       float64 // in the race, in units a second
	FixedLanding, VariableLanding float64 // in the throw; 0 until the ball has landed
}

// sample is the running totals at one frame.
type sample struct {
	now           time.Duration
	frame, missed int64
	steps         float64 // with the part of one that is in the accumulator
	runner, rival float64
}

// drawnFrame is a frame that waits for its presentation time.
type drawnFrame struct {
	number    int64
	animation time.Duration // the game time that it drew
	settled   bool
}

// meter measures the running trial.
type meter struct {
	first, last sample
	latest      Result // the figures that are not rates
	errorTotal  time.Duration
	errorFrames int

	inFlight    [maxInFlight]drawnFrame // by frame number
	presented   drawnFrame              // the latest that was
	presentedAt time.Duration
	errors      [ErrorHistory]time.Duration
	errorCount  int
}

// restart begins a trial. The chart's history carries on, so that the change shows in it.
func (m *meter) restart() {
	m.first, m.last, m.latest, m.errorTotal, m.errorFrames = sample{}, sample{}, Result{}, 0, 0
	for i := range m.inFlight {
		m.inFlight[i].settled = false
	}
}

func (m *meter) add(p *play.Play, f loop.Frame, settled bool) {
	m.inFlight[f.Number%maxInFlight] = drawnFrame{f.Number, p.AnimationTime(f), settled}
	if !settled {
		return
	}
	stats, r := f.Loop.Stats(), &m.latest
	m.last = sample{now: f.Now, frame: f.Number, steps: float64(f.Tick) + f.Alpha, missed: stats.Missed}
	switch s := p.Scene.(type) {
	case *scene.Race:
		m.last.runner, m.last.rival = s.Lead(f)[0], s.Rival
	case *scene.Throw:
		r.FixedLanding, r.VariableLanding = s.Trajectory.Landing, s.VariableStepTrajectory.Landing
	}
	if m.first.frame == 0 {
		m.first = m.last
	}
	r.Presentation, r.Pacing = stats.ShowTimes, f.Loop.Pacing()
	r.MostSteps = max(r.MostSteps, f.Steps)
}

func (m *meter) shown(s loop.Shown) {
	frame := m.inFlight[s.Frame%maxInFlight]
	if s.Discarded || frame.number != s.Frame {
		return
	}
	if m.presented.number > 0 {
		animationError := (frame.animation - m.presented.animation - (s.At - m.presentedAt)).Abs()
		m.errors[m.errorCount%ErrorHistory] = animationError
		m.errorCount++
		if frame.settled {
			m.errorTotal += animationError
			m.errorFrames++
		}
	}
	m.presented, m.presentedAt = frame, s.At
}

func (m *meter) errorAgo(n int) time.Duration {
	if n >= min(m.errorCount, ErrorHistory) {
		return 0
	}
	return m.errors[(m.errorCount-1-n)%ErrorHistory]
}

// span returns how much of the trial has been measured.
func (m *meter) span() time.Duration { return m.last.now - m.first.now }

// result returns the figures so far. The landings of the trial's previous turn stand until there are new ones.
func (m *meter) result(previous Result) Result {
	r, seconds := m.latest, m.span().Seconds()
	r.FPS = float64(m.last.frame-m.first.frame) / seconds
	r.StepsPerSecond = (m.last.steps - m.first.steps) / seconds
	r.MissedPerSecond = float64(m.last.missed-m.first.missed) / seconds
	r.RunnerSpeed = (m.last.runner - m.first.runner) / seconds
	r.RivalSpeed = (m.last.rival - m.first.rival) / seconds
	r.Judder = m.errorTotal / time.Duration(max(m.errorFrames, 1))
	r.FixedLanding = cmp.Or(r.FixedLanding, previous.FixedLanding)
	r.VariableLanding = cmp.Or(r.VariableLanding, previous.VariableLanding)
	return r
}
