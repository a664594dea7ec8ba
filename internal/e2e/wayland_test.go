//go:build linux

package e2e

import (
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/virtual"
)

// Sway rounds a period down to whole milliseconds. A slow machine can only stay further under these.
const most60Hz, most144Hz = 1.05 * 1000 / 16, 1.05 * 1000 / 6

// How fast it follows is for the tests on a fake clock, and for testscreen.
func TestWaylandSwapsPaceTheFramesUntilTheWindowIsClosed(t *testing.T) {
	virtual.Sway(t, "60,144")
	p := startApp(t, "wayland", "--scene sweep --hud=false --monitor HEADLESS-2")
	p.runOn(150)
	p.do("swaymsg '[title=Evenstep] kill'")
	summary, _ := p.finishAndReplay()
	if summary.FPS > most144Hz || p.read("stderr") != "" {
		t.Errorf("%+v\n%s", summary, p.read("stderr"))
	}
}

func TestWaylandMovesAndScaleLeaveThePhysicsAlone(t *testing.T) {
	virtual.Sway(t, "144,60")
	p := startApp(t, "wayland", "--screenshot shot.png")
	for _, command := range []string{"move container to output HEADLESS-2", "'[title=Evenstep] fullscreen enable'", "output HEADLESS-2 scale 2"} {
		p.do("swaymsg " + command)
		p.runOn(40)
	}
	p.signal(os.Interrupt)
	summary, _ := p.finishAndReplay()
	size := p.picture("shot.png").Bounds().Size()
	if size != image.Pt(640, 360) || summary.MeasuredHz > 70 {
		t.Errorf("%v, %+v", size, summary)
	}
}

func TestWaylandHiddenWindowFreezesSuspendsAndStillEnds(t *testing.T) {
	virtual.Sway(t, "60")
	p := startApp(t, "wayland", "")
	for _, extra := range []time.Duration{0, 2200 * time.Millisecond} {
		p.do("swaymsg workspace 9")
		p.awaitStandstill()
		time.Sleep(extra)
		p.do("swaymsg workspace 1")
		p.runOn(60)
	}
	p.do("swaymsg workspace 9")
	p.awaitStandstill()
	p.signal(syscall.SIGTERM)
	summary, rows := p.finish()
	caughtUp := slices.ContainsFunc(rows, func(row []string) bool { return number(row[3]) >= 17 })
	suspended := slices.ContainsFunc(rows, func(row []string) bool { return number(row[1]) > 2400 && number(row[3]) < 5 })
	if !caughtUp || !suspended || summary.DroppedMs < 2400 {
		t.Errorf("caught up %v, suspended %v, %+v", caughtUp, suspended, summary)
	}
}

func TestWaylandBenchMeasuresEachMonitor(t *testing.T) {
	virtual.Sway(t, "60,144")
	p := start(t, "wayland", "bench --duration 400ms --simulate 75 --out out")
	p.exits(0)
	r := p.report()
	if len(r.Monitors) != 3 || !r.HashesSame || r.Partial {
		t.Fatal(&p.stdout)
	}
	slow, fast, simulated := r.Monitors[0], r.Monitors[1], r.Monitors[2]
	if slow.MeasuredHz > most60Hz || fast.MeasuredHz > most144Hz || fast.Name != "HEADLESS-2" || len(fast.Runs) != 4 || !simulated.Simulated {
		t.Error(&p.stdout)
	}
	list := p.do(p.cmd.Path + " monitors --json")
	if !strings.Contains(list, `"name":"HEADLESS-2"`) || !strings.Contains(list, `"refresh_hz":144`) {
		t.Error(list)
	}
}

// soundless is what is said on a machine with no sound card.
var soundless = regexp.MustCompile(`(ALSA lib |.*playing without sound).*\n`)

func TestExamplesDrawMoveAndClose(t *testing.T) {
	virtual.Sway(t, "60")
	mains, _ := filepath.Glob("../../examples/*/main.go")
	if len(mains) != 8 {
		t.Fatal(mains)
	}
	for _, main := range mains {
		p := start(t, filepath.Base(filepath.Dir(main)), "")
		pictures := map[string]bool{}
		p.await(main+" to move", func() bool {
			pictures[p.do("grim - | cksum")] = true
			return len(pictures) > 5
		})
		p.do("swaymsg kill")
		p.exits(0)
		if said := soundless.ReplaceAllString(p.read("stderr"), ""); said != "" {
			t.Error(main, said)
		}
	}
}
