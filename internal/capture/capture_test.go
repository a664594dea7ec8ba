package capture

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"
)

func read(file string, filter Filter) (intervals []time.Duration, err error) {
	r, err := Open(strings.NewReader(file), filter)
	for err == nil {
		var frame Frame
		frame, err = r.Next()
		if errors.Is(err, io.EOF) {
			return intervals, nil
		}
		if interval, ok := frame.Duration(); ok {
			intervals = append(intervals, interval)
		}
	}
	return nil, err
}

const capture = "\ufeffApplication,ProcessID,SwapChainAddress,msBetweenPresents,Other\n" +
	"game.exe,7,0x00000000000000AB,16.5,NA\ngame.exe,7,0xCD,1,NA\nother.exe,8,0xAB,2,NA\n" +
	"game.exe,7,0xab,NA,1\ngame.exe,7,0xAB,33.25,NA\n"

func TestEveryLayoutGivesItsIntervals(t *testing.T) {
	address := uint64(0xab)
	for file, filter := range map[string]Filter{
		"16.5\n33.25":                       {},
		"\ufeff 16.5 \r\n\r\n\"33.25\"\r\n": {},
		"\xff\xfe1\x006\x00.\x005\x00\n\x003\x003\x00.\x002\x005\x00": {},
		"Frame,MsBetweenPresents,Hash\n1,16.5,\n2,33.25,\n,,\n":       {},
		"Application,FrameTime\na,16.5\na,33.25\n":                    {},
		"16,5\n33,25\n": {},
		"My run\n\nsep=;\nFrame;MsBetweenPresents;\n1;16,5;\n2;33,25;\n;;\n": {},
		"\"Frame\"\t\"FrameTime\"\r\n1\t1,65E+01\r\n2\t33,25\r\n":            {},
		"Frame,FrameTime\n1,\"16,5\"\n2,\"33,25\"\n":                         {},
		"FrameTime\n16,5\n33,25\n":                                           {},
		// MangoHud 0.6.8 is in µs, with or without its first lines, and later ones in ms.
		"os,cpu\nLinux,x\nfps,frametime,cpu_load\n60.6,16500,1\n30.1,33250,1\n": {},
		"fps,frametime,cpu_load\n60.6,16500,1\n30.1,33250,1\n":                  {},
		"fps;frametime;cpu_load\n60,6;16,5;1\n30,1;33,25;1\n":                   {},
		// CapFrameX, OCAT, and CapFrameX's JSON with two runs.
		"//GameName=a, \"b\n//GPU #=1\nApplication,MsBetweenPresents\na,16.5\na,33.25\n": {},
		"Application,MsBetweenPresents,Motherboard,OS\na,16.5,\"b, c\",d\na,33.25\n":     {},
		"\ufeff" + `{"Runs": [{"CaptureData": {"Dropped": [false], "QPCTime": [], "MsBetweenPresents": [16.5]}, "SensorData": [{"FrameTime": [1]}]},
			{"CaptureData": {"MsBetweenPresents": [33.25]}}], "Info": {"ProcessName": "game"}}`: {Process: "game"},
		capture: {Process: "GAME.exe", SwapChain: &address},
		strings.Replace(capture, "msB", "MsB", 1): {Process: "7", SwapChain: &address},
	} {
		got, err := read(file, filter)
		if err != nil || !slices.Equal(got, []time.Duration{16500 * time.Microsecond, 33250 * time.Microsecond}) {
			t.Errorf("%v, %v from %q", got, err, file)
		}
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct{ file, process, want string }{
		{capture, "", "--process 8 --swapchain 0xAB"},
		{capture, "game.exe", "--process 7 --swapchain 0xCD"},
		{capture, "nobody", "no frame matches"},
		{capture + "game.exe,7\ngame.exe,7", "8", "line 7: it is cut short"},
		{"16\n\n17\nfast\n", "", `line 4: MsBetweenPresents: "fast"`},
		{"16\n-1\n", "", "line 2"},
		{"16\nNaN\n", "", "line 2"},
		{"1e300\n", "", "line 1"},
		{"1,16\n2,17\n3,16\n", "", "add a header"},
		{"Frame,FrameTime\n1,16,5\n", "", "both cells and decimals"},
		{"Title\nFrame;FrameTime\n1;16,5\n2;1.234,5\n", "", "line 4: FrameTime: \"1.234,5\" mixes points and commas"},
		{"Seconds\n0.016\n", "", "no header"},
		{"frametime,cpu_load\n16500,1\n", "", "fps column"},
		{"FrameTime,Dropped\n16,maybe\n", "", "should be 0 or 1"},
		{"FrameTime\nNA\n", "", "no frame times"},
		{`{"Runs": [{"CaptureData": {"MsBetweenPresents": [16.5, 1`, "", "cut short"},
		{`{"Runs": [{"CaptureData": {"MsBetweenPresents": [16.5], "Dropped": [true, false]}}]}`, "", "run 1: MsBetweenPresents has 1 values"},
		{`{"Runs": [{"CaptureData": {"MsBetweenPresents": [1, {}]}}]}`, "", "run 1, frame 2"},
		{`{"Runs": [{"CaptureData": {}}]}`, "", "no MsBetweenPresents"},
		{`{"a":` + strings.Repeat("[", 1000), "", "nests"},
		{`{"format": 2, "monitors": []}`, "", "a report"},
		{`{}`, "", "no Runs"},
		{"16\n", "game.exe", "no column"},
		{"", "", "no frame times"},
		{"Frame,FrameTime\r1,16\r", "", "bare CR"},
		{"16\n\"" + strings.Repeat("16\n", 1<<20), "", "quote left open"},
	} {
		_, err := read(c.file, Filter{Process: c.process})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q: got %v, want %q", c.file, err, c.want)
		}
	}
}

func FuzzCapture(f *testing.F) {
	for _, file := range []string{capture, "16,5\n", "fps;frametime\n1;2", `{"Runs":[{"CaptureData":{"MsBetweenPresents":[1],"Dropped":[true]}}]}`} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		intervals, err := read(file, Filter{})
		if err == nil && (len(intervals) == 0 || slices.Min(intervals) < 0) {
			t.Errorf("it gave %v", intervals)
		}
	})
}
