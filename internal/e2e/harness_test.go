//go:build linux

package e2e

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/app"
	"github.com/evenstep/evenstep/internal/report"
)

var bin string

func TestMain(m *testing.M) {
	flag.Parse()
	if testing.Short() {
		fmt.Println("-short leaves out the end-to-end tests")
		return
	}
	var err error
	if bin, err = os.MkdirTemp("", "evenstep-e2e"); err != nil {
		log.Fatal(err)
	}
	for _, args := range [][]string{
		{"-o", bin + "/x11", "../.."},
		{"-tags", "wayland", "-o", bin + "/wayland", "../.."},
		{"-tags", "wayland", "-o", bin + "/", "../../examples/...", "../../tools/peers/spikes"},
		{"-o", bin + "/presses-x11", "./presses"},
		{"-tags", "wayland", "-o", bin + "/presses-wayland", "./presses"},
		{"-C", "../../examples/crates", "-tags", "wayland", "-o", bin + "/", "."},
		{"-C", "../../examples/shooter", "-tags", "wayland", "-o", bin + "/", "."},
		{"-C", "../../examples/shooter", "-o", bin + "/shooter-x11", "."},
		{"-C", "../../tools/testscreen", "-o", bin + "/testscreen", "."},
		{"-o", bin + "/launcher", "../../tools/launcher"},
		{"-o", bin + "/judge", "../../tools/presentswap/judge"},
	} {
		if out, err := exec.Command("go", append([]string{"build"}, args...)...).CombinedOutput(); err != nil {
			log.Fatalf("%v\n%s", err, out)
		}
	}
	m.Run()
	_ = os.RemoveAll(bin)
}

// program is a running program, in a folder of its own.
type program struct {
	*testing.T
	cmd    *exec.Cmd
	stdout bytes.Buffer
}

func start(t *testing.T, name, args string) *program {
	t.Helper()
	return launch(t, filepath.Join(bin, name), strings.Fields(args)...)
}

func launch(t *testing.T, path string, args ...string) *program {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 90*time.Second)
	t.Cleanup(cancel)
	p := &program{T: t, cmd: exec.CommandContext(ctx, path, args...)}
	p.cmd.Dir, p.cmd.Stdout = t.TempDir(), &p.stdout
	stderr, err := os.Create(filepath.Join(p.cmd.Dir, "stderr"))
	if err == nil {
		defer stderr.Close()
		p.cmd.Stderr = stderr
		err = p.cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// startApp waits for the first steps. The recording, written at once, is how ticks are watched.
func startApp(t *testing.T, backend, args string) *program {
	t.Helper()
	p := start(t, backend, "--json --log log.csv --record game.rec "+args)
	p.runOn(20)
	return p
}

func (p *program) read(name string) string {
	content, _ := os.ReadFile(filepath.Join(p.cmd.Dir, name))
	return string(content)
}

func (p *program) proc(name string) string { return fmt.Sprint("/proc/", p.cmd.Process.Pid, "/", name) }

func (p *program) ticks() int { return strings.Count(p.read("game.rec"), "\n") }

func (p *program) await(what string, done func() bool) {
	p.Helper()
	for deadline := time.Now().Add(30 * time.Second); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("gave up waiting for %s\n%s", what, p.read("stderr"))
		}
	}
}

func (p *program) runOn(ticks int) {
	p.Helper()
	goal := p.ticks() + ticks
	p.await("more steps", func() bool { return p.ticks() >= goal })
}

func (p *program) awaitStandstill() {
	p.Helper()
	p.await("the steps to stop", func() bool {
		before := p.ticks()
		time.Sleep(300 * time.Millisecond)
		return p.ticks() == before
	})
}

// do runs a tool such as xdotool or swaymsg.
func (p *program) do(command string) string {
	p.Helper()
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = p.cmd.Dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		p.Fatalf("%s: %v\n%s", command, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (p *program) signal(signal os.Signal) {
	p.Helper()
	if err := p.cmd.Process.Signal(signal); err != nil {
		p.Fatal(err)
	}
}

func (p *program) exits(code int) {
	p.Helper()
	if err := p.cmd.Wait(); p.cmd.ProcessState.ExitCode() != code {
		p.Fatalf("%v: %v, want exit %d\n%s", p.cmd.Args[1:], err, code, p.read("stderr"))
	}
}

// finish waits for a clean end, and checks that the log is complete.
func (p *program) finish() (app.Summary, [][]string) {
	p.Helper()
	return p.finishWith(0)
}

func (p *program) finishWith(code int) (summary app.Summary, rows [][]string) {
	p.Helper()
	p.exits(code)
	rows, err := csv.NewReader(strings.NewReader(p.read("log.csv"))).ReadAll()
	err = cmp.Or(err, json.Unmarshal(p.stdout.Bytes(), &summary))
	if err != nil || int64(len(rows)) != summary.Frames+1 {
		p.Fatalf("%d rows for %s: %v", len(rows), &p.stdout, err)
	}
	return summary, rows[1:]
}

// finishAndReplay also checks each step's hash against the same game with no window.
func (p *program) finishAndReplay() (app.Summary, [][]string) {
	p.Helper()
	summary, rows := p.finish()
	trace := p.do(p.cmd.Path + " trace --replay game.rec --refresh 37")
	if hash := rows[len(rows)-1][8]; !strings.HasSuffix(trace, ","+hash+",NA,NA") {
		p.Fatalf("the replay does not end on hash %s", hash)
	}
	return summary, rows
}

func (p *program) picture(name string) image.Image {
	p.Helper()
	img, err := png.Decode(strings.NewReader(p.read(name)))
	if err != nil {
		p.Fatal(err)
	}
	return img
}

func (p *program) report() (r report.Report) {
	p.Helper()
	err := json.Unmarshal([]byte(p.read("out/report.json")), &r)
	if err != nil || p.read("out/report.html") == "" {
		p.Fatal("no report: ", err, p.read("stderr"))
	}
	return r
}

func number(cell string) float64 {
	value, _ := strconv.ParseFloat(cell, 64)
	return value
}
