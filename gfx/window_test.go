package gfx

import (
	"errors"
	"image"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/internal/virtual"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

func pollUntil(t *testing.T, win *Window, what string, done func(loop.Status) bool) {
	t.Helper()
	for !done(win.Poll(nil)) {
		if win.Swap(); win.Now() > 30*time.Second {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func resize(t *testing.T, win *Window, width, height int) {
	t.Helper()
	win.handle.SetSize(width, height)
	pollUntil(t, win, "the resize", func(loop.Status) bool { return win.pixels == image.Pt(width, height) })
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
	for _, want := range []image.Point{{1400, 900}, {200, 100}} {
		if err := win.SetFullscreen(!win.Fullscreen()); err != nil {
			t.Fatal(err)
		}
		pollUntil(t, win, "the new size", func(loop.Status) bool { return win.pixels == want })
		if win.Monitor() != 1 {
			t.Errorf("on monitor %d", win.Monitor())
		}
	}
	if err := win.SetMonitor(2); err == nil {
		t.Error("moved to a monitor that is not there")
	}
}

func TestEmptyFramebufferIsHiddenAndHarmless(t *testing.T) {
	win := open(t, 1)
	win.Poll(nil)
	win.pixels = image.Point{} // X11 cannot make one, as Windows does when minimised.
	layer := win.NewLayer()
	layer.Paint(func() { win.Circle(vec{5, 5}, 5, White) })
	layer.Draw()
	win.Text("a", vec{5, 5}, 10, White)
	newCrowd(t, win).Draw(0, White)
	win.emitCursor(1, 1)
	if shot, status := shoot(t, win), win.Poll(nil); !shot.Rect.Empty() || !status.Hidden || len(status.Events) > 0 {
		t.Errorf("%v, %+v", shot.Rect, status)
	}
}

func TestStuckPollRedraws(t *testing.T) {
	win := open(t, 1)
	frames := 0
	win.redraw = func() {
		frames++
		win.redrawIfStuck()
	}
	for _, began := range []time.Duration{win.Now() + time.Hour, win.Now() - time.Second} {
		win.polledAt = began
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
	win.units, win.pixels = image.Pt(500, 200), image.Pt(1000, 400)
	win.emitCursor(250+40, 50)
	var state input.State
	if seen(win, &state); state.Cursor() != [2]float64{120, 25} {
		t.Error(state.Cursor())
	}
}

func TestRealKeysAndMouseArrive(t *testing.T) {
	win := open(t, 2)
	win.handle.SetPos(0, 0)
	win.handle.Focus()
	win.Poll(nil)
	if out, err := exec.Command("xdotool", "mousemove", "100", "60", "mousedown", "3", "click", "4", "keydown", "F5", "keydown", "Left", "keydown", "q").CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	var state input.State
	pollUntil(t, win, "the keys", func(status loop.Status) bool {
		for _, e := range status.Events {
			state.Apply(e)
		}
		return state.Held(input.KeyQ)
	})
	if !state.Held(input.MouseRight) || !state.Held(input.KeyF5) || !state.Held(input.KeyLeft) || state.Axis(input.Wheel) != 1 || state.Cursor() != [2]float64{50, 30} {
		t.Errorf("%+v", state)
	}
}

func TestGamepadStatesBecomeEvents(t *testing.T) {
	win := &Window{}
	pad := glfw.GamepadState{Axes: [6]float32{-1, 0.1, 0, 0, -1, 1}}
	pad.Buttons[glfw.ButtonDpadLeft] = glfw.Press
	win.updatePad(1, &pad)
	win.updatePad(1, &pad)
	win.updatePad(1, nil)
	left, stick, trigger := input.PadLeft.OnPad(1), input.PadLeftX.OnPad(1), input.PadRightTrigger.OnPad(1)
	want := []input.Event{input.Press(left), input.Move(stick, -1), input.Move(trigger, 1), input.Release(left), input.Move(stick, 0), input.Move(trigger, 0)}
	if !slices.Equal(win.events, want) {
		t.Error(win.events)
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
	t.Setenv("DISPLAY", "")
	if _, err := Open(Options{}); !errors.Is(err, ErrNoDisplay) {
		t.Errorf("got %v", err)
	}
	virtual.Xvfb(t)
	for want, options := range map[string]Options{"canvas": {Size: vec{-1, 5}}, "each side": {Width: 1e6}, "no monitor 7": {Monitor: 7}} {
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
			if rendered++; f.ID != rendered || f.At > win.Now() || f.ID == submitted && f.At < before {
				t.Fatalf("frame %d, submitted after %v: %+v", submitted, before, f)
			}
		}
	}
	if n := testing.AllocsPerRun(100, frame); n != 0 || rendered < submitted-1 {
		t.Errorf("%v allocations; %d of %d frames were rendered", n, rendered, submitted)
	}
}
