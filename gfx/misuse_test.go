//go:build !darwin

package gfx

import (
	"errors"
	"image"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
	"github.com/evenstep/evenstep/shaders"
)

// captureLog returns what is logged during the test.
func captureLog(t *testing.T) *strings.Builder {
	logged, before := &strings.Builder{}, log.Writer()
	log.SetOutput(logged)
	t.Cleanup(func() { log.SetOutput(before) })
	return logged
}

func elsewhere(call func()) {
	var done sync.WaitGroup
	done.Go(call)
	done.Wait()
}

// callAll calls every method of some things with zero arguments, and returns those that gave no error though they can.
func callAll(things ...any) (succeeded []string) {
	for _, thing := range things {
		for method, call := range reflect.ValueOf(thing).Methods() {
			if method.Name == "Close" {
				continue
			}
			var args []reflect.Value
			for argument := range call.Type().Ins() {
				args = append(args, reflect.Zero(argument))
			}
			invoke := call.Call
			if call.Type().IsVariadic() {
				invoke = call.CallSlice
			}
			for _, result := range invoke(args) {
				if result.Type() == reflect.TypeFor[error]() && result.IsNil() {
					succeeded = append(succeeded, method.Name)
				}
			}
		}
	}
	return succeeded
}

// furnish makes one of everything that a window can make.
func furnish(t *testing.T, win *Window) []any {
	t.Helper()
	shader, err := win.NewShader(shaders.Files, "quad.vert", "shape.frag")
	if err != nil {
		t.Fatal(err)
	}
	layer, crowd := win.NewLayer(), newCrowd(t, win)
	layer.Paint(func() { win.Circle(vec{50, 50}, 40, White) })
	crowd.Load([]vec{{50, 50}}, []vec{{50, 50}}, []float64{40})
	return []any{win, sheet(t, win, Linear), shader, layer, crowd, newTarget(t, win, 8, 8), newPixelView(t, win, 4), newEffect(t, win, tinting)}
}

func TestClosedWindowAndItsThingsDoNothing(t *testing.T) {
	logged, win := captureLog(t), open(t, 1)
	things := furnish(t, win)
	win.Close()
	win.Close()
	next := open(t, 1)
	next.Sprite(sheet(t, next, Nearest), Sprite{Position: vec{20, 20}, Size: vec{40, 40}})
	win.Text("é", vec{}, 20, White)
	if succeeded := callAll(things...); len(succeeded) > 0 || win.Fullscreen() {
		t.Error("these gave no error:", succeeded)
	}
	expectPixel(t, shoot(t, next), 5, 5, 255, 0, 0)
	err := loop.Run(t.Context(), win, loop.Game{})
	if !errors.Is(err, errClosed) || strings.Contains(logged.String(), "goroutine") {
		t.Error(err, logged)
	}
}

func TestNilAndZeroThingsDoNothing(t *testing.T) {
	captureLog(t)
	win := open(t, 1)
	win.Raw(nil)
	win.NewLayer().Paint(nil)
	callAll((*Texture)(nil), (*Shader)(nil), (*Layer)(nil), (*Crowd)(nil), &Texture{}, &Shader{}, &Layer{}, &Crowd{}, &Window{})
	callAll((*Effect)(nil), &Effect{}, &Target{}, &PixelView{}, &Canvas{}, &Drawing{}, &Particles{})
	if succeeded := callAll(win); !slices.Equal(succeeded, []string{"NewCrowd", "SetFullscreen"}) {
		t.Error("these gave no error:", succeeded)
	}
	var failed *Window
	failed.Close()
	if err := loop.Run(t.Context(), failed, loop.Game{}); err == nil {
		t.Error("a loop ran on a window that did not open")
	}
}

func TestTextureThatIsNotTheWindowsIsLeftOutAndNamedOnce(t *testing.T) {
	logged, first := captureLog(t), open(t, 1)
	stale := sheet(t, first, Linear)
	first.Close()
	win := open(t, 1)
	sheet(t, win, Linear) // GL gives it the stale one's name.
	for range 2 {
		for _, texture := range []*Texture{nil, stale} {
			win.Sprite(texture, Sprite{Position: vec{50, 50}, Size: vec{40, 40}})
		}
	}
	_, area := ink(shoot(t, win))
	if area != 0 || strings.Count(logged.String(), "is nil") != 1 || strings.Count(logged.String(), "not made by this window") != 1 {
		t.Errorf("%v px were drawn, and %q said", area, logged)
	}
}

func TestAnotherGoroutineIsToldWhyItCannotUseTheWindow(t *testing.T) {
	logged, win := captureLog(t), open(t, 1)
	things := furnish(t, win)
	elsewhere(func() {
		err := loop.Run(t.Context(), win, loop.Game{})
		if !errors.Is(err, errGoroutine) || logged.Len() > 0 {
			t.Error(err, logged)
		}
		succeeded := callAll(things...)
		if len(succeeded) > 0 || strings.Count(logged.String(), "another goroutine") != 1 {
			t.Error(succeeded, logged)
		}
	})
	win.Swap()
	win.Circle(vec{50, 50}, 10, White)
	expectPixel(t, shoot(t, win), 50, 50, 255, 255, 255)
}

func TestClosingDuringARunEndsIt(t *testing.T) {
	captureLog(t)
	win := open(t, 1)
	if err := loop.Run(t.Context(), win, loop.Game{Update: func(loop.Frame) { elsewhere(win.Close) }}); err != nil {
		t.Error("from another goroutine:", err)
	}
	win.Close()
	win = open(t, 1)
	err := loop.Run(t.Context(), win, loop.Game{Draw: func(loop.Frame) {
		win.NewLayer().Paint(func() { win.Raw(win.Close) })
		win.Circle(vec{}, 5, White)
	}})
	if !errors.Is(err, errClosed) {
		t.Error("from Draw:", err)
	}
}

func TestNoEventIsHandledInsideACallback(t *testing.T) {
	win := open(t, 1)
	win.pump.polling, win.pump.polledAt = true, -time.Hour
	win.Poll(nil)
	if win.pump.polledAt != -time.Hour {
		t.Error("a poll inside a poll asked for events")
	}
	win.Close()
	if win.closed() || !win.Poll(nil).Closed {
		t.Error("the window must outlive the callback, and then end the run")
	}
	win.pump.polling = false
}

func TestCursorFollowsTheCanvasWhenTheWindowIsResized(t *testing.T) {
	win := open(t, 1)
	win.Poll(nil)
	win.input.emitCursor(100, 60)
	win.Poll(nil)
	win.placement.units, win.placement.pixels = image.Pt(400, 200), image.Pt(400, 200)
	win.resized()
	var state input.State
	seen(win, &state)
	if state.Cursor() != [2]float64{50, 30} {
		t.Error(state.Cursor())
	}
}

func TestStandingInputIsWhatEarlierPollsLeft(t *testing.T) {
	var in eventBuffer
	in.events = []input.Event{
		input.Press(input.KeyA), input.Move(input.CursorX, 1), input.Press(input.KeyB), input.Move(input.Wheel, 1),
		input.Release(input.KeyA), input.Move(input.CursorX, 2),
	}
	in.deliver(0)
	if len(in.initialState) > 0 {
		t.Error(in.initialState)
	}
	in.deliver(0)
	if !slices.Equal(in.initialState, []input.Event{input.Press(input.KeyB), input.Move(input.CursorX, 2)}) {
		t.Error(in.initialState)
	}
}

func TestPlayersMappingsAreReadAndBadOnesNamed(t *testing.T) {
	const mapping = "03000000aa110000bb22000001010000,Test pad,a:b0,"
	file := filepath.Join(t.TempDir(), "pads.txt")
	if err := os.WriteFile(file, []byte(mapping+"\nnonsense\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	t.Setenv(mappingsVariable, mapping)
	for path, want := range map[string]string{file: "pads.txt: line 2", file + ".gone": mappingsFileVariable} {
		t.Setenv(mappingsFileVariable, path)
		logged, win := captureLog(t), open(t, 1)
		count := len(win.input.gamepads.playersMappings)
		if !strings.Contains(logged.String(), want) || (count == 2) != (path == file) {
			t.Errorf("%d mappings, and %q said", count, logged)
		}
		good, bad := win.LoadGamepadMappings(strings.NewReader(mapping)), win.LoadGamepadMappings(strings.NewReader("a,b"))
		if good != nil || bad == nil {
			t.Error(good, bad)
		}
		win.Poll(nil)
		win.Close()
	}
}
