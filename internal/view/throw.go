package view

import (
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

func (v *View) throw(s *scene.Throw, f loop.Frame) {
	v.room()
	v.flight(&s.GhostFlight, "ghost", 104, palette.Violet)
	v.flight(&s.Flight, "ball", 78, palette.Amber)
	v.moving(func() {
		v.win.RoundRect(s.Platform.At(f).Position, s.Platform.Size(), 0, 4, palette.Teal)
		v.boxGhosts(s.Platform, 2)
		v.win.Circle(s.Ghost.Position, s.Ghost.Radius, palette.Violet.Fade(0.25))
		v.win.Ring(s.Ghost.Position, s.Ghost.Radius, 2, palette.Violet)
		v.ball(s.Body, f, palette.Amber)
	})
}

// flight draws the marks, and a flag where it landed.
func (v *View) flight(flight *scene.Flight, name string, height float64, color gfx.Color) {
	for _, mark := range flight.Marks {
		v.win.Circle(mark, 2.5, color.Fade(0.7))
	}
	if flight.Landed {
		foot := vec{flight.Landing, scene.Size[1]}
		v.win.Line(foot, foot.Sub(vec{0, height}), 2, color)
		text := v.label.Reset(name).Add(" ").Number(flight.Landing, 1).String()
		v.win.Text(text, vec{min(foot[0]+8, scene.Size[0]-v.win.TextWidth(text, 15)-12), foot[1] - height + 11}, 15, color)
	}
}
