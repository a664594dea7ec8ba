package gfx

import (
	"errors"
	"image"
	"log"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/connection"
	"github.com/evenstep/evenstep/internal/virtual"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

func shell(t *testing.T, command string) string {
	t.Helper()
	out, err := exec.Command("sh", "-c", command).CombinedOutput()
	if err != nil {
		t.Fatal(command, err, string(out))
	}
	return string(out)
}

func mustOpen(t *testing.T, system desktop, options Options) *Window {
	t.Helper()
	win, err := openOn(system, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(win.Close)
	return win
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

func TestNoDisplayIsAnErrorThatLogsNothing(t *testing.T) {
	logged := captureLog(t)
	t.Setenv("DISPLAY", "")
	_, err := Open(Options{})
	if !errors.Is(err, ErrNoDisplay) || !strings.Contains(err.Error(), "X11") || logged.Len() > 0 {
		t.Errorf("got %v, and %q was logged", err, logged)
	}
}

func TestGuardLeavesTheGamesLoggerAlone(t *testing.T) {
	logged := captureLog(t)
	err := connection.Guard(func() bool { log.Print("the game's own"); return false })
	if err == nil || !strings.Contains(logged.String(), "the game's own") {
		t.Errorf("%v, and %q was logged", err, logged)
	}
}

func TestOneConnectionServesEveryWindow(t *testing.T) {
	virtual.XvfbWith(t, "-terminate") // It ends when its last client leaves.
	for range 3 {
		if monitors, err := Monitors(); err != nil || len(monitors) != 1 {
			t.Fatal(monitors, err)
		}
		mustOpen(t, "linux", Options{Width: 20, Height: 20}).Close()
	}
	shell(t, "xrandr --fb 1400x900 --output screen --off")
	if monitors, err := Monitors(); err != nil || len(monitors) != 0 {
		t.Error("with no window open, an unplugged monitor is still listed:", monitors, err)
	}
}

func TestServerThatHasGoneIsAnErrorAndANewOneIsFound(t *testing.T) {
	server := virtual.XvfbWith(t)
	mustOpen(t, "linux", Options{Width: 20, Height: 20}).Close()
	_ = server.Kill()
	_, _ = server.Wait()
	if _, err := Monitors(); !errors.Is(err, ErrNoDisplay) {
		t.Errorf("got %v", err)
	}
	open(t, 1)
}

func TestScaledWindowFitsItsMonitorAlsoAfterFullscreen(t *testing.T) {
	virtual.Xvfb(t)
	shell(t, "echo Xft.dpi: 144 | xrdb -nocpp -merge")
	for _, fullscreen := range []bool{false, true} {
		// The monitor is 1400x900.
		for asked, want := range map[image.Point]image.Point{{400, 200}: {600, 300}, {1200, 600}: {1260, 630}, {1600, 800}: {1600, 800}} {
			win := mustOpen(t, "linux", Options{Width: asked.X, Height: asked.Y, Fullscreen: fullscreen})
			if err := win.SetFullscreen(false); err != nil {
				t.Fatal(err)
			}
			if got := image.Pt(win.handle.GetFramebufferSize()); got != want {
				t.Errorf("%v, opened fullscreen %v, is %v", asked, fullscreen, got)
			}
			win.Close()
		}
	}
}

func TestFullscreenLeavesTheScreenSaversSettingsAlone(t *testing.T) {
	virtual.Xvfb(t)
	shell(t, "xset s 321 123")
	win := mustOpen(t, "linux", Options{Fullscreen: true})
	for _, fullscreen := range []bool{true, false, true} {
		if err := win.SetFullscreen(fullscreen); err != nil {
			t.Fatal(err)
		}
		win.Poll(nil)
		if !strings.Contains(shell(t, "xset q"), "timeout:  321    cycle:  123") {
			t.Errorf("fullscreen %v:\n%s", fullscreen, shell(t, "xset q"))
		}
	}
}

// This is how macOS goes fullscreen, tried on X11.
func TestBorderlessFullscreenCoversTheMonitorWithoutTakingIt(t *testing.T) {
	virtual.Xvfb(t)
	win := mustOpen(t, "darwin", Options{Width: 200, Height: 100, Fullscreen: true})
	for _, fullscreen := range []bool{true, false, true} {
		want := image.Pt(200, 100)
		if fullscreen {
			want = image.Pt(1400, 900)
		}
		if err := win.SetFullscreen(fullscreen); err != nil {
			t.Fatal(err)
		}
		pollUntil(t, win, "the new size", func(loop.Status) bool { return win.placement.pixels == want })
		if win.Fullscreen() != fullscreen || win.handle.GetMonitor() != nil || win.handle.GetAttrib(glfw.Decorated) != hint(!fullscreen) || win.Monitor() != 1 {
			t.Errorf("fullscreen %v: %v, on monitor %d", fullscreen, win.Fullscreen(), win.Monitor())
		}
	}
}

// gather polls until the input, summed from now on, is as wanted.
func gather(t *testing.T, win *Window, what string, done func(*input.State) bool) (state input.State) {
	t.Helper()
	pollUntil(t, win, what, func(status loop.Status) bool {
		for _, e := range status.Events {
			state.Apply(e)
		}
		return done(&state)
	})
	return state
}

func TestTypingFollowsTheLayoutAndRepeats(t *testing.T) {
	virtual.Xvfb(t)
	shell(t, "xdotool key shift && setxkbmap fr") // The first key makes xdotool's keyboard the current one.
	win := mustOpen(t, desktop("linux"), Options{Size: vec{200, 100}})
	win.handle.Focus()
	win.Poll(nil)
	shift, pad := win.KeyName(input.KeyLeftShift), win.KeyName(input.PadStart.OnPad(1))
	if shift != "Left Shift" || pad != "Pad Start" {
		t.Error(shift, pad)
	}
	const keyW = "25" // as X11 numbers it
	shell(t, "xdotool keydown shift keydown "+keyW)
	state := gather(t, win, "three letters", func(s *input.State) bool { return len(s.Typed()) >= 3 })
	if !strings.HasPrefix(state.Typed(), "ZZZ") || !state.Held(input.KeyW) || win.KeyName(input.KeyW) != "Z" {
		t.Errorf("typed %q with the key named %q", state.Typed(), win.KeyName(input.KeyW))
	}
	pollUntil(t, win, "a repeat", func(s loop.Status) bool { return slices.Contains(s.Events, input.Repeat(input.KeyW)) })
}

func TestCapturedCursorGivesMotionBeyondTheWindow(t *testing.T) {
	win := open(t, 2)
	win.handle.SetPos(0, 0)
	win.handle.Focus()
	shell(t, "xdotool mousemove 100 60")
	gather(t, win, "the cursor", func(s *input.State) bool { return s.Cursor() == [2]float64{50, 30} })
	win.SetCursor(CursorCaptured)
	win.Poll(nil)
	var total [2]float64
	for range 10 {
		shell(t, "xdotool mousemove_relative -- 100 -20")
		state := gather(t, win, "the motion", func(s *input.State) bool { return s.Axis(input.MotionX) != 0 })
		total[0], total[1] = total[0]+state.Axis(input.MotionX), total[1]+state.Axis(input.MotionY)
		if state.Cursor() != [2]float64{} {
			t.Fatal("the cursor moved to", state.Cursor())
		}
	}
	if total != [2]float64{500, -100} {
		t.Error("the mouse moved by", total)
	}
	for mode, want := range glfwCursorModes {
		win.SetCursor(mode)
		if win.Cursor() != mode || win.handle.GetInputMode(glfw.CursorMode) != want {
			t.Error("the cursor is not in mode", mode)
		}
	}
}
