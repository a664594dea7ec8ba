package capture

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const header, goodRow = "Application,MsBetweenPresents,MsBetweenDisplayChange,Other\n", "game.exe,16.5,16.5,x\n"

func TestAFewBadRowsAreSkippedAndNamed(t *testing.T) {
	bad := []string{"game.exe,16.5,1844674407370955,x\n", "game.exe,-3,16.5,x\n", "game.exe,fast,16.5,x\n", "game.exe,16\n", "game.exe,1,2,3,4,5\n"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		rows, count := slices.Repeat([]string{goodRow}, 400), 1+random.IntN(2*fewRows)
		places := random.Perm(len(rows))[:count]
		for _, i := range places {
			rows[i] = bad[random.IntN(len(bad))]
		}
		file, first := header+strings.Join(rows, ""), fmt.Sprintf("line %d:", slices.Min(places)+2)
		r, err := Open(strings.NewReader(file), Filter{})
		if count > fewRows {
			if err == nil || !strings.Contains(err.Error(), fmt.Sprint(count, " of 400 rows")) || !strings.Contains(err.Error(), first) {
				t.Fatalf("%d bad rows: %v", count, err)
			}
			continue
		}
		intervals, _ := read(file, Filter{})
		if err != nil || len(intervals) != len(rows)-count || !strings.HasPrefix(r.Source.Warnings[0], fmt.Sprint("Skipped ", rowCount(count), ": ", first)) {
			t.Fatalf("%d bad rows: %d frames, %v", count, len(intervals), err)
		}
	}
}

func TestFileCutAnywhereInItsLastLineKeepsTheRest(t *testing.T) {
	for length := range len(goodRow) - len("x\n") {
		intervals, err := read(header+goodRow+goodRow+goodRow[:length], Filter{})
		if err != nil || len(intervals) != 2 {
			t.Errorf("%q: %v, %v", goodRow[:length], intervals, err)
		}
	}
}

func TestMangoHudLogThatMayHoldSamplesSaysSo(t *testing.T) {
	for file, warns := range map[string]bool{
		"fps,frametime,cpu_load\n100,10,5\n100,10,5\n":                           true,
		"fps,frametime,cpu_load,elapsed\n100,10,5,\n100,10,5,\n":                 true,
		"fps,frametime,cpu_load,elapsed\n100,10,5,10000000\n100,10,5,20000000\n": false,
	} {
		r, err := Open(strings.NewReader(file), Filter{})
		if err != nil || slices.Contains(r.Source.Warnings, noElapsedWarning) != warns {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func TestFilesWithNoFramesAreNamed(t *testing.T) {
	for file, want := range map[string]string{
		"00, 01-02-2025 10:00:00, Hardware monitoring log v1.6\n02, 01-02-2025 10:00:00, Framerate, Frametime\n80, 01-02-2025 10:00:01, 60.0, 16.7\n": "log of MSI Afterburner",
		"01-02-2025, 10:00:00 game.exe benchmark completed, 600 frames rendered in 10.000 s\n":                                                        "summary of MSI Afterburner",
		"0.1% Min FPS,1% Min FPS,97% Percentile FPS,Average FPS,GPU Load,CPU Load\n1,2,3,4,5,6\n":                                                     "summary of MangoHud",
		"TimeStamp,Application,Log Name,GPU0,Avg FPS\n1,game.exe,a.csv,x,60\n":                                                                        "summary of FrameView",
		"File,Application Name,Average FPS (Application)\na.csv,game.exe,60\n":                                                                        "summary of OCAT",
	} {
		_, err := read(file, Filter{})
		other, ok := errors.AsType[OtherFileError](err)
		if !ok || !strings.Contains(other.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
