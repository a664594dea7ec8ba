//go:build linux

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/virtual"
)

// script runs a line of shell in which $APP is the X11 build.
func script(t *testing.T, line string) *program {
	t.Helper()
	t.Setenv("APP", filepath.Join(bin, "x11"))
	return launch(t, "bash", "-c", line)
}

func TestWaylandClosesWhileEventsArrive(t *testing.T) {
	virtual.Sway(t, "60,60")
	t.Setenv("LIBDECOR_PLUGIN_DIR", t.TempDir())
	storm := exec.CommandContext(t.Context(), "sh", "-c", "while swaymsg -q focus output HEADLESS-2; do swaymsg -q focus output HEADLESS-1; done")
	if err := storm.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = storm.Wait() })
	for range 5 {
		start(t, "wayland", "--duration 500ms").exits(0)
	}
}

func TestWaylandDesktopThatGoesAwayLosesNothing(t *testing.T) {
	virtual.Sway(t, "60")
	p := startApp(t, "wayland", "")
	p.do("swaymsg exit || true")
	p.finishAndReplay()
}

func TestX11BenchConnectsOnce(t *testing.T) {
	virtual.XvfbWith(t, "-terminate") // It ends when its last client leaves.
	start(t, "x11", "bench --duration 100ms --out out").exits(0)
}

func TestX11ServerThatDiesLosesNothing(t *testing.T) {
	server := virtual.XvfbWith(t)
	p := startApp(t, "x11", "--size 320x180 --cpuprofile cpu.prof")
	_ = server.Signal(syscall.SIGTERM)
	summary, _ := p.finishWith(1)
	if int(summary.Ticks) < p.ticks()-3 || p.read("cpu.prof") == "" || !strings.Contains(p.read("stderr"), "X server") {
		t.Errorf("%+v\n%s", summary, p.read("stderr"))
	}

	server = virtual.XvfbWith(t)
	p = start(t, "x11", "bench --duration 1500ms --out out")
	p.await("the first run", func() bool { return strings.Contains(p.read("stderr"), "(1/4)") })
	_ = server.Signal(syscall.SIGTERM)
	p.exits(1)
	if !p.report().Partial || len(p.report().Monitors[0].Runs) == 0 {
		t.Error(&p.stdout)
	}
}

func TestX11HangUpPutsTheVideoModeBack(t *testing.T) {
	virtual.Xvfb(t)
	p := script(t, `set -e
		for mode in "fast 100" "slow 60"; do
			xrandr --newmode $mode 640 660 680 1400 360 370 380 800
			xrandr --addmode screen ${mode% *}
		done
		xrandr --output screen --mode fast
		exec $APP bench --all-modes --duration 500ms --out out`)
	mode := func() string { return p.do(`xrandr | awk '/\*/ { print $1 }'`) }
	p.await("the other mode", func() bool { return mode() == "slow" })
	// The first mode's runs were saved before its window closed.
	if len(p.report().Monitors) != 1 {
		t.Error(p.read("out/report.json"))
	}
	p.signal(syscall.SIGHUP)
	p.exits(1)
	if mode() != "fast" {
		t.Error("the mode is", mode())
	}
}

func TestKilledRunKeepsAllButItsLastSecond(t *testing.T) {
	virtual.Xvfb(t)
	p := startApp(t, "x11", "--size 320x180")
	p.runOn(100)
	p.signal(syscall.SIGKILL)
	p.exits(-1)
	if number(p.table("log.csv")[len(p.table("log.csv"))-1][4]) < 50 {
		t.Error(p.read("log.csv"))
	}
}

func TestHangUpIsIgnoredUnderNohup(t *testing.T) {
	virtual.Xvfb(t)
	p := script(t, `trap "" HUP; exec $APP --size 320x180 --record game.rec`)
	p.runOn(10)
	p.signal(syscall.SIGHUP)
	p.runOn(30)
	p.signal(syscall.SIGTERM)
	p.exits(0)
}

// None of these would end by itself within the half minute that the test gives it.
func TestEveryCommandEndsWhenToldTo(t *testing.T) {
	virtual.Xvfb(t)
	// A FIFO that is open for reading and never read is a full pipe, once 64 kB have gone in.
	const full = "exec 9<>fifo; head -c 65536 /dev/zero >&9; "
	for line, code := range map[string]int{
		"exec $APP trace --scene swarm --balls 500000 --tick 10000 --refresh 1 --cpuprofile cpu.prof": 0,
		full + "exec $APP trace --duration 1h >&9":                                                    1,
		"exec $APP trace --frame-times fifo":                                                          1,
		"exec $APP trace --replay fifo":                                                               1,
		full + "exec $APP --size 64x64 --log fifo":                                                    1,
		"exec $APP --size 64x64 --duration 100ms --screenshot fifo":                                   1,
		full + "exec $APP monitors >&9":                                                               1,
		full + "exec $APP bench --out out --duration 1m 2>&9":                                         1,
	} {
		p := script(t, "mkfifo fifo; "+line)
		p.await("it to catch signals", func() bool {
			name, _ := os.Readlink(p.proc("exe"))
			return filepath.Base(name) == "x11"
		})
		time.Sleep(time.Second)
		limit := time.AfterFunc(30*time.Second, func() { _ = p.cmd.Process.Kill() })
		p.signal(syscall.SIGTERM)
		p.exits(code)
		limit.Stop()
		if code == 0 && (!strings.HasPrefix(p.stdout.String(), "Frame,") || p.read("cpu.prof") == "") {
			t.Errorf("%s lost its output", line)
		}
		if strings.Contains(line, "bench") && !p.report().Partial {
			t.Errorf("%s lost its report", line)
		}
	}
}

func TestClosedStdoutLosesNoFile(t *testing.T) {
	virtual.Xvfb(t)
	const closed = `mkfifo fifo; exec 8<>fifo 9>fifo 8<&-; exec >&9 $APP `
	p := script(t, closed+"--size 320x180 --duration 200ms --screenshot shot.png --log log.csv --cpuprofile cpu.prof")
	p.exits(1)
	if p.picture("shot.png").Bounds().Dx() != 320 || len(p.table("log.csv")) == 0 || p.read("cpu.prof") == "" || !strings.Contains(p.read("stderr"), "broken pipe") {
		t.Error(p.read("stderr"))
	}
	p = script(t, closed+"bench --duration 100ms --out out")
	p.exits(1)
	if p.report().Partial {
		t.Error(p.read("stderr"))
	}
	p = script(t, closed+"trace --duration 1h")
	p.exits(1)
	if p.read("stderr") != "" {
		t.Error(p.read("stderr"))
	}
}
