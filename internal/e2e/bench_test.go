//go:build linux

package e2e

import (
	"fmt"
	"math"
	"testing"
)

func TestBenchFindsVariableRefreshAndTheDeadline(t *testing.T) {
	for _, screen := range []struct {
		hz, minHz, latchMs float64
		flags              string
	}{
		{144, 48, 1, "-period mode"},
		{75, 40, 4, "-jitter 2ms"},
		{60, 0, 7, "-period zero"},
	} {
		repeatIfStalled(t, func() error {
			flags := fmt.Sprintf("-hz %v -vrr %v -latch %vms %s", screen.hz, screen.minHz, screen.latchMs, screen.flags)
			p := start(t, "testscreen", flags+" "+bin+"/wayland bench --duration 100ms --out out")
			p.exits(0)
			m := p.report().Monitors[0]
			found := m.VariableRefresh
			if (found != nil) != (screen.minHz > 0) || !m.DeadlineMs.Known() || math.Abs(float64(m.DeadlineMs)-screen.latchMs) > 1.5 ||
				found != nil && (math.Abs(float64(found.MinHz)/screen.minHz-1) > 0.1 || math.Abs(float64(found.MaxHz)/screen.hz-1) > 0.05) {
				return fmt.Errorf("%s: the range is %v, and the deadline %v ms", flags, found, m.DeadlineMs)
			}
			return nil
		})
	}
}
