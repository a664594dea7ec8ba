//go:build !darwin

package app

import (
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/internal/virtual"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

func TestEachKeyThatChangesASettingHasItsCaption(t *testing.T) {
	virtual.Xvfb(t)
	presses := []struct {
		key  input.Button
		want string
	}{
		{input.KeyT, "Fewer steps: 20"}, {input.KeyT, "Fewer steps: 10"}, {input.KeyT, "no lower than 10"},
		{input.KeyC, "Clearing is off"}, {input.KeyC, "Clearing is on"}, {input.KeyG, "Ghosts"}, {input.KeyG, "No ghosts"},
		{input.KeySpace, "Paused"}, {input.KeyN, "ran once, for 100.0 ms"}, {input.KeySpace, "Resumed"},
		{input.KeyMinus, "0.5×"}, {input.KeyEqual, "1×"},
	}
	var keys []input.Button
	for _, press := range presses {
		keys = append(keys, press.key)
	}
	playKeys(t, scene.Kinds[0], Config{}, 10*len(keys)+5, keys, func(a *app, f loop.Frame) {
		if f.Number%10 != 5 || f.Number < 10 {
			return
		}
		if said, want := a.overlay.Message(f), presses[f.Number/10-1].want; !strings.Contains(said, want) {
			t.Errorf("it says %q, and not %q", said, want)
		}
	})
}

func TestFlashIsNeverLeftPausedAsSpaceCannotResumeIt(t *testing.T) {
	virtual.Xvfb(t)
	keys := []input.Button{input.KeySpace, input.Key7, input.KeySpace, input.KeyN}
	playKeys(t, scene.Kinds[0], Config{}, 50, keys, func(a *app, f loop.Frame) {
		if f.Number > 25 && (f.Loop.Paused() || a.canPause()) {
			t.Fatalf("frame %d is paused, or offers to", f.Number)
		}
	})
}

func TestBallsPassBehindThrowsLabels(t *testing.T) {
	virtual.Xvfb(t)
	playKeys(t, scene.Kinds[3], Config{Window: gfx.Options{Width: 1280, Height: 720}}, 1, nil, func(a *app, f loop.Frame) {
		throw := a.play.Scene.(*scene.Throw)
		throw.Trajectory = scene.Trajectory{Landed: true, Landing: 900}
		throw.VariableStepTrajectory = scene.Trajectory{Landed: true, Landing: 400}
		shoot := func(fixed, variable mgl64.Vec2) *image.RGBA {
			throw.Body.Teleport(fixed)
			throw.VariableStepBall.Position = variable
			a.win.Swap()
			a.draw(f)
			return a.win.Screenshot()
		}
		away := mgl64.Vec2{100, 300}
		unhidden := shoot(away, away)
		for _, label := range []image.Point{{900, 648}, {400, 618}} {
			at := mgl64.Vec2{float64(label.X), float64(label.Y)}
			shot := shoot(at, at)
			if above := label.Sub(image.Pt(0, 16)); shot.At(above.X, above.Y) == unhidden.At(above.X, above.Y) {
				t.Errorf("no ball is at %v", label)
			}
			for y := label.Y - 8; y < label.Y+8; y++ {
				for x := label.X - 18; x < label.X+18; x++ {
					if shot.At(x, y) != unhidden.At(x, y) {
						t.Fatalf("a ball covers the label at %d, %d", x, y)
					}
				}
			}
		}
	})
}
