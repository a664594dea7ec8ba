package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/framelog"
)

const ms = time.Millisecond

// runOf makes a run that advances by each frame's own interval, as the textbook loop does.
func runOf(intervals ...time.Duration) Run {
	s := Samples{Interpolation: "linear", VSync: true, PixelsPerSecond: 500}
	var now time.Duration
	for i, interval := range intervals {
		now += interval
		s.Rows = append(s.Rows, framelog.Row{Frame: int64(i + 1), Interval: interval, Animation: now, Steps: int(interval / (10 * ms))})
	}
	return Run{Samples: s}
}

func reportOf(name string, run Run) *Report {
	r := New("test", time.Unix(0, 0))
	r.Monitors = []Monitor{{Number: 1, Name: name, ReportedHz: 100, Hash: "a", Runs: []Run{run}}}
	r.Finish(false)
	return &r
}

func steady(n int) []time.Duration { return slices.Repeat([]time.Duration{10 * ms}, n) }

func TestWorkedExample(t *testing.T) {
	intervals := steady(1000)
	for i := 100; i <= 500; i += 100 {
		intervals[i] = 100 * ms
	}
	m := reportOf("m", runOf(intervals...)).Monitors[0]
	r := m.Runs[0]
	got := fmt.Sprintln(r.FPS.Text(1), r.Low1.Text(1), r.Low01.Text(1), r.FrameTime, r.Missed, r.Steps, m.MeasuredHz, r.Error.Mean.Text(3), r.Error.P99, r.ErrorPixels.P99)
	// Each long frame is 90 ms wrong twice: when it is shown late, and when it is made up for.
	if want := "95.7 18.2 10.0 {10 10 10 100} 45 map[1:995 10:5] 100 0.902 90 45\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestTooFewFramesGiveNA(t *testing.T) {
	r := reportOf("m", runOf(steady(99)...))
	run := r.Monitors[0].Runs[0]
	stored, err := json.Marshal(run)
	if run.Low1.Text(1) != "n/a" || run.FrameTime.P99.known() || run.FrameTime.P95 != 10 || err != nil || !bytes.Contains(stored, []byte(`"p99":null`)) {
		t.Errorf("%s, %v", stored, err)
	}
	if r = reportOf("m", runOf(10*ms)); r.CheckError(time.Hour) == nil || Folder(t.TempDir()).Write(r) != nil {
		t.Error("one frame should make a report, but pass no limit")
	}
}

func TestVerdictsAndWarnings(t *testing.T) {
	unsynced, hidden := runOf(steady(200)...), runOf(append(steady(200), time.Second)...)
	unsynced.Samples.VSync = false
	for want, run := range map[string]Run{
		"Smooth":                      runOf(steady(200)...),
		"Uneven":                      runOf(slices.Repeat([]time.Duration{9 * ms, 11 * ms}, 100)...),
		"Slow":                        runOf(slices.Repeat([]time.Duration{20 * ms}, 100)...),
		"Stutters":                    runOf(append(steady(100), 50*ms)...),
		"trusted: vsync did not hold": unsynced,
		"hidden":                      hidden,
	} {
		var out strings.Builder
		if err := reportOf("m", run).Print(&out); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("want %q in:\n%s", want, &out)
		}
	}
	r := reportOf("m", runOf(slices.Repeat([]time.Duration{9 * ms, 11 * ms}, 100)...))
	if r.CheckError(2*ms) != nil || r.CheckError(1999*time.Microsecond) == nil {
		t.Error("an error of 2 ms should pass a limit of 2 ms, and no lower one")
	}
	r.Monitors = append(r.Monitors, r.Monitors[0])
	r.Monitors[1].Hash = "b"
	if r.Finish(false); r.HashesSame || !strings.Contains(r.Sameness(), "NOT") {
		t.Error(r.Sameness())
	}
}

func TestMonitorNameStaysText(t *testing.T) {
	r := reportOf("=1+1,../<script>x</script>\x1b[2J", runOf(steady(50)...))
	dir := t.TempDir()
	var out strings.Builder
	if err := errors.Join(Folder(dir).Write(r), r.Print(&out)); err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(filepath.Join(dir, "report.html"))
	if bytes.Contains(page, []byte("<script")) || !bytes.Contains(page, []byte("&lt;script&gt;x")) || bytes.Count(page, []byte("<svg")) != 2 || strings.Contains(out.String(), "\x1b") {
		t.Errorf("%s\n%s", page, &out)
	}
	if _, err := os.Stat(filepath.Join(dir, "frames-1-1-1-..-script-x-script-2J-linear.csv")); err != nil {
		t.Error(err)
	}
}

func TestEarlierReportIsNeverReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	first, err := Claim("", time.Unix(0, 0))
	second, _ := Claim("", time.Unix(0, 0))
	if err != nil || first == second || first.Write(reportOf("m", runOf(steady(5)...))) != nil {
		t.Fatal(first, second, err)
	}
	for _, path := range []string{string(first), filepath.Join(string(first), "report.json", "below")} {
		if _, err := Claim(path, time.Now()); err == nil {
			t.Errorf("%s was claimed", path)
		}
	}
}

func TestFormat1StillOpensWhole(t *testing.T) {
	file, err := os.Open("testdata/v1.json")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields()
	var r Report
	if err := decoder.Decode(&r); err != nil || r.Format != 1 || r.Monitors[0].MeasuredHz != 144 || r.Monitors[0].Runs[1].Interpolation != "off" {
		t.Errorf("%+v, %v", r, err)
	}
}
