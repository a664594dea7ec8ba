//go:build linux

package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// onRig runs the X11 build to its end, with its swaps going through Present, and returns the path of the rig's log.
func onRig(t *testing.T, args string) (p *program, log string) {
	t.Helper()
	rig, err := filepath.Abs("../../tools/presentswap/run")
	if err != nil {
		t.Fatal(err)
	}
	p = launch(t, rig, append([]string{"60", "env", "RIG_LOG=rig.log", bin + "/x11"}, strings.Fields(args)...)...)
	p.exits(0)
	return p, filepath.Join(p.cmd.Dir, "rig.log")
}

func TestPresentTakesTheJudderOutOfASlowGameOnX11(t *testing.T) {
	repeatIfStalled(t, func() error {
		const slow = sweep + "--lag 20ms --duration 8s"
		_, aimed := onRig(t, slow)
		_, unaimed := onRig(t, slow+" --aim=false")
		verdict, err := exec.Command(bin+"/judge", "60", aimed, unaimed).CombinedOutput()
		if err != nil {
			return fmt.Errorf("%w\n%s", err, verdict)
		}
		t.Logf("%s", verdict)
		return nil
	})
}

func TestPresentGivesBenchMeasuredTimesOnX11(t *testing.T) {
	repeatIfStalled(t, func() error {
		p, _ := onRig(t, "bench --duration 500ms --out out")
		if report := p.read("out/report.json"); !strings.Contains(report, `"show_times": "measured"`) {
			return fmt.Errorf("no times are measured in %s", report)
		}
		return nil
	})
}
