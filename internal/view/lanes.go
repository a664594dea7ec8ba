package view

import (
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/overlay"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
)

var laneLooks = [...]struct {
	name  string
	color gfx.Color
}{
	{"no blending", palette.Coral},
	{"linear", palette.Amber},
	{"path", palette.Teal},
	{"ahead", palette.Blue},
	{"variable step", palette.Violet},
}

func laneOrigin(i int) vec {
	return vec{352, overlay.Height + 16 + float64(i)*(scene.LaneSize[1]+11)}
}

func (v *View) lanes(s *scene.Lanes) {
	win, size := v.win, scene.LaneSize
	for i := range s.Lanes {
		v.outline(laneOrigin(i).Add(size.Mul(0.5)), size.Add(vec{2, 2}), 2, palette.Line)
	}
	for i := range s.Lanes {
		lane, y := &s.Lanes[i], laneOrigin(i)[1]
		win.Text(laneLooks[i].name, vec{28, y + 28}, 19, laneLooks[i].color)
		win.Text("animation error", vec{28, y + 52}, 12, palette.Muted)
		win.Text("off the true path", vec{156, y + 52}, 12, palette.Muted)
		win.Text(v.label.Reset("").Number(1000*lane.Error, 2).Add(" ms").String(), vec{28, y + 74}, 19, palette.Text)
		win.Text(v.label.Reset("").Number(lane.Stray, 2).Add(" units").String(), vec{156, y + 74}, 19, palette.Text)
	}
	v.moving(func() {
		for i := range s.Lanes {
			v.place(laneOrigin(i), 1)
			win.Circle(s.Lanes[i].Position, scene.LaneRadius, laneLooks[i].color)
			v.ghosts(s.Lanes[i].Body)
		}
	})
	win.ResetCamera()
}
