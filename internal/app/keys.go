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

var tickRates = []float64{60, 10, 20, 30, 120, 240}

// lanesRate is slow enough for the lanes to differ.
const lanesRate = 10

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
		a.explainRefusal(f, l.SetRate(after(tickRates, l.Rate())))
	}
	if pressed(input.KeyP) {
		l.SetPacing(after(play.Pacings, l.Pacing()))
		a.overlay.Say(f, pacingMessages[l.Pacing()])
	}
	if pressed(input.KeyMinus) {
		a.explainRefusal(f, l.SetTimeScale(max(l.TimeScale()/2, 1.0/16)))
	}
	if pressed(input.KeyEqual) {
		a.explainRefusal(f, l.SetTimeScale(min(l.TimeScale()*2, 8)))
	}
	if _, lamp := a.play.Scene.(*scene.Flash); pressed(input.KeySpace) && !lamp {
		l.SetPaused(!l.Paused())
	}
	if pressed(input.KeyN) {
		l.StepOnce()
	}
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
		if a.view.Ghosts {
			a.overlay.Say(f, ghostsMessage)
		}
	}
	if pressed(input.KeyC) {
		a.view.Clearing = !a.view.Clearing
	}
	if pressed(input.KeyH) {
		a.HUD = !a.HUD
	}
	if togglesFullscreen(f.Input) {
		a.explainRefusal(f, a.win.SetFullscreen(!a.win.Fullscreen()))
	}
	if pressed(input.KeyM) {
		a.explainRefusal(f, a.nextMonitor())
	}
}

// togglesFullscreen takes Alt-Enter too, as F11 shows the desktop on macOS.
func togglesFullscreen(in *input.State) bool {
	down := func(b input.Button) bool { return in.Held(b) || in.Released(b) }
	return in.Pressed(input.KeyF11) || in.Pressed(input.KeyEnter) && (down(input.KeyLeftAlt) || down(input.KeyRightAlt))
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
		return f.Loop.SetRate(tickRates[0])
	}
	return nil
}

func (a *app) start(f loop.Frame, settings scene.Settings) error {
	if a.Loop.Record != nil || a.Loop.Replay != nil {
		return errors.New("the scene cannot change or restart during a recording or a replay")
	}
	a.play.Load(settings)
	a.help = false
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
