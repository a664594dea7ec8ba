package cli

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/evenstep/evenstep/gfx"
)

func run(args string) (stdout, stderr string, code int) {
	var out, errs strings.Builder
	code = Main(strings.Fields(args), &out, &errs)
	return out.String(), errs.String(), code
}

func TestBadUsageGetsOneSentence(t *testing.T) {
	t.Setenv("DISPLAY", "")
	for _, args := range []string{
		"--tick 0", "--tick NaN", "--tick -5", "--tick 1e30", "--tick Inf", "--tick x", "--scene nope", "--interpolation cubic",
		"--speed -1", "--speed NaN", "--speed 1e300", "--balls 0", "--balls 2000001", "--seed -1", "--duration 0s", "--duration -1s",
		"--duration 5", "--freeze 1s", "--freeze -1s@0s", "--lag -1ms", "--lag 1h", "--size 0x0", "--size 99999x5", "--size big", "--pacing x",
		"--nope", "trace --refresh 0", "trace --refresh NaN", "trace --process a", "trace --refresh 60 --frame-times a",
		"trace --frame-times a --swapchain xyz", "bench --simulate 60,0", "bench --duration 1ms", "bench --max-error -1ms",
		"bench --repeat 0", "bench --label " + strings.Repeat("x", 201), "analyze a --swapchain xyz",
		"trace --replay testdata/v1.rec --tick 30", "--lag 5", "--lag 22ms..12ms", "--lag 1ms..", "--lag 1ms..1h",
		"--fps 0", "--fps NaN", "--fps 1e9", "--fps 144..48", "--fps ..60", "--fps fast", "trace --frame-times a --fps 60",
		"--record a --tour", "--smoothing=false --tour", "--replay testdata/v1.rec --tour", "trace --tour",
	} {
		flag := args[strings.LastIndex(args, "--"):]
		flag, _, _ = strings.Cut(flag, " ")
		out, errs, code := run(args)
		if code != 2 || out != "" || strings.Count(errs, "\n") != 1 || !strings.Contains(errs, flag) {
			t.Errorf("%s: exit %d, %q", args, code, errs)
		}
	}
}

func TestFrameLogIsWrittenAndEveryFormatPlaysBack(t *testing.T) {
	want, err := os.ReadFile("testdata/v2.csv")
	first, firstErr := os.ReadFile("testdata/v1.csv")
	if err != nil || firstErr != nil {
		t.Fatal(err, firstErr)
	}
	for _, display := range []string{"--refresh 50 --duration 200ms", "--frame-times testdata/v1.csv", "--frame-times testdata/v2.csv"} {
		if out, errs, _ := run("trace --scene sweep " + display); out != string(want) {
			t.Errorf("%s:\n%s%s", display, out, errs)
		}
	}
	older := regexp.MustCompile(`(,\w+){2}\n`).ReplaceAll(want, []byte("\n"))
	if string(older) != string(first) {
		t.Errorf("format 2 is not format 1 and two more columns:\n%s", older)
	}
}

// column returns the numbers in a column of a trace, after its first second or two.
func column(t *testing.T, args string, index int) (values []float64) {
	t.Helper()
	out, errs, code := run("trace --scene sweep " + args)
	rows, err := csv.NewReader(strings.NewReader(out)).ReadAll()
	if code != 0 || err != nil {
		t.Fatal(errs, err)
	}
	for _, row := range rows[min(100, len(rows)/2):] {
		value, _ := strconv.ParseFloat(row[index], 64)
		values = append(values, value)
	}
	return values
}

func TestLagCapAndAimReachTheLoop(t *testing.T) {
	for args, want := range map[string][2]float64{
		"--lag 12ms..22ms":                           {33.333, 33.333},
		"--lag 12ms..22ms --aim=false":               {16.667, 33.333},
		"--lag 1ms..3ms --refresh 10000 --aim=false": {1.1, 3},
		"--fps 20": {50, 50},
		"--fps 20..100 --refresh 10000 --duration 30s": {10, 50},
	} {
		intervals := column(t, args, 1)
		low, high := slices.Min(intervals), slices.Max(intervals)
		if math.Abs(low/want[0]-1) > 0.04 || math.Abs(high/want[1]-1) > 0.04 {
			t.Errorf("%s: intervals from %v to %v ms", args, low, high)
		}
	}
}

func TestRecordedIntervalsAreNeverAimed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "times")
	if err := os.WriteFile(file, []byte(strings.Repeat("16.667\n33.333\n33.333\n", 100)), 0o666); err != nil {
		t.Fatal(err)
	}
	aimed, unaimed := column(t, "--lag 15ms --frame-times "+file, 2), column(t, "--aim=false --frame-times "+file, 2)
	if !slices.Equal(aimed, unaimed) {
		t.Error(aimed, unaimed)
	}
}

func TestRecordingFormat1ReplaysWithNoOtherFlag(t *testing.T) {
	var last []string
	for _, hz := range []string{"24", "144"} {
		out, errs, code := run("trace --replay testdata/v1.rec --refresh " + hz)
		if code != 0 || errs != "" {
			t.Fatalf("exit %d, %s", code, errs)
		}
		cells := strings.Split(out, ",")
		last = append(last, cells[len(cells)-3])
	}
	if last[0] != last[1] {
		t.Error(last)
	}
}

func TestEightHourGapIsReportedAndResumesAtOnce(t *testing.T) {
	out, errs, _ := run("trace --freeze 8h@1s --duration 8h2s")
	// The frame after the gap runs one step, the 61st.
	if !regexp.MustCompile(`\n61,28800016\.\d+,[\d.]+,1,61,`).MatchString(out) || !strings.Contains(errs, "8h0m0s was dropped") {
		t.Error(errs)
	}
}

func TestMonitorsGoByNumberOrByUniqueName(t *testing.T) {
	monitors := []gfx.Monitor{{Number: 1, Name: "eDP-1"}, {Number: 2, Name: "Twin"}, {Number: 3, Name: "Twin"}}
	for wanted, want := range map[string]string{"3": "3 <nil>", "edp-1": "1 <nil>", "Twin": "give a number", "4": "there are 3 monitors (1: eDP-1, 2: Twin, 3: Twin)"} {
		if m, err := pickMonitor(monitors, wanted); !strings.Contains(fmt.Sprint(m.Number, err), want) {
			t.Errorf("%s: %v, %v", wanted, m, err)
		}
	}
}

func TestHelpHasExamplesThatParse(t *testing.T) {
	if out, _, code := run("help"); code != 0 || !strings.Contains(out, "Commands:") {
		t.Error(code, out)
	}
	if _, errs, code := run("help nope"); code != 2 || !strings.Contains(errs, "there are run, trace") {
		t.Error(code, errs)
	}
	for _, command := range []string{"run", "trace", "monitors", "bench", "analyze", "compare"} {
		out, errs, code := run("help " + command)
		lines := regexp.MustCompile(`(?m)^ +evenstep (.*)#`).FindAllStringSubmatch(out, -1)
		hasScenes := strings.Contains(out, "pursuit  A test")
		if code != 0 || len(lines) == 0 || hasScenes != (command == "run" || command == "trace") {
			t.Errorf("%s: exit %d, %s%s", command, code, out, errs)
		}
		parser := kong.Must(&commands{}, kong.Vars{"version": ""})
		for _, line := range lines {
			parsed, err := parser.Parse(strings.Fields(line[1]))
			if err != nil || !strings.HasPrefix(parsed.Command(), command) {
				t.Errorf("%s: %v", line[1], err)
			}
		}
	}
}

func TestNoExampleValueLooksLikeADefault(t *testing.T) {
	for _, command := range kong.Must(&commands{}, kong.Vars{"version": ""}).Model.Children {
		for _, flag := range command.Flags {
			if strings.ContainsAny(flag.PlaceHolder, "0123456789") {
				t.Errorf("%s --%s=%s", command.Name, flag.Name, flag.PlaceHolder)
			}
		}
	}
}
