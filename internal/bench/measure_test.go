package bench

import (
	"cmp"
	"io"
	"testing"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/evenstep/evenstep/internal/report"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

// simulatedScreen takes a millisecond to draw, and any lag, and notes when it last showed the warm-up.
type simulatedScreen struct {
	*loop.Simulated
	warmUpUntil time.Duration
	probeFrames int
	lag         time.Duration
}

func (s *simulatedScreen) clear() { s.Render(0) }

func (s *simulatedScreen) draw(scene.Scene, loop.Frame) {
	s.Render(0)
	s.Spend(time.Millisecond + s.lag)
}

func (s *simulatedScreen) drawWarmUp(float64)           { s.warmUpUntil = s.Now() }
func (s *simulatedScreen) drawProbe()                   { s.probeFrames++ }
func (*simulatedScreen) gpuTime() (time.Duration, bool) { return 0, false }
func (*simulatedScreen) unplugged() bool                { return false }

func newBench() *bench {
	return &bench{Plan: Plan{Duration: time.Second, Repeat: 2}, bar: progressbar.NewOptions(8, progressbar.OptionSetWriter(io.Discard))}
}

func measureOn(t *testing.T, display *loop.Simulated) (*report.Monitor, *simulatedScreen) {
	t.Helper()
	screen := &simulatedScreen{Simulated: display}
	return screen.measure(t), screen
}

func (s *simulatedScreen) measure(t *testing.T) *report.Monitor {
	t.Helper()
	b := newBench()
	err := b.measure(t.Context(), s.Simulated, s, report.Monitor{ReportedHz: cmp.Or(s.Refresh, 60)})
	if err != nil || !b.bar.IsFinished() {
		t.Fatal(err, b.bar.State())
	}
	b.report.Finish(false)
	return &b.report.Monitors[0]
}

func TestDrawCPULeavesOutTheWaitForVSync(t *testing.T) {
	m, _ := measureOn(t, &loop.Simulated{WaitsInDraw: true})
	if m.Runs[0].DrawMs.Text(2) != "1.00" || !m.Smooth || m.Measured() {
		t.Errorf("%v ms; %s", m.Runs[0].DrawMs, m.Verdict)
	}
}

func TestEachPacingGetsItsLatencyAndOnlyTheWarmUpHasText(t *testing.T) {
	m, screen := measureOn(t, &loop.Simulated{ShowTimes: true})
	// A frame starts its cost of 1 ms and the pacing's margin, of 5 or 2 ms, before its vblank.
	if m.Latency("vsync").Text(0) != "6" || m.Latency("low-latency").Text(0) != "3" || len(m.LatencyMs) != 4 || !m.Smooth || !m.Measured() {
		t.Error(m.LatencyMs, m.Verdict)
	}
	if screen.warmUpUntil < time.Second || screen.warmUpUntil > 2*time.Second+time.Second/60 {
		t.Errorf("the warm-up was last drawn at %v", screen.warmUpUntil)
	}
}
