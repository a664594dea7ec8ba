package view

import (
	"github.com/evenstep/evenstep/entities"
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
		v.square(s.Rival, s.Body.Size(), palette.Coral)
		v.square(s.Lead(f), s.Body.Size(), palette.Amber)
		v.boxGhosts(s.Body, 0.5)
	})
	v.win.ResetCamera()
	style := gfx.TextStyle{Size: labelSize, Align: gfx.Centre}
	v.win.StyledText("moves by\nthe time\nthat passed", vec{80, 430}, style, palette.Amber)
	v.win.StyledText("moves a\nfixed amount\neach frame", vec{scene.Size[0] - 80, 430}, style, palette.Coral)
}

// square has a darker rim, which lets each frame be told apart in a trail.
func (v *View) square(centre, size vec, color gfx.Color) {
	v.win.Rect(centre, size, 0, entities.BlendColor(color, palette.Night, 0.3))
	v.win.Rect(centre, size.Sub(vec{0.8, 0.8}), 0, color)
}
