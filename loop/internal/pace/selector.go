package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// strategy names a source of timing.
type strategy int

const (
	presentationTimed strategy = iota + 1
	swapTimed
	timerTimed
)

// selector holds the current strategy. A new strategy starts with no state, except for the frame costs.
type selector struct {
	*planInputs
	presentations *refresh.Presentations
	inFlight      *inFlight

	current      strategy
	presentation presentationStrategy
	swap         swapStrategy
	timer        timerStrategy

	monitor  time.Duration // the period that was reported when the strategy began
	vsync    vsyncCheck
	measured time.Duration // the refresh period as last measured from swaps on this monitor, or 0
}

// choose is the table of strategies. The first row that holds wins.
func (s *selector) choose() strategy {
	// This is hysteresis: feedback must be reliable to be adopted, and is then kept until it is doubtful.
	feedback := s.presentations.Reliable() || s.current == presentationTimed && !s.presentations.Doubtful()
	switch {
	case !s.Mode.Synced(), s.Hidden, s.capped(s.Reported) && !s.Aim:
		return timerTimed
	case feedback && (s.Aim || s.Mode == LowLatency):
		return presentationTimed
	case s.vsync.state == VSyncFailed:
		return timerTimed
	default:
		return swapTimed
	}
}

// update must follow any change to what choose reads. A change of monitor restarts the strategy.
func (s *selector) update() {
	otherMonitor := s.Reported != s.monitor
	if otherMonitor {
		s.monitor, s.measured = s.Reported, 0
	}
	next := s.choose()
	if next != s.current || otherMonitor {
		s.current, s.newStrategy = next, true
		s.previous.capTime = min(s.previous.capTime, s.previous.target)
		s.presentation = presentationStrategy{planInputs: s.planInputs, display: s.presentations, inFlight: s.inFlight}
		s.swap = swapStrategy{planInputs: s.planInputs, vsync: &s.vsync, meanInterval: s.previous.delta}
		s.timer = timerStrategy{planInputs: s.planInputs, vsync: &s.vsync}
	}
}

func (s *selector) plan(now time.Duration) plan {
	switch s.current {
	case presentationTimed:
		return s.presentation.plan(now)
	case swapTimed:
		return s.swap.plan(now)
	default:
		return s.timer.plan(now)
	}
}

// swapped passes a frame whose swap has returned to the strategy, and to the vsync test.
func (s *selector) swapped(f *frame, wait displayWait) {
	switch s.current {
	case swapTimed:
		s.swap.observe(f, wait)
	case timerTimed:
		s.timer.observe(f)
	}
	if s.swap.measured > 0 {
		s.measured = s.swap.measured
	}
	if s.checksVSync() {
		s.vsync.observe(wait, &s.Settings, s.swap.grid.Locked())
	}
	s.update()
}

// presented passes on a frame that was presented interval after the previous one.
func (s *selector) presented(f *frame, interval time.Duration) {
	if s.current == presentationTimed && f.strategy == presentationTimed {
		s.presentation.observe(f, interval)
	}
}

func (s *selector) checksVSync() bool {
	return s.Mode.Synced() && !s.Hidden && s.current != presentationTimed
}

// testDelay is how much longer to hold the frame, for a test of vsync.
func (s *selector) testDelay() time.Duration {
	if s.checksVSync() {
		return s.vsync.delay(s.period())
	}
	return 0
}

// VSync returns whether the display paces the frames.
func (p *Pacer) VSync() VSyncState {
	switch s := &p.selector; {
	case s.current == presentationTimed:
		return VSyncWorks
	case s.checksVSync():
		return s.vsync.state
	default:
		return VSyncIdle
	}
}
