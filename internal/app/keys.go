package app

import (
	"errors"
	"slices"
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

var (
	tickRates = []float64{60, 10, 20, 30, 120, 240}

	blendNotes = map[entities.Interpolation]string{
		entities.Linear: "Linear: straight from the previous step to the current one",
		entities.Off:    "No blending: the current step, as it is",
		entities.Path:   "Path: along the real arc, and through each bounce",
		entities.Ahead:  "Ahead: on from the current step, with less delay and some overshoot",
	}
)

// after returns the item that follows current, or the first.
func after[T comparable](list []T, current T) T {
	return list[(slices.Index(list, current)+1)%len(list)]
}

// readKeys leaves WASD and the arrows to the scenes.
func (a *app) readKeys(f loop.Frame) {
	const digits = 10 // The tenth scene is on 0.
	for i, kind := range scene.Kinds {
		if f.Input.Pressed(input.Key0 + input.Button(i+1)%digits) {
			a.tell(f, a.switchTo(kind))
		}
	}
	a.readTimeKeys(f)
	a.readViewKeys(f)
}

func (a *app) readTimeKeys(f loop.Frame) {
	l, pressed := f.Loop, f.Input.Pressed
	if pressed(input.KeyEscape) {
		l.Stop()
	}
	if pressed(input.KeyT) {
		a.tell(f, l.SetRate(after(tickRates, l.Rate())))
	}
	if pressed(input.KeyP) {
		l.SetPacing(after(play.Pacings, l.Pacing()))
	}
	if pressed(input.KeyMinus) {
		a.tell(f, l.SetTimeScale(max(l.TimeScale()/2, 1.0/16)))
	}
	if pressed(input.KeyEqual) {
		a.tell(f, l.SetTimeScale(min(l.TimeScale()*2, 8)))
	}
	if _, lamp := a.play.Scene.(*scene.Flash); pressed(input.KeySpace) && !lamp {
		l.SetPaused(!l.Paused())
	}
	if pressed(input.KeyN) {
		l.StepOnce()
	}
	if pressed(input.KeyF) {
		a.play.Stall(time.Second)
	}
	if pressed(input.KeyL) {
		a.play.Lag = after([]play.Lag{{}, a.lag}, a.play.Lag)
	}
}

func (a *app) readViewKeys(f loop.Frame) {
	pressed := f.Input.Pressed
	if pressed(input.KeyI) {
		a.play.Interpolation = after(play.Interpolations, a.play.Interpolation)
		a.overlay.Toast(f, blendNotes[a.play.Interpolation])
	}
	if pressed(input.KeyG) {
		if a.view.Ghosts = !a.view.Ghosts; a.view.Ghosts {
			a.overlay.Toast(f, "Blue is the previous step and green the current one")
		}
	}
	if pressed(input.KeyC) {
		a.view.Clearing = !a.view.Clearing
	}
	if pressed(input.KeyH) {
		a.HUD = !a.HUD
	}
	if togglesFullscreen(f.Input) {
		a.tell(f, a.win.SetFullscreen(!a.win.Fullscreen()))
	}
	if pressed(input.KeyM) {
		a.tell(f, a.nextMonitor())
	}
}

// togglesFullscreen takes Alt-Enter too, as F11 shows the desktop on macOS.
func togglesFullscreen(in *input.State) bool {
	down := func(b input.Button) bool { return in.Held(b) || in.Released(b) }
	return in.Pressed(input.KeyF11) || in.Pressed(input.KeyEnter) && (down(input.KeyLeftAlt) || down(input.KeyRightAlt))
}

// tell shows why a key did nothing.
func (a *app) tell(f loop.Frame, err error) {
	if err != nil {
		a.overlay.Toast(f, "Not now: "+err.Error())
	}
}

// switchTo starts a scene afresh. --speed is kept for the scene that it was given with.
func (a *app) switchTo(kind scene.Kind) error {
	if a.Loop.Record != nil || a.Loop.Replay != nil {
		return errors.New("the scene cannot change during a recording or a replay")
	}
	settings := a.first
	if kind.Name != settings.Kind.Name {
		settings.Kind, settings.Speed = kind, kind.Speed
	}
	a.play.Load(settings)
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
