package app

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// stepRates are what T goes through. The first press from the default makes judder plain at 60 Hz.
var stepRates = []float64{10, 20, 60, 120, 240}

const (
	defaultRate = 60
	// lanesRate is slow enough for the lanes to differ.
	lanesRate = 10
	// The limits of the time scale under - and =.
	slowest, fastest = 1.0 / 16, 8
)

// nextRate returns the nearest of stepRates above a rate, or below it. Where there is none, it returns the rate.
func nextRate(rate float64, more bool) float64 {
	i, found := slices.BinarySearch(stepRates, rate)
	switch {
	case !more:
		i--
	case found:
		i++
	}
	if i < 0 || i >= len(stepRates) {
		return rate
	}
	return stepRates[i]
}

// after returns the item that follows current, or the first.
func after[T comparable](list []T, current T) T {
	return list[(slices.Index(list, current)+1)%len(list)]
}

// readKeys leaves WASD and the arrows to the scenes.
func (a *app) readKeys(f loop.Frame) {
	// In some layouts the question mark shares a key with another command.
	if strings.Contains(f.Input.Typed(), "?") || f.Input.Pressed(input.KeyF1) || a.help && f.Input.Pressed(input.KeyEscape) {
		a.help = !a.help
		return
	}
	a.readWindowKeys(f)
	if a.tour != nil {
		a.readTourKeys(f)
		return
	}
	if pressedEnter(f.Input) {
		a.explainRefusal(f, a.startTour(f))
		return
	}
	for i, kind := range scene.Kinds {
		if f.Input.Pressed(input.Key0 + input.Button(scene.Digit(i))) {
			a.explainRefusal(f, a.switchTo(f, kind))
		}
	}
	if f.Input.Pressed(input.KeyR) {
		a.explainRefusal(f, a.start(f, a.play.Settings))
	}
	a.readLoadKeys(f)
	a.readTimeKeys(f)
	a.readViewKeys(f)
}

func (a *app) readTimeKeys(f loop.Frame) {
	l, pressed := f.Loop, f.Input.Pressed
	if pressed(input.KeyEscape) {
		l.Stop()
	}
	if pressed(input.KeyT) {
		a.changeRate(f, nextRate(l.Rate(), down(f.Input, input.KeyLeftShift, input.KeyRightShift)))
	}
	if pressed(input.KeyP) {
		l.SetPacing(after(play.Pacings, l.Pacing()))
		a.overlay.Say(f, pacingMessages[l.Pacing()])
	}
	if pressed(input.KeyMinus) {
		a.changeTimeScale(f, max(l.TimeScale()/2, slowest))
	}
	if pressed(input.KeyEqual) {
		a.changeTimeScale(f, min(l.TimeScale()*2, fastest))
	}
	if pressed(input.KeySpace) && a.canPause() {
		l.SetPaused(!l.Paused())
		a.overlay.Say(f, pauseMessage(l.Paused()))
	}
	if pressed(input.KeyN) && a.canPause() {
		l.StepOnce()
		a.overlay.Say(f, oneStepMessage(l.Rate()))
	}
}

// canPause is false in flash, where Space lights the lamp and so could not resume.
func (a *app) canPause() bool {
	_, flash := a.play.Scene.(*scene.Flash)
	return !flash
}

func (a *app) changeRate(f loop.Frame, rate float64) {
	a.overlay.Say(f, rateMessage(f.Loop.Rate(), rate))
	a.explainRefusal(f, f.Loop.SetRate(rate))
}

func (a *app) changeTimeScale(f loop.Frame, scale float64) {
	a.overlay.Say(f, timeScaleMessage(scale))
	a.explainRefusal(f, f.Loop.SetTimeScale(scale))
}

func (a *app) readLoadKeys(f loop.Frame) {
	l, pressed := f.Loop, f.Input.Pressed
	if pressed(input.KeyF) {
		a.play.Stall(time.Second)
	}
	if pressed(input.KeyL) {
		a.play.Lag = after([]play.Lag{{}, a.lag}, a.play.Lag)
		a.overlay.Say(f, lagMessage(a.play.Lag))
	}
	if pressed(input.KeyJ) {
		l.SetAiming(!l.Aiming())
		a.overlay.Say(f, aimingMessage(l.Aiming(), a.play.Lag.Most > 0))
	}
	if pressed(input.KeyK) {
		a.play.Cap = after(a.caps, a.play.Cap)
		a.overlay.Say(f, capMessage(a.play.Cap))
	}
}

func (a *app) readViewKeys(f loop.Frame) {
	pressed := f.Input.Pressed
	if pressed(input.KeyI) {
		a.play.Interpolation = after(play.Interpolations, a.play.Interpolation)
		a.overlay.Say(f, interpolationMessages[a.play.Interpolation])
	}
	if pressed(input.KeyG) {
		a.view.Ghosts = !a.view.Ghosts
		a.overlay.Say(f, ghostsMessage(a.view.Ghosts))
	}
	if pressed(input.KeyC) {
		a.view.Clearing = !a.view.Clearing
		a.overlay.Say(f, clearingMessage(a.view.Clearing))
	}
	if pressed(input.KeyH) {
		a.HUD = !a.HUD
	}
}

// readWindowKeys reads the keys that also work during the tour.
func (a *app) readWindowKeys(f loop.Frame) {
	if togglesFullscreen(f.Input) {
		a.explainRefusal(f, a.win.SetFullscreen(!a.win.Fullscreen()))
	}
	if f.Input.Pressed(input.KeyM) {
		a.explainRefusal(f, a.nextMonitor())
	}
}

// togglesFullscreen takes Alt-Enter too, as F11 shows the desktop on macOS.
func togglesFullscreen(in *input.State) bool {
	return in.Pressed(input.KeyF11) || in.Pressed(input.KeyEnter) && down(in, input.KeyLeftAlt, input.KeyRightAlt)
}

func pressedEnter(in *input.State) bool { return in.Pressed(input.KeyEnter) && !togglesFullscreen(in) }

// down reports whether either of a pair of modifier keys was down at some time in the frame.
func down(in *input.State, left, right input.Button) bool {
	return in.Held(left) || in.Released(left) || in.Held(right) || in.Released(right)
}

// explainRefusal shows why a key did nothing.
func (a *app) explainRefusal(f loop.Frame, err error) {
	if err != nil {
		a.overlay.Say(f, "Not now: "+err.Error())
	}
}

// switchTo starts another scene. --speed is kept for the scene that it was given with.
func (a *app) switchTo(f loop.Frame, kind scene.Kind) error {
	settings := a.first
	if kind.Name != settings.Kind.Name {
		settings.Kind, settings.Speed = kind, kind.Speed
	}
	_, fromLanes := a.play.Scene.(*scene.Lanes)
	if err := a.start(f, settings); err != nil || a.RateGiven {
		return err
	}
	if _, toLanes := a.play.Scene.(*scene.Lanes); toLanes {
		return f.Loop.SetRate(lanesRate)
	}
	if fromLanes {
		return f.Loop.SetRate(defaultRate)
	}
	return nil
}

func (a *app) start(f loop.Frame, settings scene.Settings) error {
	if a.Loop.Record != nil || a.Loop.Replay != nil {
		return errors.New("the scene cannot change or restart during a recording or a replay")
	}
	a.play.Load(settings)
	if !a.canPause() {
		f.Loop.SetPaused(false)
	}
	a.help = false
	a.offerTour = a.offerTour && settings.Kind.Name == scene.Kinds[0].Name
	a.overlay.Say(f, "")
	return nil
}

func (a *app) nextMonitor() error {
	monitors, err := gfx.Monitors()
	if err != nil {
		return err
	}
	if len(monitors) < 2 {
		return errors.New("there is no other monitor")
	}
	return a.win.SetMonitor(max(a.win.Monitor(), 1)%len(monitors) + 1)
}
