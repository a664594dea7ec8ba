package view

import (
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

func (v *View) race(s *scene.Race, f loop.Frame) {
	const start, length, markEvery, codeSize = 64, 1152, 120, 24
	win, radius := v.win, s.Body.Size()[0]/2
	track := func(y, distance float64, function, code string, color gfx.Color) {
		win.Text(function, vec{start, y - 52}, codeSize, color)
		win.Text(code, vec{start + 170, y - 52}, codeSize, palette.Text)
		win.Line(vec{start, y}, vec{start + length, y}, 2, palette.Line)
		for x := 0.0; x <= length; x += markEvery {
			win.Line(vec{start + x, y - 10}, vec{start + x, y + 10}, 2, palette.Line)
			win.StyledText(v.label.Reset("").Number(x, 0).String(), vec{start + x, y + 52}, gfx.TextStyle{Size: labelSize, Align: gfx.Centre}, palette.Muted)
		}
		at := vec{start + min(max(distance, 0), length), y}
		win.Line(vec{start, y}, at, 8, color.Fade(0.45))
		win.Circle(at, radius, color)
	}
	track(380, s.Lead(f)[0], "FixedUpdate", "x += 120 × timestep", palette.Amber)
	track(580, s.Rival, "Update", "x += 2", palette.Coral)
}
