//go:build linux

package e2e

import (
	"fmt"
	"image"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/evenstep/evenstep/internal/virtual"
)

const window = "xdotool search --name Evenstep "

// Xvfb has no vsync. However slow the machine, the loop must not outrun its timer, and must step all the time that it kept.
// Frames run free until it is sure that vsync has failed, and a busy machine makes it look again, so most of the time is enough.
func TestX11PacesItselfAndStepsAllItsTime(t *testing.T) {
	virtual.Xvfb(t)
	repeatIfStalled(t, func() error {
		p := start(t, "x11", "--scene sweep --size 320x180 --duration 3s --smoothing=false --json --log log.csv --screenshot shot.png")
		summary, rows := p.finish()
		const shortestPacedMs = 1000.0 / 90
		keptMs, unpacedMs := -summary.DroppedMs, 0.0
		for _, row := range rows {
			keptMs += number(row[1])
			if number(row[1]) < shortestPacedMs {
				unpacedMs += number(row[1])
			}
		}
		if math.Abs(float64(summary.Ticks)-keptMs*60/1000) > 1.5 || strings.Count(p.read("stderr"), "vsync") > 1 {
			t.Fatalf("%+v\n%s", summary, p.read("stderr"))
		}
		if size := p.picture("shot.png").Bounds().Size(); size != image.Pt(320, 180) {
			t.Fatalf("the screenshot is %v", size)
		}
		if unpacedMs > keptMs/20 { // Only the few frames that show that vsync has failed run free.
			return fmt.Errorf("%.0f of %.0f ms were unpaced: %+v", unpacedMs, keptMs, summary)
		}
		return nil
	})
}

func TestX11EndsCleanly(t *testing.T) {
	virtual.Xvfb(t)
	for _, end := range []func(*program){
		func(p *program) { p.do(window + "windowfocus --sync; xdotool key Escape") },
		func(p *program) { p.signal(os.Interrupt) },
		func(p *program) { p.signal(syscall.SIGTERM) },
		func(p *program) { p.signal(syscall.SIGHUP) },
	} {
		p := startApp(t, "x11", "--size 320x180")
		end(p)
		p.finishAndReplay()
		if !strings.Contains(p.read("game.rec"), "\nend ") {
			t.Error("the recording has no end")
		}
	}
}

func TestOldOpenGLIsRefusedAndLosesNothing(t *testing.T) {
	virtual.Xvfb(t)
	t.Setenv("MESA_GL_VERSION_OVERRIDE", "3.3")
	p := start(t, "x11", "--log log.csv")
	p.exits(1)
	said := p.read("stderr")
	if strings.Count(said, "\n") != 1 || !strings.Contains(said, "OpenGL 4.1") || p.do("ls") != "stderr" {
		t.Error(said)
	}
}

func TestX11PlayerFollowsKeysUntilFocusIsLost(t *testing.T) {
	virtual.Xvfb(t)
	p := startApp(t, "x11", "--scene player --size 320x180 --speed 10")
	p.do(window + "windowfocus --sync; xdotool keydown a keydown d")
	p.runOn(10)
	p.do("xdotool keyup a")
	p.runOn(30)
	p.do("xdotool windowfocus $(xdotool search --maxdepth 0 --name '')")
	p.runOn(40)
	p.signal(os.Interrupt)
	_, rows := p.finishAndReplay()
	last, earlier := rows[len(rows)-1], rows[len(rows)-4]
	if number(last[6]) < 153 || last[6] != earlier[6] || number(last[7]) != 75 {
		t.Errorf("%v, then %v", earlier, last)
	}
}

func TestX11WindowChangesLeaveThePhysicsAlone(t *testing.T) {
	virtual.Xvfb(t)
	p := startApp(t, "x11", "--size 320x180 --screenshot shot.png")
	for _, command := range []string{
		window + "windowsize 1 1", window + "windowsize 300 500", window + "windowfocus --sync; xdotool key F11",
		"xrandr --fb 1400x900 --output screen --off",
	} {
		p.do(command)
		p.runOn(20)
	}
	p.signal(os.Interrupt)
	p.finishAndReplay()
}

func TestX11HiddenWindowPausesUnlessToldToRun(t *testing.T) {
	virtual.Xvfb(t)
	p := startApp(t, "x11", "--size 320x180")
	p.do(window + "windowunmap")
	p.awaitStandstill()
	p.do(window + "windowmap")
	p.runOn(10)
	p.signal(os.Interrupt)
	if summary, _ := p.finishAndReplay(); summary.DroppedMs < 250 {
		t.Errorf("%+v", summary)
	}

	p = startApp(t, "x11", "--size 320x180 --run-hidden")
	p.do(window + "windowunmap")
	p.runOn(60)
	p.signal(os.Interrupt)
	if summary, _ := p.finishAndReplay(); summary.DroppedMs != 0 {
		t.Errorf("%+v", summary)
	}
}

func TestX11BenchSaysThatVSyncDidNotHold(t *testing.T) {
	virtual.Xvfb(t)
	p := start(t, "x11", "bench --all-modes --duration 300ms --max-error 1ns --out out")
	p.exits(1)
	r := p.report()
	m, verdict := r.Monitors[0], "Cannot tell"
	if m.Freezes > 0 { // The machine itself stalled.
		verdict = "Froze"
	}
	if r.Partial || m.VSync || len(m.Runs) != 4 || !slices.Contains(m.Warnings, "software rendering") ||
		!strings.Contains(p.stdout.String(), "vsync did not hold") || !strings.Contains(p.read("stderr"), "fails --max-error. "+verdict) {
		t.Error(&p.stdout, p.read("stderr"))
	}
}

func TestX11StoppedBenchKeepsWhatHadFinished(t *testing.T) {
	virtual.Xvfb(t)
	for _, command := range []string{"kill -INT $PID", "kill -HUP $PID", "xdotool key Escape", "xrandr --fb 1400x900 --output screen --off"} {
		p := start(t, "x11", "bench --duration 1500ms --out out")
		p.await("the first run", func() bool { return strings.Contains(p.read("stderr"), "(1/4)") })
		p.do(strings.Replace(command, "$PID", strconv.Itoa(p.cmd.Process.Pid), 1))
		p.exits(1)
		r := p.report()
		if !r.Partial || len(r.Monitors[0].Runs) > 3 || p.read("out/"+r.Monitors[0].Runs[0].Log) == "" {
			t.Errorf("%s: %+v", command, r)
		}
	}
}

func TestX11BenchNoticesAFreezeAndABusyComputer(t *testing.T) {
	virtual.Xvfb(t)
	for range 2 * runtime.NumCPU() {
		launch(t, "/bin/sh", "-c", "while :; do :; done")
	}
	p := start(t, "x11", "bench --duration 600ms --require-smooth --out out")
	p.await("the first run", func() bool { return strings.Contains(p.read("stderr"), "(1/4)") })
	p.do(fmt.Sprintf("kill -STOP %d; sleep 0.2; kill -CONT %[1]d", p.cmd.Process.Pid))
	p.exits(1)
	m := p.report().Monitors[0]
	if !strings.HasPrefix(m.Verdict, "Froze") || !slices.Contains(m.Warnings, "the computer was busy") {
		t.Error(&p.stdout)
	}
}
