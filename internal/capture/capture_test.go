package capture

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func read(file string, filter Filter) (intervals []time.Duration, err error) {
	r, err := Open(strings.NewReader(file), filter)
	for err == nil {
		var interval time.Duration
		if interval, err = r.Next(); errors.Is(err, io.EOF) {
			return intervals, nil
		}
		intervals = append(intervals, interval)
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
		capture: {Process: "GAME.exe", SwapChain: &address},
		strings.Replace(capture, "msB", "MsB", 1): {Process: "7", SwapChain: &address},
	} {
		if got, err := read(file, filter); err != nil || !slices.Equal(got, []time.Duration{16500 * time.Microsecond, 33250 * time.Microsecond}) {
			t.Errorf("%v, %v from %q", got, err, file)
		}
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct{ file, process, want string }{
		{capture, "", "--process 8 --swapchain 0xAB"},
		{capture, "game.exe", "--process 7 --swapchain 0xCD"},
		{capture, "nobody", "no frame matches"},
		{capture + "game.exe,7", "8", "line 7: it has 2 cells"},
		{"16\n\n17\nfast\n", "", `line 4: "fast"`},
		{"16\n-1\n", "", "line 2"},
		{"16\nNaN\n", "", "line 2"},
		{"1e300\n", "", "line 1"},
		{"16,5\n", "", "comma"},
		{"Frame;MsBetweenPresents\n1;16\n", "", "comma-separated"},
		{"16\n", "game.exe", "no column"},
		{"", "", "no frame times"},
		{"Frame,FrameTime\r1,16\r", "", "bare CR"},
		{"16\n\"" + strings.Repeat("16\n", 1<<20), "", "quote left open"},
	} {
		if _, err := read(c.file, Filter{Process: c.process}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q: got %v, want %q", c.file, err, c.want)
		}
	}
}

func TestLongFileIsNotHeldInMemory(t *testing.T) {
	file := strings.NewReader("Application,FrameTime\n" + strings.Repeat("a,16.6\n", 1_000_000))
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	r, err := Open(file, Filter{})
	for i := 0; err == nil && i < 999_999; i++ {
		_, err = r.Next()
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	if runtime.KeepAlive(r); err != nil || after.HeapAlloc > before.HeapAlloc+100<<10 {
		t.Errorf("the heap grew from %d to %d; %v", before.HeapAlloc, after.HeapAlloc, err)
	}
}
