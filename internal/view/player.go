package view

import (
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/overlay"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

func (v *View) player(s *scene.Player, f loop.Frame) {
	const zoom = 3.2
	room := vec{scene.Size[0], scene.Size[1] + overlay.Height}
	v.place(room.Sub(scene.Field.Mul(zoom)).Mul(0.5), zoom)
	for x := 25.0; x < scene.Field[0]; x += 25 {
		for y := 25.0; y < scene.Field[1]; y += 25 {
			v.win.Circle(vec{x, y}, 0.6, palette.Line)
		}
	}
	v.outline(scene.Field.Mul(0.5), scene.Field.Add(vec{1, 1}), 1, palette.Line)
	v.moving(func() {
		// The darker rim lets each frame be told apart in a trail.
		v.win.Rect(s.Lead(f), s.Body.Size(), 0, gfx.RGB(0xb8832a))
		v.win.Rect(s.Lead(f), s.Body.Size().Sub(vec{0.8, 0.8}), 0, palette.Amber)
		v.boxGhosts(s.Body, 0.5)
	})
	v.win.ResetCamera()
}
