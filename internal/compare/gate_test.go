package compare

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/analysis"
	"github.com/evenstep/evenstep/internal/page"
	"github.com/evenstep/evenstep/internal/report"
)

var pairs = flag.Int("pairs", 50, "how many seeded setups the gate is tried on")

// setup is a game whose captures differ only by noise.
type setup struct {
	frames        int
	ms, noise     float64
	kind          int     // of noise: normal, uniform, skewed or correlated
	scenes        float64 // by how much the frame time swings over the capture
	ownFreeze     float64 // one that every capture has, or 0
	displayTimes  bool
	slower, added float64 // the share of the frame rate that is lost, and a frame that is put in
}

func randomSetup(random *rand.Rand) setup {
	return setup{
		frames: int(600 * math.Pow(5, random.Float64())), ms: 2 * math.Pow(25, random.Float64()),
		noise: min(0.05, 0.08*random.Float64()), kind: random.IntN(4), displayTimes: random.IntN(3) == 0,
		scenes: []float64{0, 0, 0.2}[random.IntN(3)], ownFreeze: []float64{0, 0, 0, 80, 100, 300}[random.IntN(6)],
	}
}

func (s setup) capture(t *testing.T, random *rand.Rand) Input {
	var times []float64
	deviation := 0.0
	for i := range s.frames {
		deviation = []float64{
			random.NormFloat64(), math.Sqrt(3) * (2*random.Float64() - 1), random.ExpFloat64() - 1, 0.5*deviation + math.Sqrt(0.75)*random.NormFloat64(),
		}[s.kind]
		ms := s.ms * (1 + s.scenes*math.Sin(2*math.Pi*float64(i)/float64(s.frames)))
		if i == s.frames/3 {
			ms = max(ms, s.ownFreeze)
		}
		times = append(times, ms*(1+s.noise*deviation)/(1-s.slower))
	}
	if s.added > 0 {
		times = slices.Insert(times, random.IntN(len(times)), s.added)
	}
	var file strings.Builder
	if s.displayTimes {
		file.WriteString("MsBetweenPresents,MsBetweenDisplayChange\n")
	}
	for _, ms := range times {
		if s.displayTimes {
			fmt.Fprintf(&file, "%.3f,", ms)
		}
		fmt.Fprintf(&file, "%.3f\n", ms)
	}
	return captureOf(t, "file", file.String())
}

func captureOf(t *testing.T, name, file string) Input {
	t.Helper()
	a, err := analysis.Read(name, strings.NewReader(file), analysis.Selection{})
	if err != nil {
		t.Fatal(err)
	}
	return Input{Label: name, Captures: []*analysis.Analysis{a}}
}

func worse(t *testing.T, a, b Input) []string {
	t.Helper()
	c, err := New(a, b)
	if err != nil {
		t.Fatal(err)
	}
	return c.Worse
}

func TestGateCatchesFreezesAndLossesAndSeldomNoise(t *testing.T) {
	var alarms, freezesMissed, lossesMissed int
	for seed := range *pairs {
		random := rand.New(rand.NewPCG(uint64(seed), 7))
		same := randomSetup(random)
		frozen, slower := same, same
		frozen.added, slower.slower = 100.1*math.Pow(20, math.Pow(random.Float64(), 3)), 0.05
		before := same.capture(t, random)
		if ways := worse(t, before, same.capture(t, random)); len(ways) > 0 {
			alarms++
			t.Logf("false alarm for %+v: %s", same, ways)
		}
		if len(worse(t, before, frozen.capture(t, random))) == 0 {
			freezesMissed++
			t.Errorf("it passed %+v", frozen)
		}
		if !slices.Contains(worse(t, before, slower.capture(t, random)), "Average FPS") {
			lossesMissed++
			t.Errorf("it passed %+v", slower)
		}
	}
	t.Logf("of %d setups: %d false alarms, %d freezes and %d losses missed", *pairs, alarms, freezesMissed, lossesMissed)
	if alarms > *pairs/100 {
		t.Error("that is over 1% of false alarms")
	}
}

func TestFreezeThatGrowsIsWorse(t *testing.T) {
	random, short := rand.New(rand.NewPCG(1, 1)), setup{frames: 20_000, ms: 16, noise: 0.02, ownFreeze: 150}
	long := short
	long.ownFreeze = 600
	ways := worse(t, short.capture(t, random), long.capture(t, random))
	if !slices.Equal(ways, []string{longerFreeze}) {
		t.Error(ways)
	}
}

func sampleReport(t *testing.T, change func(*report.Monitor)) Input {
	t.Helper()
	text, _ := os.ReadFile("../report/testdata/v2.json")
	r, err := report.Read(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	change(&r.Monitors[0])
	return Input{Label: "report", Report: r}
}

func TestGateJudgesAReportsWorstRunAndNotItsTimer(t *testing.T) {
	misses := func(count int) func(*report.Monitor) {
		return func(m *report.Monitor) {
			m.Runs[0].Missed, m.Smooth = count, 100*count < 4*m.Runs[0].Frames
		}
	}
	none := func(*report.Monitor) {}
	limit := 4 * sampleReport(t, none).Report.Monitors[0].Runs[0].Frames / 100
	for name, c := range map[string]struct {
		before, after func(*report.Monitor)
		fails         bool
	}{
		"the timer's latency":     {none, func(m *report.Monitor) { m.LatencyMs["timer"] += 9; m.LatencyMs["uncapped"] += 9 }, false},
		"vsync's latency":         {none, func(m *report.Monitor) { m.LatencyMs["vsync"] += 7 }, true},
		"the last run's error":    {none, func(m *report.Monitor) { m.Runs[3].Error.Mean = 0.3 }, true},
		"the last run's rate":     {none, func(m *report.Monitor) { m.Runs[3].FPS *= 0.95 }, true},
		"the error with none":     {none, func(m *report.Monitor) { m.Runs[1].Error.Mean += 5 }, false},
		"a second freeze":         {func(m *report.Monitor) { m.Freezes = 1 }, func(m *report.Monitor) { m.Freezes = 2 }, true},
		"misses across the limit": {misses(limit - 1), misses(limit + 2), false},
		"many more misses":        {misses(limit - 1), misses(10 * limit), true},
	} {
		ways := worse(t, sampleReport(t, c.before), sampleReport(t, c.after))
		if (len(ways) > 0) != c.fails {
			t.Errorf("%s: %q", name, ways)
		}
	}
}

func TestEveryFormatOfReportComparesWithEveryOther(t *testing.T) {
	var inputs []Input
	for _, name := range []string{"v1.json", "v2.json", "v3.json"} {
		text, _ := os.ReadFile("../report/testdata/" + name)
		r, err := report.Read(bytes.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		inputs = append(inputs, Input{Label: name, Report: r})
	}
	for _, a := range inputs {
		for _, b := range inputs {
			c, err := New(a, b)
			if err != nil {
				t.Fatal(err)
			}
			has := func(key string) bool {
				return slices.ContainsFunc(c.Sections[0].Rows, func(row Row) bool { return row.Key == key })
			}
			probed := max(a.Report.Format, b.Report.Format) >= 3
			if !has("measured_hz") || has("deadline_ms") != probed || c.Write(t.TempDir()) != nil {
				t.Errorf("%s and %s: %+v", a.Label, b.Label, c.Sections[0])
			}
		}
	}
}

func samplePair(t *testing.T) (inputs []Input) {
	for _, name := range []string{"before.csv", "after.csv"} {
		file, _ := os.ReadFile("testdata/" + name)
		inputs = append(inputs, captureOf(t, name, string(file)))
	}
	return inputs
}

// The noise is left out, as it is a judgement and not part of the format.
func TestTwoInputsStillGiveFormat1(t *testing.T) {
	inputs := samplePair(t)
	now, err := New(inputs[0], inputs[1])
	if err != nil {
		t.Fatal(err)
	}
	sample, _ := os.ReadFile("testdata/v1.json")
	var then Comparison
	if err := json.Unmarshal(sample, &then); err != nil {
		t.Fatal(err)
	}
	for i := range then.Sections[0].Rows {
		now.Sections[0].Rows[i].Noise = then.Sections[0].Rows[i].Noise
	}
	var text bytes.Buffer
	if err := page.JSON(now)(&text); err != nil || !bytes.Equal(text.Bytes(), sample) {
		t.Error(&text, err)
	}
}

func TestEqualInputsHaveNoWinner(t *testing.T) {
	same := samplePair(t)[0]
	ranking, err := Rank([]Input{same, same, same})
	if err != nil || !strings.Contains(ranking.Headline(), "are the fastest") {
		t.Error(ranking, err)
	}
}

func TestOtherCountsStillGiveFormat2(t *testing.T) {
	inputs := samplePair(t)
	ranking, err := Rank(append(inputs, inputs[0]))
	if err != nil {
		t.Fatal(err)
	}
	sample, _ := os.ReadFile("testdata/v2.json")
	var text bytes.Buffer
	if err := page.JSON(ranking)(&text); err != nil || !bytes.Equal(text.Bytes(), sample) {
		t.Error(&text, err)
	}
}
