package view

import (
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
)

func (v *View) flash(s *scene.Flash) {
	const radius, hint, hintSize = 130, "Hold D, Space or the left button", 20
	centre, color := scene.Size.Mul(0.5), palette.Line
	if s.Lit {
		color = palette.Text
	}
	v.win.Circle(centre, radius, color)
	v.win.Text(hint, centre.Add(vec{-v.win.TextWidth(hint, hintSize) / 2, radius + 56}), hintSize, palette.Muted)
}
