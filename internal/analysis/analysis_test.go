package analysis

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// frame is one of a made-up game, in ms. The game starts it as the last is presented.
type frame struct {
	start, cpu, gpu float64
	shown           float64 // NaN if it never is
}

const period = 15.0

// game presents every 10 ms to a screen that shows the newest frame every 15. So a third are never shown, and the
// rest are 10 and 20 ms apart by turns: 5 ms of error each.
func game() (frames []frame) {
	for i := range 300 {
		f := frame{start: 10 * float64(i), cpu: 10, gpu: 1, shown: math.NaN()}
		if refresh := period * math.Ceil((f.start+11)/period); refresh < f.start+21 {
			f.shown = refresh
		}
		frames = append(frames, f)
	}
	return frames
}

func cell(v float64) string { return strings.Replace(fmt.Sprint(v), "NaN", "NA", 1) }

// write lays frames out as a tool would. Each column is named for what it holds.
func write(frames []frame, header string) string {
	rows, last := []string{header}, frame{start: math.NaN(), shown: math.NaN()}
	for i, f := range frames {
		next := math.NaN()
		for j := len(frames) - 1; j > i && !math.IsNaN(f.shown); j-- {
			if !math.IsNaN(frames[j].shown) {
				next = frames[j].shown
			}
		}
		if math.IsNaN(next) {
			next = f.shown + period
		}
		change, dropped := f.shown-last.shown, 0.0
		if math.IsNaN(f.shown) {
			dropped = 1
		}
		values := map[string]float64{
			"MsBetweenPresents": f.cpu, "FrameTime": f.cpu, "MsCPUBusy": f.cpu, "MsGPUBusy": f.gpu, "MsUntilRenderComplete": f.gpu,
			"MsBetweenDisplayChange": change, "DisplayedTime": next - f.shown, "MsUntilDisplayed": f.shown - f.start - f.cpu,
			"MsAnimationError": f.start - last.start - change, "AnimationError": f.start - last.start - change,
			"Dropped": dropped, "MsInPresentAPI": 0, "Ticks": 0, "AnimationTime": f.start,
		}
		var cells []string
		for name := range strings.SplitSeq(header, ",") {
			cells = append(cells, cell(values[name]))
		}
		rows = append(rows, strings.Join(cells, ","))
		if dropped == 0 {
			last = f
		}
	}
	return strings.Join(rows, "\n")
}

func analyse(t *testing.T, file string) *Analysis {
	t.Helper()
	a, err := Read("file", strings.NewReader(file), Selection{})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

const presentMon = "MsBetweenPresents,MsBetweenDisplayChange,MsUntilDisplayed,MsAnimationError,MsCPUBusy,MsGPUBusy"

func TestEveryLayoutTellsTheSameStory(t *testing.T) {
	old := strings.ReplaceAll(write(game(), "Dropped,MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI,MsUntilDisplayed"), "NA", "0")
	var arrays []string
	for column, name := range strings.Split(strings.SplitN(old, "\n", 2)[0], ",") {
		var values []string
		for _, row := range strings.Split(old, "\n")[1:] {
			values = append(values, strings.Split(row, ",")[column])
		}
		arrays = append(arrays, fmt.Sprintf("%q:[%s]", name, strings.Join(values, ",")))
	}
	for name, file := range map[string]string{
		"PresentMon":     write(game(), presentMon),
		"PresentMon 2.0": write(game(), "FrameTime,DisplayedTime,AnimationError"),
		"old columns":    old,
		"spreadsheet":    "My capture;;\r\n" + strings.NewReplacer(",", ";", "\n", "\r\n").Replace(old),
		"JSON":           `{"Runs":[{"CaptureData":{` + strings.Join(arrays, ",") + `}}]}`,
		"frame log":      write(game(), "MsBetweenPresents,AnimationTime,Ticks,MsBetweenDisplayChange,MsAnimationError"),
	} {
		a := analyse(t, file)
		// A frame log cannot tell of the frames before its first presentation time.
		if math.Abs(float64(a.Dropped)-100) > 1 || a.Dropped != 100 && name != "frame log" {
			t.Errorf("%s: %v frames were never shown", name, a.Dropped)
		}
		got := fmt.Sprint(a.ShowTimes, a.Frames, a.FPS, " ", a.ShownFPS.Text(2), a.Error, len(a.Hitches))
		if got != "measured300 100 66.67{5 5} 0" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestHitchIsBlamedOnWhatWasLate(t *testing.T) {
	var frames []frame
	start, late := 0.0, 0.0
	for i := range 200 {
		f := frame{start: start, cpu: period, gpu: 4}
		switch i {
		case 50:
			f.cpu += 60
		case 100:
			f.gpu, late = 49, late+45
		case 150:
			late += 30
		}
		start += f.cpu
		f.shown = start + late + period
		frames = append(frames, f)
	}
	for header, want := range map[string]string{
		presentMon: "[{51 0.825 75 75 4 CPU} {101 1.575 60 15 49 GPU} {151 2.325 45 15 4 display}]",
		"Dropped,MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI,MsUntilRenderComplete": "[{51 0.825 75 75 4 CPU} {101 1.575 60 15 49 GPU} {151 2.325 45 15 4 display}]",
		"FrameTime": "[{51 0.825 75 NaN NaN unknown}]",
	} {
		var got []string
		for _, h := range analyse(t, write(frames, header)).Hitches {
			got = append(got, fmt.Sprint("{", h.Frame, " ", h.Seconds.Text(3), " ", h.Ms, h.CPU, h.GPU, " ", h.Cause, "}"))
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%s: %s", header, got)
		}
	}
}

func TestFileWithNoDisplayTimesSaysThatItsErrorIsAnEstimate(t *testing.T) {
	a := analyse(t, strings.Repeat("10\n20\n", 100))
	var out strings.Builder
	err := a.Print(&out)
	if err != nil || a.Error.Mean != 10 || a.Dropped.Known() || !strings.Contains(out.String(), "is an estimate") {
		t.Errorf("%v\n%s", err, &out)
	}
}

func TestUnmeasuredRowsOfAFrameLogAreNotDropped(t *testing.T) {
	a := analyse(t, "MsBetweenPresents,AnimationTime,Ticks,MsBetweenDisplayChange,MsAnimationError\n"+
		"10,10,0,10,0\n10,20,0,NA,NA\n10,30,0,NA,NA\n10,40,0,10,0\n10,50,0,NA,NA\n10,60,0,20,0\n")
	if a.Dropped != 1 {
		t.Errorf("%v frames were never shown", a.Dropped)
	}
}

func TestProcessNameStaysText(t *testing.T) {
	a, dir := analyse(t, "Application,FrameTime\n<script>x</script>\x1b[2J,16\n"), t.TempDir()
	var out strings.Builder
	if err := errors.Join(a.Write(dir), a.Print(&out)); err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(filepath.Join(dir, "analysis.html"))
	if bytes.Contains(page, []byte("<script")) || !bytes.Contains(page, []byte("&lt;script&gt;x")) || strings.Contains(out.String(), "\x1b") {
		t.Errorf("%s\n%s", page, &out)
	}
}

// watched notes the heap as a file's last byte is read.
type watched struct {
	*strings.Reader
	heap uint64
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func (w *watched) Read(p []byte) (int, error) {
	n, err := w.Reader.Read(p)
	if errors.Is(err, io.EOF) {
		w.heap = liveHeap()
	}
	return n, err
}

func TestLongFileIsNotHeldInMemory(t *testing.T) {
	var text strings.Builder
	for i := range 1_000_000 {
		fmt.Fprintf(&text, "%.6f\n", 16+math.Sin(float64(i)))
	}
	file := &watched{Reader: strings.NewReader(text.String())}
	before := liveHeap()
	// Its intervals and errors alone would take 16 MB.
	_, err := Read("file", file, Selection{})
	if err != nil || file.heap > before+4<<20 {
		t.Errorf("the heap grew from %d to %d; %v", before, file.heap, err)
	}
}
