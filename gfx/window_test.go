//go:build !darwin

package gfx

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/virtual"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

func pollUntil(t testing.TB, win *Window, what string, done func(loop.Status) bool) {
	t.Helper()
	for !done(win.Poll(nil)) {
		win.Swap()
		if win.Now() > 30*time.Second {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func resize(t testing.TB, win *Window, width, height int) {
	t.Helper()
	win.handle.SetSize(width, height)
	pollUntil(t, win, "the resize", func(loop.Status) bool { return win.placement.pixels == image.Pt(width, height) })
	win.Swap()
}

func TestCanvasIsScaledToFitAndClipped(t *testing.T) {
	win := open(t, 1)
	resize(t, win, 600, 200)
	win.Rect(vec{100, 50}, vec{1000, 1000}, 0, red)
	expectInk(t, "the canvas", shoot(t, win), vec{300, 100}, 400*200)
}

func TestFullscreenAndBack(t *testing.T) {
	win := open(t, 1)
	monitors, err := Monitors()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []image.Point{{monitors[0].Mode.Width, monitors[0].Mode.Height}, {200, 100}} {
		if err := win.SetFullscreen(!win.Fullscreen()); err != nil {
			t.Fatal(err)
		}
		pollUntil(t, win, "the new size", func(loop.Status) bool { return win.placement.pixels == want })
		if win.Monitor() != 1 {
			t.Errorf("on monitor %d", win.Monitor())
		}
	}
	if err := win.SetMonitor(len(monitors) + 1); err == nil {
		t.Error("moved to a monitor that is not there")
	}
}

func TestEmptyFramebufferIsHiddenAndHarmless(t *testing.T) {
	win := open(t, 1)
	win.Poll(nil)
	win.placement.pixels = image.Point{} // X11 cannot make one, as Windows does when minimised.
	win.resized()
	layer := win.NewLayer()
	layer.Paint(func() { win.Circle(vec{5, 5}, 5, White) })
	layer.Draw()
	win.Text("a", vec{5, 5}, 10, White)
	newCrowd(t, win).Draw(0, White)
	win.input.emitCursor(1, 1)
	shot, status := shoot(t, win), win.Poll(nil)
	if !shot.Rect.Empty() || !status.Hidden || len(status.Events) > 0 {
		t.Errorf("%v, %+v", shot.Rect, status)
	}
}

func TestStuckPollRedraws(t *testing.T) {
	win := open(t, 1)
	frames := 0
	win.pump.redraw = func() {
		frames++
		win.redrawIfStuck()
	}
	for _, began := range []time.Duration{win.Now() + time.Hour, win.Now() - time.Second} {
		win.pump.polledAt = began
		win.redrawIfStuck()
	}
	if frames != 1 {
		t.Errorf("%d frames", frames)
	}
}

func seen(win *Window, state *input.State) {
	state.Next()
	for _, e := range win.Poll(nil).Events {
		state.Apply(e)
	}
}

func TestCursorIsInCanvasUnitsUnderHiDPI(t *testing.T) {
	win := open(t, 1)
	win.Poll(nil)
	win.placement.units, win.placement.pixels = image.Pt(500, 200), image.Pt(1000, 400)
	win.resized()
	win.input.emitCursor(250+40, 50)
	var state input.State
	seen(win, &state)
	if state.Cursor() != [2]float64{120, 25} {
		t.Error(state.Cursor())
	}
}

func TestGPUTimeArrives(t *testing.T) {
	win := open(t, 1)
	pollUntil(t, win, "a GPU time", func(loop.Status) bool {
		win.Circle(vec{50, 50}, 40, White)
		spent, fresh := win.GPUTime()
		return fresh && spent > 0
	})
}

func TestOpenFailsWithErrors(t *testing.T) {
	virtual.Xvfb(t)
	for want, options := range map[string]Options{"canvas": {Size: vec{-1, 5}}, "each side": {Width: 1e6}, "no monitor 77": {Monitor: 77}} {
		if _, err := Open(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	open(t, 1)
	if _, err := Open(Options{}); err == nil {
		t.Error("a second window opened")
	}
}

func TestEachSubmittedFrameIsReportedRenderedWithoutAllocating(t *testing.T) {
	win := open(t, 1)
	var submitted, rendered uint64
	frame := func() {
		win.Circle(vec{50, 50}, 40, White)
		before := win.Now()
		submitted = win.Submit()
		win.Swap()
		win.Fence()
		for _, f := range win.Feedback() {
			if f.Kind != loop.FeedbackRendered {
				continue
			}
			rendered++
			if f.ID != rendered || f.At > win.Now() || f.ID == submitted && f.At < before {
				t.Fatalf("frame %d, submitted after %v: %+v", submitted, before, f)
			}
		}
	}
	if n := testing.AllocsPerRun(100, frame); n != 0 || rendered < submitted-1 {
		t.Errorf("%v allocations; %d of %d frames were rendered", n, rendered, submitted)
	}
}
