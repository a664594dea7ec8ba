package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/report"
)

func TestFailuresNameTheirCause(t *testing.T) {
	t.Setenv("DISPLAY", "")
	for args, want := range map[string]string{
		"":                                    "no display",
		"monitors":                            "no display",
		"bench":                               "--simulate",
		"--log nowhere/log.csv":               "nowhere/log.csv",
		"--screenshot testdata":               "folder",
		"trace --frame-times nowhere":         "no such file",
		"trace --frame-times testdata/v1.rec": "line 1",
		"trace --replay testdata/v1.csv":      "not a recording",
		"bench --simulate 60 --out cli.go/a":  "cannot make a folder",
	} {
		out, errs, code := run(args)
		if code != 1 || out != "" || !strings.Contains(errs, want) {
			t.Errorf("%q: exit %d, %q", args, code, errs)
		}
	}
	if _, errs, code := run("--replay testdata/v1.rec --record testdata/../testdata/v1.rec"); code != 2 || !strings.Contains(errs, "two flags") {
		t.Errorf("exit %d, %q", code, errs)
	}
}

func TestSimulatedBenchNeedsNoDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	dir := t.TempDir()
	out, errs, code := run("bench --simulate 59.94,120 --max-error 1us --out " + dir)
	stored, err := os.ReadFile(filepath.Join(dir, "report.json"))
	var r report.Report
	if code != 0 || err != nil || json.Unmarshal(stored, &r) != nil || !strings.Contains(out, "simulated 59.94 Hz") {
		t.Fatal(out, errs, err)
	}
	// At 120 Hz with no interpolation, frames advance 0 and two refresh periods by turns.
	m := r.Monitors[1]
	if !r.HashesSame || !m.Simulated || r.Monitors[0].MeasuredHz != 59.94 || m.Runs[1].Error.Mean.Text(3) != "8.333" || m.Runs[1].Frames != 240 {
		t.Errorf("%s", stored)
	}
}

func TestOutputsThatAreOneFileAreRefusedAndLeaveNothing(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Chdir(t.TempDir())
	for _, err := range []error{
		os.Mkdir("dir", 0o777), os.Symlink("dir", "alias"), os.Symlink("new", "dangling"), os.Symlink("dangling", "chain"),
		os.WriteFile("old", []byte("kept"), 0o666), os.Link("old", "hard"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range []string{
		"--log new --record dangling", "--log chain --screenshot new", "--log dir/a --cpuprofile alias/a",
		"--record hard --log old", "trace --frame-times old --cpuprofile hard",
	} {
		if _, errs, code := run(args); code != 2 || !strings.Contains(errs, "one file") {
			t.Errorf("%s: exit %d, %q", args, code, errs)
		}
	}
	stdout, err := os.OpenFile("old", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer stdout.Close()
	var errs strings.Builder
	if code := Main([]string{"--log", "hard"}, stdout, &errs); code != 2 || !strings.Contains(errs.String(), "stdout") {
		t.Errorf("exit %d, %q", code, &errs)
	}
	files, _ := filepath.Glob("*")
	inside, _ := filepath.Glob("dir/*")
	kept, _ := os.ReadFile("old")
	if strings.Join(append(files, inside...), " ") != "alias chain dangling dir hard old" || string(kept) != "kept" {
		t.Error(files, inside, string(kept))
	}
}
