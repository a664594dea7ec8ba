package analysis

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/page"
)

func printed(t *testing.T, a *Analysis) string {
	t.Helper()
	var out strings.Builder
	if err := a.Print(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// mangoHud logs 10 s at one rate and 10 s at half of it: every frame, or the latest every so many ms.
func mangoHud(random *rand.Rand, fps, every float64) string {
	var text strings.Builder
	text.WriteString("os,cpu,gpu\nLinux,Some CPU,Some GPU\nfps,frametime,cpu_load,elapsed\n")
	row := func(ms, at float64) { fmt.Fprintf(&text, "%.3f,%.4f,50,%.0f\n", 1000/ms, ms, 1e6*at) }
	for now, tick := 0.0, every; now < 20_000; {
		ms := 1000 / fps * (1 + math.Floor(now/10_000)) * (1 + 0.05*random.NormFloat64())
		now += ms
		if every == 0 {
			row(ms, now+0.05*random.Float64())
		}
		for ; every > 0 && tick <= now; tick += every {
			row(ms, tick+0.2*random.Float64())
		}
	}
	return text.String()
}

func TestSamplesGiveTheTrueLengthAndRateAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 24 {
		fps, every := 30+200*random.Float64(), []float64{0, 0, 10, 25, 100, 500}[random.IntN(6)]
		a := analyse(t, mangoHud(random, fps, every))
		if a.Sampled != (every > 0) || math.Abs(float64(a.Seconds)-20) > 0.1 || math.Abs(float64(a.FPS)/(0.75*fps)-1) > 0.03 || a.GPU != "Some GPU" {
			t.Fatalf("%.0f FPS, every %v ms:\n%s", fps, every, printed(t, a))
		}
		stored, _ := json.Marshal(a)
		for _, withheld := range []bool{
			!a.Low1.Known(), !a.FrameTime.Max.Known(), !a.HitchCount.Known(), bytes.Contains(stored, []byte(`"animation_error_ms":null`)),
			strings.Contains(printed(t, a), "log_interval=0"), !strings.Contains(printed(t, a), "no hitch") && a.Sampled,
		} {
			if withheld != a.Sampled {
				t.Fatalf("%s\n%s", stored, printed(t, a))
			}
		}
	}
}

// generated presents in bursts, and shows a frame every 5 ms. row lays out the nth frame of a burst.
func generated(header string, multiplier int, row func(n int) string) string {
	text := "MsBetweenPresents,MsBetweenDisplayChange," + header + "\n"
	for i := range 600 {
		presented := 0.2
		if i%multiplier == 0 {
			presented += 4.8 * float64(multiplier)
		}
		text += fmt.Sprintf("%.1f,5,%s\n", presented, row(i%multiplier))
	}
	return text
}

func TestGeneratedFramesThatAreShownEvenlyAreEven(t *testing.T) {
	const frameView = "MsBetweenSimulationStart,Frame Gen Multiplier"
	for multiplier := 2; multiplier <= 4; multiplier++ {
		first := func(n int, is, others string) string { return []string{is, others}[min(n, 1)] }
		step, times := fmt.Sprint(5*multiplier), fmt.Sprint(",", multiplier)
		for name, file := range map[string]string{
			"each frame's step":       generated(frameView, multiplier, func(int) string { return "5" + times }),
			"the burst's in each":     generated(frameView, multiplier, func(int) string { return step + times }),
			"the burst's in one":      generated(frameView, multiplier, func(n int) string { return first(n, step, "NA") + times }),
			"only the frames' makers": generated("FrameType", multiplier, func(n int) string { return first(n, "Application", "AMD AFMF") }),
		} {
			a := analyse(t, file)
			if !(a.Error.Mean < 0.1) || a.HitchCount != 0 || a.Rows()[0][0] != "Shown FPS" ||
				a.Findings()[0] != fmt.Sprintf("The screen showed 200.0 frames a second, with %dx frame generation.", multiplier) {
				t.Errorf("%s:\n%s", name, printed(t, a))
			}
		}
		if a := analyse(t, strings.Replace(generated(frameView, multiplier, func(int) string { return "5" + times }), "DisplayChange", "", 1)); a.Error.Mean.Known() || a.HitchCount != 0 {
			t.Errorf("with no display times:\n%s", printed(t, a))
		}
	}
}

func TestUnevenStepsAreUnevenUnderFrameGeneration(t *testing.T) {
	a := analyse(t, generated("MsBetweenSimulationStart,Frame Gen Multiplier", 2, func(n int) string { return fmt.Sprint(4+2*n, ",2") }))
	if a.Error.Mean.Text(1) != "1.0" || !strings.Contains(printed(t, a), "uneven") {
		t.Error(printed(t, a))
	}
}

func TestZerosOfCapFrameXAreNoMeasurements(t *testing.T) {
	column := func(name, threeFrames string) string {
		return fmt.Sprintf("%q:[%s%s]", name, strings.Repeat(threeFrames+",", 99), threeFrames)
	}
	file := func(displayChanges string) string {
		return `{"Info":{"GPU":"Some GPU","ResolutionInfo":"2560x1440"},"Runs":[{"CaptureData":{` + strings.Join([]string{
			column("MsBetweenPresents", "10,10,10"), column("MsBetweenDisplayChange", displayChanges),
			column("Dropped", "false,false,false"), column("AnimationError", "0,0,0"), column("GpuActive", "0,0,0"),
		}, ",") + "}}]}"
	}
	if a := analyse(t, file("0,15,15")); a.Dropped != 100 || a.Error.Mean != 5 || a.GPU != "Some GPU" || a.Resolution != "2560x1440" {
		t.Error(printed(t, a))
	}
	if a := analyse(t, file("0,0,0")); a.Measured() || a.Dropped.Known() {
		t.Error(printed(t, a))
	}
}

func TestHitchBesideAChangeOfPresentModeIsBlamedOnThat(t *testing.T) {
	for hitchAt, want := range map[int]Cause{98: CauseGPU, 99: CausePresentMode, 100: CausePresentMode, 101: CausePresentMode, 102: CauseGPU} {
		file := "PresentMode,MsBetweenPresents,MsBetweenDisplayChange,MsGPUBusy\n"
		for i := range 200 {
			times := ",10,10,5\n"
			if i == hitchAt {
				times = ",10,90,85\n"
			}
			file += []string{"Composed: Flip", "Hardware: Independent Flip"}[i/100] + times
		}
		if a := analyse(t, file); len(a.Hitches) != 1 || a.Hitches[0].Cause != want {
			t.Errorf("frame %d: %+v", hitchAt, a.Hitches)
		}
	}
}

func TestSpanAndHitchCountMatchABruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 10 {
		selection := Selection{From: time.Duration(random.IntN(20)) * time.Second}
		selection.To = selection.From + time.Duration(1+random.IntN(40))*time.Second
		var file strings.Builder
		var now time.Duration
		var frames, hitches, freezes int
		for range 4000 {
			length := time.Duration(9000+random.IntN(2000)) * time.Microsecond
			if random.IntN(100) == 0 {
				length *= time.Duration(2 + random.IntN(15))
			}
			fmt.Fprintf(&file, "%.3f\n", 1000*length.Seconds())
			if now >= selection.From && now+length <= selection.To {
				frames++
				hitches += min(1, int(length/(15*time.Millisecond)))
				freezes += min(1, int((length-1)/(100*time.Millisecond)))
			}
			now += length
		}
		a, err := Read("file", strings.NewReader(file.String()), selection)
		if err != nil || fmt.Sprint(a.Frames, a.HitchCount, a.Freezes) != fmt.Sprint(frames, hitches, freezes) {
			t.Fatalf("%v: want %d frames, %d hitches and %d freezes; %v\n%s", selection, frames, hitches, freezes, err, printed(t, a))
		}
	}
	if _, err := Read("file", strings.NewReader("500\n500\n"), Selection{From: time.Minute}); err == nil || !strings.Contains(err.Error(), "lasts 1.00 s") {
		t.Error(err)
	}
}

// A script that read a released format must find each of its fields, with the same value.
func TestEveryFormatsFieldsAreStillWritten(t *testing.T) {
	file, err := os.ReadFile("testdata/before.csv")
	if err != nil {
		t.Fatal(err)
	}
	a := analyse(t, string(file))
	a.File = "before.csv"
	var text bytes.Buffer
	var now map[string]json.RawMessage
	if err := page.JSON(a)(&text); err != nil || json.Unmarshal(text.Bytes(), &now) != nil {
		t.Fatal(err)
	}
	for version := 1; version <= format; version++ {
		var then map[string]json.RawMessage
		sample, _ := os.ReadFile(fmt.Sprintf("testdata/v%d.json", version))
		if err := json.Unmarshal(sample, &then); err != nil {
			t.Fatal(err)
		}
		for key, want := range then {
			if key != "format" && !bytes.Equal(now[key], want) {
				t.Errorf("format %d: %s is %s, and was %s", version, key, now[key], want)
			}
		}
	}
}
