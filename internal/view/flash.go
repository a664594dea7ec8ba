package view

import (
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
)

func (v *View) flash(s *scene.Flash) {
	const radius, figureSize = 130, 40
	centre, color := scene.Size.Mul(0.5), palette.Line
	if s.Lit {
		color = palette.Text
	}
	v.win.Circle(centre, radius, color)

	below := func(text string, drop, size float64, color gfx.Color) {
		v.win.Text(text, centre.Add(vec{-v.win.TextWidth(text, size) / 2, radius + drop}), size, color)
	}
	below("Hold D, Space or the left button", 44, labelSize, palette.Muted)
	if l := s.Latency; l.Count > 0 {
		v.label.Reset("").Number(framelog.Milliseconds(l.Last), 1).Add(" ms from key to screen")
		below(v.label.String(), 104, figureSize, palette.Amber)
		v.label.Reset("The mean of ").Number(float64(l.Count), 0).Add(" is ").Number(framelog.Milliseconds(l.Mean()), 1)
		v.label.Add(" ms, by ").Add(l.ShowTimes.String()).Add(" presentation times")
		below(v.label.String(), 140, labelSize, palette.Muted)
	}
}
