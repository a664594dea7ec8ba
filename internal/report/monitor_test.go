package report

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/bench/probe"
	"github.com/evenstep/evenstep/loop"
)

// presented makes a run with presentation times, whose every frame was drawn for its own.
func presented(intervals ...time.Duration) *Take {
	take := takeOf(intervals...)
	for i := range take.Rows {
		take.Rows[i].DisplayChange = take.Rows[i].Interval
	}
	return take
}

func finished(monitors ...Monitor) *Report {
	r := New("test", "", 1, time.Unix(0, 0))
	r.Monitors = monitors
	r.Finish(false)
	return &r
}

// missing is a fixed refresh that misses one vblank before some of its 1,000 frames.
func missing(hz float64, misses int) Monitor {
	intervals := slices.Repeat([]time.Duration{time.Duration(float64(time.Second) / hz)}, 1000)
	for i := range misses {
		intervals[i] *= 2
	}
	return Monitor{Name: fmt.Sprint(hz, " Hz"), ReportedHz: hz, Takes: []*Take{presented(intervals...)}, Probe: &probe.Result{Deadline: ms}}
}

func TestSmoothMonitorsRankFirstAndThenTheFastest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		var monitors []Monitor
		for range 4 {
			monitors = append(monitors, missing(30+330*random.Float64(), random.IntN(2)*(20+random.IntN(400))))
		}
		r := finished(monitors...)
		ranked := r.Ranked()
		for i, worse := range ranked[1:] {
			better := ranked[i]
			if worse.Smooth != (worse.Missed == 0) || worse.Smooth && (!better.Smooth || better.ReportedHz < worse.ReportedHz) {
				t.Fatal(printed(t, r))
			}
		}
	}
}

func TestOneRealMonitorIsNotPlacedAboveSimulatedOnes(t *testing.T) {
	simulated := missing(144, 0)
	simulated.Simulated = true
	if text := printed(t, finished(missing(100, 300), simulated)); strings.Contains(text, "1st") || strings.Contains(text, "2nd") {
		t.Error(text)
	}
	if text := printed(t, finished(simulated, simulated)); !strings.Contains(text, "2nd") {
		t.Error(text)
	}
}

func TestUnderVRROnlyThePanelsRepeatsAreMisses(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 30 {
		shortest, longest := time.Duration(3+random.IntN(8))*ms, time.Duration(15+random.IntN(20))*ms
		var intervals []time.Duration
		repeats := 0
		for range 300 {
			ready, vblank := time.Duration(random.Int64N(int64(80*ms))), time.Duration(0)
			for ; vblank+longest < ready; vblank += longest {
				repeats++
			}
			intervals = append(intervals, max(ready, vblank+shortest))
		}
		hz := 1 / shortest.Seconds()
		m := Monitor{ReportedHz: hz, Takes: []*Take{presented(intervals...)}}
		// A report that was stopped before the probe cannot tell a repeat, and counts none.
		if got := finished(m).Monitors[0]; got.Missed != 0 || strings.HasPrefix(got.Verdict, "Slow") {
			t.Fatalf("with no probe, %d missed. %s", got.Missed, got.Verdict)
		}
		m.Probe = &probe.Result{MinHz: 1 / longest.Seconds(), MaxHz: hz}
		if got := finished(m).Monitors[0]; got.Missed != repeats || !strings.Contains(got.Verdict, "computer") {
			t.Fatalf("%d repeats, and %d missed. %s", repeats, got.Missed, got.Verdict)
		}
	}
}

func TestComputerIsBlamedOnlyIfItIsSlowUncapped(t *testing.T) {
	for uncapped, want := range map[time.Duration]string{ms: "Stutters", 9 * ms: "Cannot tell: the computer", 10 * ms: "Stutters", 15 * ms: "Cannot tell: the computer"} {
		m := missing(100, 300)
		m.Takes = append(m.Takes, paced(loop.Uncapped, takeOf(slices.Repeat([]time.Duration{uncapped}, 100)...)))
		if got := finished(m).Monitors[0].Verdict; !strings.HasPrefix(got, want) {
			t.Errorf("frames of %v: %s", uncapped, got)
		}
	}
}

func TestPageLeadsWithTheMonitorAndHasOneCountOfMisses(t *testing.T) {
	stutters, variable := missing(100, 37), missing(144, 0)
	stutters.Takes = append(stutters.Takes, paced(loop.VSync, presented(10*ms, 50*ms)), paced(loop.Timer, presented(10*ms, 90*ms)))
	variable.Probe = &probe.Result{MinHz: 48, MaxHz: 144}
	folder := t.TempDir()
	if err := Folder(folder).Write(finished(stutters, variable)); err != nil {
		t.Fatal(err)
	}
	html, _ := os.ReadFile(filepath.Join(folder, "report.html"))
	_, body, _ := strings.Cut(string(html), "</style>")
	lead, folded, _ := strings.Cut(body, "<details>")
	for _, word := range []string{"GC pauses", "1 step", "hashes", "linear", "ahead"} {
		if strings.Contains(lead, word) || !strings.Contains(folded, word) {
			t.Errorf("%q is not folded away", word)
		}
	}
	for _, word := range []string{"48–144 Hz", "doubles slow frames", "fixed", "1st", "2nd"} {
		if !strings.Contains(lead, word) {
			t.Errorf("the page lacks %q", word)
		}
	}
	var counts []string
	for _, match := range regexp.MustCompile(`(?i)missed\D*(\d+)`).FindAllStringSubmatch(body, -1) {
		counts = append(counts, match[1])
	}
	if want := []string{"0", "41", "41"}; !slices.Equal(counts, want) { // The second has it in its verdict too.
		t.Errorf("the counts are %v, want %v", counts, want)
	}
}
