package bench

import (
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/report"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

func TestProbeFindsTheDeadlineAndItsMissesAreNotCounted(t *testing.T) {
	m, screen := measureOn(t, &loop.Simulated{ShowTimes: true, Deadline: 3 * time.Millisecond})
	if screen.probeFrames == 0 || math.Abs(float64(m.DeadlineMs)-3) > 0.5 || m.VariableRefresh != nil || m.MissedBy["vsync"] != 0 || !m.Smooth {
		t.Error(m.DeadlineMs, m.VariableRefresh, m.MissedBy, m.Verdict)
	}
}

func TestNothingIsProbedWithoutPresentationTimes(t *testing.T) {
	m, screen := measureOn(t, &loop.Simulated{VariableRefresh: true})
	if screen.probeFrames > 0 || m.DeadlineMs.Known() || m.VariableRefresh != nil {
		t.Error(screen.probeFrames, m.DeadlineMs, m.VariableRefresh)
	}
}

func TestMonitorIsNotBlamedForASlowComputer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 12 {
		hz, variable := []float64{60, 144, 240}[i%3], i%2 == 0
		lag := time.Duration((1.2 + 1.5*random.Float64()) * float64(time.Second) / hz)
		m := (&simulatedScreen{Simulated: &loop.Simulated{Refresh: hz, ShowTimes: true, VariableRefresh: variable}, lag: lag}).measure(t)
		if !strings.Contains(m.Verdict, "computer") || m.Smooth != variable || (m.VariableRefresh != nil) != variable ||
			math.Abs(float64(m.MeasuredHz)/hz-1) > 0.01 || variable && m.Missed > 0 {
			t.Errorf("%v Hz, a lag of %v, VRR %v: %v Hz, %d missed. %s", hz, lag, variable, m.MeasuredHz, m.Missed, m.Verdict)
		}
	}
}

// escapingScreen presses Esc in the probe's first frame.
type escapingScreen struct{ simulatedScreen }

func (s *escapingScreen) drawProbe() {
	s.probeFrames++
	s.Send(s.Now(), input.Press(input.KeyEscape))
}

func TestEscapeInTheProbeKeepsTheRuns(t *testing.T) {
	b, screen := newBench(), &escapingScreen{simulatedScreen{Simulated: &loop.Simulated{ShowTimes: true}}}
	err := b.measure(t.Context(), screen.Simulated, screen, report.Monitor{ReportedHz: 60})
	b.report.Finish(true)
	m := &b.report.Monitors[0]
	if !errors.Is(err, errInterrupted) || screen.probeFrames != 1 || len(m.Runs) != 4 || m.DeadlineMs.Known() {
		t.Error(err, screen.probeFrames, m.DeadlineMs)
	}
}
