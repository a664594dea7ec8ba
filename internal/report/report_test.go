package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/loop"
)

const ms = time.Millisecond

// takeOf makes a run that advances by each frame's own interval, as the textbook loop does.
func takeOf(intervals ...time.Duration) *Take {
	take := &Take{Interpolation: "linear", VSync: true, PixelsPerSecond: 500}
	var now time.Duration
	for i, interval := range intervals {
		now += interval
		take.Rows = append(take.Rows, framelog.Row{Frame: int64(i + 1), Interval: interval, Animation: now, Steps: int(interval / (10 * ms))})
	}
	return take
}

func named(interpolation string, take *Take) *Take {
	take.Interpolation = interpolation
	return take
}

func paced(pacing loop.Pacing, take *Take) *Take {
	take.Pacing, take.ForLatency = pacing, true
	return take
}

func reportOf(takes ...*Take) *Report {
	r := New("test", "", 1, time.Unix(0, 0))
	r.Monitors = []Monitor{{Number: 1, Name: "m", ReportedHz: 100, Hash: "a", Takes: takes}}
	r.Finish(false)
	return &r
}

func steady(n int) []time.Duration { return slices.Repeat([]time.Duration{10 * ms}, n) }

func with(gap time.Duration) *Take {
	return takeOf(slices.Concat(steady(100), []time.Duration{gap}, steady(100))...)
}

func printed(t *testing.T, r *Report) string {
	t.Helper()
	var out strings.Builder
	if err := r.Print(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWorkedExample(t *testing.T) {
	intervals := steady(1000)
	for i := 100; i <= 500; i += 100 {
		intervals[i] = 100 * ms
	}
	m := reportOf(takeOf(intervals...)).Monitors[0]
	r := m.Runs[0]
	got := fmt.Sprintln(r.FPS.Text(1), r.Low1.Text(1), r.Low01.Text(1), r.FrameTime, r.Missed, r.Steps, m.MeasuredHz, r.Error.Mean.Text(2), r.Error.P99, r.ErrorPixels.P99)
	// Each long frame is 90 ms wrong twice: when it is shown late, and when it is made up for.
	if want := "95.7 18.2 10.0 {10 10 10 100} 45 map[1:995 10:5] 100 0.90 90 45\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestTooFewFramesGiveNA(t *testing.T) {
	run := reportOf(takeOf(steady(99)...)).Monitors[0].Runs[0]
	stored, err := json.Marshal(run)
	if run.Low1.Text(1) != "n/a" || run.FrameTime.P99.Known() || run.FrameTime.P95 != 10 || err != nil || !bytes.Contains(stored, []byte(`"p99":null`)) {
		t.Errorf("%s, %v", stored, err)
	}
	r := reportOf(takeOf(10 * ms))
	if r.CheckError(time.Hour) == nil || Folder(t.TempDir()).Write(r) != nil {
		t.Error("one frame should make a report, but pass no limit")
	}
}

// jittery is a flawless game on a 240 Hz screen that misses two vblanks, and wakes it up to 3 ms late.
func jittery(measured bool) *Take {
	const period = time.Second / 240
	random, take := rand.New(rand.NewPCG(1, 1)), &Take{Interpolation: "linear", VSync: true}
	var shown, late time.Duration
	for i := range 2000 {
		row, wasLate := framelog.Row{Frame: int64(i)}, late
		gap := period
		if i == 700 {
			gap *= 3
		}
		// The lateness is skewed, as a desktop's is: mostly slight.
		late = time.Duration(math.Pow(random.Float64(), 3) * float64(3*ms))
		shown += gap
		row.Interval, row.Animation = gap+late-wasLate, shown
		if measured {
			row.DisplayChange = gap
		}
		take.Rows = append(take.Rows, row)
	}
	return take
}

func TestSwapsThatReturnLateAreNeitherMissesNorErrors(t *testing.T) {
	for measured, says := range map[bool]string{true: "measured by the desktop", false: "estimated from when swaps return"} {
		r := reportOf(jittery(measured))
		m := &r.Monitors[0]
		if m.Missed != 2 || m.Error() > 0.02 || math.Abs(float64(m.MeasuredHz)-240) > 0.1 || !strings.Contains(printed(t, r), m.Verdict+" Presentation times are "+says) {
			t.Error(printed(t, r))
		}
	}
}

func TestVerdictAndGatesUseAllThatWasMeasured(t *testing.T) {
	good := func() *Take { return takeOf(steady(200)...) }
	uneven := func() *Take { return takeOf(slices.Repeat([]time.Duration{9 * ms, 11 * ms}, 100)...) }
	unsynced := named("off", good())
	unsynced.VSync = false
	for _, c := range []struct {
		says    string
		passes  bool // a --max-error of 0.9 ms
		another *Take
	}{
		{"Smooth", true, named("off", uneven())},
		{"Smooth", true, paced(loop.LowLatency, with(90*ms))},
		{"Uneven", false, named("ahead", uneven())},
		{"Stutters", true, named("off", with(90*ms))},
		{"Stutters", true, paced(loop.VSync, with(90*ms))},
		{"Froze", false, named("off", with(200*ms))},
		{"Froze", false, paced(loop.Uncapped, with(200*ms))},
		{"Cannot tell", false, unsynced},
	} {
		r := reportOf(good(), c.another)
		if !strings.HasPrefix(r.Monitors[0].Verdict, c.says) || (r.CheckSmooth() == nil) != (c.says == "Smooth") || (r.CheckError(900*time.Microsecond) == nil) != c.passes {
			t.Errorf("want %s: %s; %v; %v", c.says, r.Monitors[0].Verdict, r.CheckSmooth(), r.CheckError(900*time.Microsecond))
		}
	}
}

func TestWarnings(t *testing.T) {
	busy, differs := reportOf(takeOf(steady(200)...)), reportOf(takeOf(steady(200)...))
	if strings.Contains(printed(t, busy), "trusted") {
		t.Fatal(printed(t, busy))
	}
	busy.Monitors[0].OtherLoad = 50
	differs.Monitors = append(differs.Monitors, differs.Monitors[0])
	differs.Monitors[1].Hash = "b"
	for want, r := range map[string]*Report{
		"Slow":                    reportOf(takeOf(slices.Repeat([]time.Duration{20 * ms}, 100)...)),
		"above the reported rate": reportOf(takeOf(slices.Repeat([]time.Duration{5 * ms}, 100)...)),
		"hidden":                  reportOf(with(time.Second)),
		"the computer was busy":   busy,
		"NOT the same":            differs,
	} {
		r.Finish(false)
		if !strings.Contains(printed(t, r), want) {
			t.Errorf("want %q in:\n%s", want, printed(t, r))
		}
	}
	if differs.CheckSmooth() == nil {
		t.Error("a game that differs passes --require-smooth")
	}
}

func TestSlowScreenRanksUnderAFastOneThatIsLessEven(t *testing.T) {
	r := reportOf(takeOf(slices.Repeat([]time.Duration{time.Second / 24}, 100)...))
	r.Monitors = append(r.Monitors, Monitor{Name: "fast", Takes: []*Take{jittery(false)}})
	r.Finish(false)
	if r.Ranked()[0].Name != "fast" || r.Monitors[0].BlurPx.Text(1) != "40.0" || r.Monitors[1].BlurPx.Text(1) != "4.0" {
		t.Error(printed(t, r))
	}
}

func TestRepeatsArePooledAndGiveASpread(t *testing.T) {
	first, second := takeOf(steady(100)...), takeOf(steady(300)...)
	latencies := [...]*Take{paced(loop.VSync, takeOf(steady(9)...)), paced(loop.VSync, takeOf(steady(9)...))}
	for i, take := range latencies {
		take.Round, take.Latency, take.LatencyFrames = i, time.Duration(10+4*i)*ms, 1
	}
	second.Round = 1
	r, dir := reportOf(first, latencies[0], second, latencies[1]), t.TempDir()
	m := &r.Monitors[0]
	got := fmt.Sprintf("%d %d %.3v %v %.3v", len(m.Runs), m.Runs[0].Frames, m.Runs[0].Spread["frames"].SD, m.LatencyMs, m.Spread["latency_ms.vsync"])
	if got != "1 400 141 map[vsync:12] {002 10 14 2.83}" {
		t.Error(got)
	}
	err := Folder(dir).Write(r)
	if err != nil || !strings.Contains(printed(t, r), "12.0 ±2.8") {
		t.Error(err, printed(t, r))
	}
	logs, _ := filepath.Glob(filepath.Join(dir, "*.csv"))
	if len(logs) != 2 || len(m.Runs[0].Logs) != 2 {
		t.Error(logs)
	}
}

func TestNamesStayText(t *testing.T) {
	r, dir := reportOf(takeOf(steady(50)...)), t.TempDir()
	r.Monitors[0].Name, r.Label = "=1+1,../<script>x</script>\x1b[2J", "<script>y\x1b"
	r.Finish(false)
	if Folder(dir).Write(r) != nil {
		t.Fatal("it was not written")
	}
	page, _ := os.ReadFile(filepath.Join(dir, "report.html"))
	if bytes.Contains(page, []byte("<script")) || !bytes.Contains(page, []byte("&lt;script&gt;x")) || bytes.Count(page, []byte("<svg")) == 0 || strings.Contains(printed(t, r), "\x1b") {
		t.Errorf("%s\n%s", page, printed(t, r))
	}
	if _, err := os.Stat(filepath.Join(dir, "frames-1-1-1-..-script-x-script-2J-linear.csv")); err != nil {
		t.Error(err)
	}
}

func TestEarlierReportIsNeverReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	first, err := Claim("", time.Unix(0, 0))
	second, _ := Claim("", time.Unix(0, 0))
	if err != nil || first == second || first.Write(reportOf(takeOf(steady(5)...))) != nil {
		t.Fatal(first, second, err)
	}
	for _, path := range []string{string(first), filepath.Join(string(first), "report.json", "below")} {
		if _, err := Claim(path, time.Now()); err == nil {
			t.Errorf("%s was claimed", path)
		}
	}
}

func TestEveryFormatStillOpensWhole(t *testing.T) {
	for version := 1; version <= format; version++ {
		text, err := os.ReadFile(fmt.Sprintf("testdata/v%d.json", version))
		strict := json.NewDecoder(bytes.NewReader(text))
		strict.DisallowUnknownFields()
		r, readErr := Read(bytes.NewReader(text))
		if err := errors.Join(err, readErr, strict.Decode(&Report{})); err != nil {
			t.Fatal(err)
		}
		m := &r.Monitors[0]
		if r.Format != version || m.MeasuredHz.Text(2) != "144.00" || m.BlurPx.Text(2) != "6.67" || m.Runs[1].Interpolation != "off" ||
			m.Runs[0].Low01.Known() || m.Runs[0].ShownFPS.Known() != (version > 1) || m.Latency("vsync").Known() != (version > 1) ||
			m.DeadlineMs.Known() != (version > 2) || (m.VariableRefresh != nil) != (version > 2) {
			t.Errorf("%+v", r)
		}
	}
	for text, want := range map[string]string{`{"format": 4, "monitors": 1}`: "format 4", `{"format": 2, "monitors": [{}]}`: "no runs", `{"format": 2, "mon`: "damaged"} {
		_, err := Read(strings.NewReader(text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
