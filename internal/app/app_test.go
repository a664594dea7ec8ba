//go:build !darwin

package app

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/internal/virtual"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// scripted is a real window on a simulated clock, with simulated keys.
type scripted struct {
	loop.Simulated
	win *gfx.Window
}

func (s *scripted) Swap() {
	s.win.Swap()
	s.win.Poll(nil)
	s.Simulated.Swap()
}

// playKeys presses a key every tenth frame, and calls each after every frame.
func playKeys(t *testing.T, kind scene.Kind, config Config, frames int, keys []input.Button, each func(*app, loop.Frame)) *app {
	t.Helper()
	p := &play.Play{Live: true}
	p.Load(scene.Defaults(kind))
	config.Window.Width, config.Window.Height = cmp.Or(config.Window.Width, 320), cmp.Or(config.Window.Height, 180)
	a, err := open(p, config)
	if err != nil {
		t.Fatal(err)
	}
	defer a.win.Close()
	display := &scripted{win: a.win}
	p.Stall = display.Spend
	for i, key := range keys {
		display.Send(time.Duration(i+1)*time.Second/6, input.Press(key))
		display.Send(time.Duration(i+1)*time.Second/6, input.Release(key))
	}
	game := a.game()
	game.Draw = func(f loop.Frame) {
		a.draw(f)
		if each(a, f); f.Number == int64(frames) {
			f.Loop.Stop()
		}
	}
	l, err := loop.New(display, game, a.Loop)
	if err == nil {
		err = cmp.Or(l.Run(t.Context()), a.closeFiles())
	}
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	virtual.Xvfb(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // An idle P would start threads, which allocate.
	for _, kind := range scene.Kinds {
		for _, keys := range [][]input.Button{nil, {input.KeyG, input.KeyC, input.KeyI, input.KeyI}, {input.KeyP, input.KeyF1}} {
			config := Config{HUD: true, Log: filepath.Join(t.TempDir(), "log"), Record: filepath.Join(t.TempDir(), "rec")}
			var before, after runtime.MemStats
			playKeys(t, kind, config, 160, keys, func(_ *app, f loop.Frame) {
				switch f.Number {
				case 80:
					runtime.ReadMemStats(&before)
				case 160:
					runtime.ReadMemStats(&after)
				}
			})
			// The runtime's own housekeeping makes a few; anything in a frame would make 80.
			if n := after.Mallocs - before.Mallocs; n > 8 {
				t.Errorf("%s after keys %v: %d allocations in 80 frames", kind.Name, keys, n)
			}
		}
	}
}

func TestKeysChangeWhatTheyName(t *testing.T) {
	virtual.Xvfb(t)
	keys := []input.Button{
		input.Key2, input.KeyI, input.KeyT, input.KeyP, input.KeyMinus, input.KeyMinus, input.KeyEqual,
		input.KeyG, input.KeyC, input.KeyH, input.KeyL, input.KeyF11, input.KeyM, input.KeySpace, input.KeyN, input.KeyF,
	}
	var longest time.Duration
	var fullscreen bool
	var stepsPaused int
	a := playKeys(t, scene.Kinds[0], Config{HUD: true}, 200, keys, func(a *app, f loop.Frame) {
		longest, fullscreen = max(longest, f.Real), a.win.Fullscreen()
		if f.Loop.Paused() && f.Now > 2400*time.Millisecond {
			stepsPaused += f.Steps
		}
	})
	l := a.meter.to.Loop
	got := fmt.Sprint(a.play.Settings.Kind.Name, " ", a.play.Interpolation, l.Rate(), l.Pacing(), l.TimeScale(), a.view.Ghosts, a.view.Clearing, a.HUD, a.play.Lag.Most, fullscreen, stepsPaused, longest > time.Second)
	if want := "sweep off 20 timer 0.5 true false false 20ms true 1 true"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSweepWithoutHUDIsTheBallAloneUntilClearingStops(t *testing.T) {
	virtual.Xvfb(t)
	lit := map[int64]int{}
	playKeys(t, scene.Kinds[1], Config{}, 40, []input.Button{input.KeyW, input.KeyC}, func(a *app, f loop.Frame) {
		shot := a.win.Screenshot()
		for i := 0; i < len(shot.Pix); i += 4 {
			if !bytes.Equal(shot.Pix[i:i+4], shot.Pix[:4]) {
				lit[f.Number]++
			}
		}
	})
	// A ball of radius 6 px with a soft edge, which then moves 50 px.
	if ball := float64(lit[15]); ball < math.Pi*6*6 || ball > math.Pi*6.5*6.5 || float64(lit[40]) < ball+12*45 {
		t.Errorf("%d pixels are lit, and %d with a trail", lit[15], lit[40])
	}
}

// A soft edge would add a colour. Text has them, so the strip under the pattern is left out.
func TestPatternsAreExactToThePixelAtAnySize(t *testing.T) {
	virtual.Xvfb(t)
	for name, colours := range map[string]int{"skip": 3, "tear": 2, "pursuit": 7} {
		for _, size := range []image.Point{{320, 180}, {701, 333}, {457, 611}} {
			kind, _ := scene.Find(name)
			playKeys(t, kind, Config{Window: gfx.Options{Width: size.X, Height: size.Y}}, 40, nil, func(a *app, f loop.Frame) {
				shot, scale, seen := a.win.Screenshot(), a.win.PixelsPerUnit(), map[color.RGBA]bool{}
				for y := range int((float64(size.Y)-720*scale)/2 + 640*scale) {
					for x := range size.X {
						seen[shot.RGBAAt(x, y)] = true
					}
				}
				if shot.Rect.Size() != size || len(seen) > colours || len(seen) < colours-1 || len(seen) < 2 {
					t.Fatalf("%s at %v: frame %d has %d colours", name, size, f.Number, len(seen))
				}
			})
		}
	}
}

func TestLanesChosenByKeyIsSlowUnlessTheRateWasGiven(t *testing.T) {
	virtual.Xvfb(t)
	for given, want := range map[bool]string{false: "[60 10 60]", true: "[60 60 60]"} {
		var rates []float64
		playKeys(t, scene.Kinds[0], Config{RateGiven: given}, 25, []input.Button{input.Key3, input.Key1}, func(_ *app, f loop.Frame) {
			if f.Number%10 == 5 {
				rates = append(rates, f.Loop.Rate())
			}
		})
		if fmt.Sprint(rates) != want {
			t.Errorf("given %v: the rates were %v", given, rates)
		}
	}
}

func TestRestartBringsTheBallBackUnlessItIsRecorded(t *testing.T) {
	virtual.Xvfb(t)
	for record, back := range map[string]bool{"": true, filepath.Join(t.TempDir(), "rec"): false} {
		a := playKeys(t, scene.Kinds[1], Config{Record: record}, 23, []input.Button{input.KeyW, input.KeyR}, func(*app, loop.Frame) {})
		if x, said := a.play.Scene.Lead(a.meter.to)[0], a.overlay.Message(a.meter.to); (x < 50) != back || (said == "") != back {
			t.Errorf("the ball is at %v, and the app says %q", x, said)
		}
	}
}

func TestEscapeClosesTheHelpBeforeItQuits(t *testing.T) {
	virtual.Xvfb(t)
	var shown []bool
	keys := []input.Button{input.KeyF1, input.KeyEscape, input.KeyEscape}
	playKeys(t, scene.Kinds[1], Config{}, 100, keys, func(a *app, f loop.Frame) {
		if f.Number%10 == 5 {
			shot := a.win.Screenshot()
			shown = append(shown, len(shot.Pix)-4*bytes.Count(shot.Pix, shot.Pix[:4]) > 4*2000)
		}
	})
	if fmt.Sprint(shown) != "[false true false]" {
		t.Error("the help was shown", shown)
	}
}

func TestKeysForLoadSayWhatToWatch(t *testing.T) {
	virtual.Xvfb(t)
	said := ""
	keys := []input.Button{input.KeyL, input.KeyJ, input.KeyK, input.KeyP, input.KeyP, input.KeyP, input.KeyP}
	a := playKeys(t, scene.Kinds[1], Config{}, 70, keys, func(a *app, f loop.Frame) { said += a.overlay.Message(f) })
	for _, want := range []string{"Press J", "Aiming is off", "At most 30", "setInterval", "Uncapped", "Low latency", "requestAnimationFrame. Where"} {
		if !strings.Contains(said, want) {
			t.Errorf("it never said %q", want)
		}
	}
	if l := a.meter.to.Loop; l.Aiming() || l.MaxFPS() != 30 {
		t.Error(l.Aiming(), l.MaxFPS())
	}
}

// A caption's keys are pressed at the default rates, and must do what it says.
func TestSweepJuddersAfterTheKeysThatItNames(t *testing.T) {
	virtual.Xvfb(t)
	sweep := scene.Kinds[1]
	var keys []input.Button
	for _, letter := range regexp.MustCompile(`\b[A-Z]\b`).FindAllString(sweep.Caption, -1) {
		keys = append(keys, input.Button(letter[0]))
	}
	x, stills := 0.0, 0
	playKeys(t, sweep, Config{}, 60, keys, func(a *app, f loop.Frame) {
		before := x
		if x = a.play.Scene.Lead(f)[0]; x == before && f.Number > 30 {
			stills++
		}
	})
	if stills < 20 {
		t.Errorf("after %v the ball stood still in %d frames of 30", keys, stills)
	}
}
