//go:build linux

package e2e

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/app"
	"github.com/evenstep/evenstep/internal/virtual"
)

// The frame log's columns of presentation times.
const displayChange, animationError = 9, 10

const sweep = "--scene sweep --hud=false --fullscreen "

// onTestscreen runs the app to its end. Its own output goes to stderr there.
func onTestscreen(t *testing.T, screen, args string) (p *program, summary app.Summary, rows [][]string) {
	t.Helper()
	p = start(t, "testscreen", screen+" -log screen.csv "+bin+"/wayland --json --log log.csv "+args)
	p.exits(0)
	err := json.Unmarshal([]byte(p.read("stderr")), &summary)
	if err != nil || !strings.Contains(p.stdout.String(), `"exit":0`) {
		t.Fatal(err, p.read("stderr"), &p.stdout)
	}
	return p, summary, p.table("log.csv")
}

func (p *program) table(name string) [][]string {
	p.Helper()
	rows, err := csv.NewReader(strings.NewReader(p.read(name))).ReadAll()
	if err != nil || len(rows) < 2 {
		p.Fatalf("%s has %d rows: %v", name, len(rows), err)
	}
	return rows[1:]
}

func measuredIntervals(rows [][]string) (intervals []float64) {
	for _, row := range rows {
		if row[displayChange] != "NA" {
			intervals = append(intervals, number(row[displayChange]))
		}
	}
	return intervals
}

// measuredRun returns the logged intervals, and the screen's log, of a run that has a presentation time for every frame.
func measuredRun(t *testing.T, screen, args string) (logged []float64, shown [][]string) {
	t.Helper()
	repeatIfStalled(t, func() error {
		p, summary, rows := onTestscreen(t, screen, args)
		logged, shown = measuredIntervals(rows), p.table("screen.csv")
		if summary.LatencyMs <= 0 || summary.AllocsPerFrame > 0.5 {
			t.Fatalf("%s: %+v", screen, summary)
		}
		// The screen also saw the blank frame before the first.
		if summary.ShowTimes != "measured" || len(logged) < len(shown)-2 {
			return fmt.Errorf("%s: %d intervals for %d frames; %+v", screen, len(logged), len(shown), summary)
		}
		return nil
	})
	return logged, shown
}

func TestLoggedShowIntervalsAreTheScreensOwn(t *testing.T) {
	for screen, args := range map[string]string{
		"-hz 59.94 -jitter 2ms": "--lag 12ms..22ms", "-hz 144 -vrr 48": "--fps 100", "-hz 60": "--pacing uncapped --fps 200",
	} {
		logged, shown := measuredRun(t, screen, sweep+"--duration 2s "+args)
		shown = shown[len(shown)-len(logged)-1:]
		for i, interval := range logged {
			if want := number(shown[i+1][3]) - number(shown[i][3]); math.Abs(interval-want) > 1e-5 {
				t.Fatalf("%s: interval %d is %v, and the screen's %v", screen, i, interval, want)
			}
		}
	}
}

// Unaimed, no frame of 20 ms is drawn for a whole number of refresh periods. This holds however slow the machine is.
func TestSlowFramesAreAimedInTheRealWindow(t *testing.T) {
	for args, aimed := range map[string]bool{"": true, "--aim=false": false} {
		_, _, rows := onTestscreen(t, "-hz 60", sweep+"--duration 2s --lag 20ms "+args)
		rows = rows[len(rows)/2:]
		exact := slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return math.Abs(number(row[animationError])) > 0.01 })
		if (len(exact) > len(rows)/2) != aimed {
			t.Errorf("%q: %d of %d frames have no error", args, len(exact), len(rows))
		}
	}
}

func TestMissingFeedbackIsEstimated(t *testing.T) {
	for _, feedback := range []string{"off", "silent"} {
		_, summary, rows := onTestscreen(t, "-feedback "+feedback, sweep+"--duration 2s --pacing low-latency")
		if summary.ShowTimes != "estimated" || len(measuredIntervals(rows)) > 0 || int64(len(rows)) != summary.Frames {
			t.Errorf("%s: %+v", feedback, summary)
		}
	}
}

func TestRefreshRateIsTheScreensHoweverFewFramesAreDrawn(t *testing.T) {
	_, summary, _ := onTestscreen(t, "-hz 143.86", sweep+"--duration 2s --lag 30ms")
	if math.Abs(summary.MeasuredHz-143.86) > 0.01 || !summary.VSync {
		t.Errorf("%+v", summary)
	}
}

func TestFlashAnswersKeys(t *testing.T) {
	p, _, _ := onTestscreen(t, "-keys -warm-up 0s", "--scene flash --fullscreen --duration 2s --pacing low-latency")
	colours := map[string]int{}
	for _, row := range p.table("screen.csv")[1:] {
		colours[row[5]]++
	}
	if len(colours) != 2 || !strings.Contains(p.stdout.String(), "latency_refreshes") {
		t.Error(colours, &p.stdout)
	}
}

func TestGNOMEGivesPresentationTimes(t *testing.T) {
	virtual.Mutter(t)
	repeatIfStalled(t, func() error {
		summary, rows := startApp(t, "wayland", sweep+"--duration 3s").finishAndReplay()
		measured := len(measuredIntervals(rows))
		if measured < len(rows)*9/10 || summary.ShowTimes != "measured" || math.Abs(summary.MeasuredHz-60) > 1 {
			return fmt.Errorf("%d of %d frames were measured; %+v", measured, len(rows), summary)
		}
		return nil
	})
}

// Desktops misreport the period both ways. A panel with VRR misses only when it has to repeat a frame.
func TestMissedVBlanksAreTheScreensOwnWhateverPeriodIsClaimed(t *testing.T) {
	for _, screen := range []string{"-hz 60 -period zero", "-hz 144 -vrr 30 -period mode", "-hz 144 -vrr 60 -period zero"} {
		repeatIfStalled(t, func() error {
			p := start(t, "testscreen", screen+" -warm-up 0s "+bin+"/spikes -for 3s")
			p.exits(0)
			var ours struct {
				Missed int `json:"counted_missed"`
			}
			var screens struct {
				Monitors []struct{ Missed int }
				Version  int `json:"presentation_version"`
			}
			err := cmp.Or(json.Unmarshal([]byte(p.read("stderr")), &ours), json.Unmarshal(p.stdout.Bytes(), &screens))
			if err != nil || screens.Version != 2 {
				t.Fatal(err, p.read("stderr"), &p.stdout)
			}
			// The screen also counts the vblanks before the first frame, and the loop needs a few frames to see through the claim.
			const atTheStart = 4
			want := screens.Monitors[0].Missed
			if ours.Missed > want+atTheStart || ours.Missed < want-atTheStart {
				return fmt.Errorf("%s: counted %d, and the screen %d", screen, ours.Missed, want)
			}
			return nil
		})
	}
}

// Headless sway offers presentation feedback and never answers. Weston's contradict its own period.
func TestDesktopsWithBadFeedbackDoNotStall(t *testing.T) {
	for name, desktop := range map[string]func(testing.TB){"sway": func(t testing.TB) { virtual.Sway(t, "60") }, "Weston": virtual.Weston} {
		t.Run(name, func(t *testing.T) {
			desktop(t)
			for _, pacing := range []string{"vsync", "low-latency"} {
				summary, _ := startApp(t, "wayland", sweep+"--duration 2s --pacing "+pacing).finishAndReplay()
				if summary.ShowTimes != "estimated" || summary.DroppedMs > 0 || summary.Frames < 20 {
					t.Errorf("%s: %+v", pacing, summary)
				}
			}
		})
	}
}

func TestBenchAgreesWithTheScreensOwnLog(t *testing.T) {
	p := start(t, "testscreen", "-hz 59.94 -jitter 2ms -warm-up 0s -log screen.csv "+bin+"/wayland bench --duration 500ms --out out")
	p.exits(0)
	r, shown := p.report(), p.table("screen.csv")
	m := r.Monitors[0]
	// The screen's log starts with the warm-up and ends with the probe, whose picture stands still. The report leaves out both.
	const refresh, x, warmUp = 1, 4, 120
	for still := shown[len(shown)-1][x]; shown[len(shown)-1][x] == still; {
		shown = shown[:len(shown)-1]
	}
	missedSince := func(refreshes float64) int {
		rest := shown[slices.IndexFunc(shown, func(row []string) bool { return number(row[refresh])-number(shown[0][refresh]) >= refreshes }):]
		return int(number(rest[len(rest)-1][refresh])-number(rest[0][refresh])) - (len(rest) - 1)
	}
	if !m.Measured() || math.Abs(float64(m.MeasuredHz)-59.94) > 0.01 || len(m.LatencyMs) != 4 || m.Missed > missedSince(0) || m.Missed < missedSince(warmUp+30)-1 {
		t.Errorf("the screen missed %d\n%s", missedSince(warmUp), p.read("stderr"))
	}
	swarm := p.do(bin + "/wayland trace --duration 2s --scene " + r.HashScene + " | awk -F, '$5 == 90 { print $9 }'")
	if m.Hash != swarm {
		t.Errorf("the hash is %s, and the scene's own %s", m.Hash, swarm)
	}
}
