// Package view draws the scenes.
package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/overlay"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

type vec = mgl64.Vec2

// labelSize can still be read in a window of 640x360.
const labelSize = 20

// View draws whichever scene it is given.
type View struct {
	// Ghosts shows the previous and current states.
	Ghosts bool
	// Clearing false leaves a trail of all that moves.
	Clearing bool
	// Top is how much of the canvas the test patterns leave to the overlay.
	Top float64

	win   *gfx.Window
	trail *gfx.Layer
	crowd *gfx.Crowd
	label overlay.Label

	shown        scene.Scene
	loaded       int64 // the tick whose balls the crowd holds, or -1
	interpolated []vec
}

// New makes a view.
func New(win *gfx.Window) (*View, error) {
	crowd, err := win.NewCrowd()
	return &View{Clearing: true, win: win, trail: win.NewLayer(), crowd: crowd}, err
}

// Draw draws a scene: what stands still, and then what moves.
func (v *View) Draw(s scene.Scene, f loop.Frame) {
	if s != v.shown || v.Clearing {
		v.trail.Clear()
	}
	if s != v.shown {
		v.shown, v.loaded, v.interpolated = s, -1, nil
	}
	switch s := s.(type) {
	case *scene.Bounce:
		v.room()
		v.moving(func() { v.ball(s.Body, f, palette.Amber) })
	case *scene.Sweep:
		v.moving(func() {
			v.win.Circle(s.Lead(f), s.Body.Size()[0]/2, palette.Amber)
			v.ghosts(s.Body)
		})
	case *scene.Lanes:
		v.lanes(s)
	case *scene.Throw:
		v.throw(s, f)
	case *scene.Player:
		v.player(s, f)
	case *scene.Race:
		v.race(s, f)
	case *scene.Swarm:
		v.moving(func() { v.swarm(s, f) })
	case *scene.Flash:
		v.flash(s)
	case *scene.Skip:
		v.skip(s, f)
	case *scene.Tear:
		v.tear(s, f)
	case *scene.Pursuit:
		v.pursuit(s, f)
	}
}

func (v *View) moving(draw func()) {
	if v.Clearing {
		draw()
		return
	}
	v.trail.Paint(draw)
	v.trail.Draw()
}

// room draws the walls, and a grid of dots for the eye to judge motion against.
func (v *View) room() {
	for x := 80.0; x < scene.Size[0]; x += 80 {
		for y := 240.0; y < scene.Size[1]; y += 80 {
			v.win.Circle(vec{x, y}, 2, palette.Line)
		}
	}
	v.outline(scene.Size.Mul(0.5), scene.Size, 6, palette.Line)
}

func (v *View) outline(centre, size vec, width float64, color gfx.Color) {
	for _, side := range [2]float64{-0.5, 0.5} {
		v.win.Rect(centre.Add(vec{0, side * size[1]}), vec{size[0] + width, width}, 0, color)
		v.win.Rect(centre.Add(vec{side * size[0], 0}), vec{width, size[1] - width}, 0, color)
	}
}

// ball draws a ball with a spoke, so that its spin shows.
func (v *View) ball(body entities.Body, f loop.Frame, color gfx.Color) {
	pose, radius := body.At(f), body.Size()[0]/2
	sin, cos := math.Sincos(pose.Angle)
	v.win.Circle(pose.Position, radius, color)
	v.win.Line(pose.Position, pose.Position.Add(vec{cos, sin}.Mul(0.68*radius)), radius/4, palette.Night.Fade(0.75))
	v.ghosts(body)
}

func (v *View) ghosts(ball entities.Body) {
	if radius := ball.Size()[0] / 2; v.Ghosts {
		v.win.Ring(ball.Previous().Position, radius, 2, palette.Blue)
		v.win.Ring(ball.Position(), radius, 2, palette.Teal)
	}
}

func (v *View) boxGhosts(box entities.Body, width float64) {
	if v.Ghosts {
		v.outline(box.Previous().Position, box.Size(), width, palette.Blue)
		v.outline(box.Position(), box.Size(), width, palette.Teal)
	}
}

// place draws what follows magnified, with its origin at a point on the canvas.
func (v *View) place(origin vec, zoom float64) {
	v.win.SetCamera(scene.Size.Mul(0.5).Sub(origin).Mul(1/zoom), zoom)
}
