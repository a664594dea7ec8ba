package view

import (
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/overlay"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
)

var laneLooks = [...]struct {
	name, delay string
	color       gfx.Color
}{
	{"no interpolation", "0 to 1 step late", palette.Coral},
	{"linear", "1 step late", palette.Amber},
	{"path", "1 step late", palette.Teal},
	{"ahead", "not late", palette.Blue},
	{"variable step", "not late", palette.Violet},
}

// laneZoom leaves room for a line of text under the lanes.
const laneZoom = 0.93

const whyItSinks = "The variable-step ball sinks: it moves each whole frame at that frame's final speed, so it rises less than it fell."

func laneOrigin(i int) vec {
	return vec{414, overlay.Height + 16 + float64(i)*(laneZoom*scene.LaneSize[1]+11)}
}

func (v *View) lanes(s *scene.Lanes) {
	const left, right = 28, 392
	win, size := v.win, scene.LaneSize.Mul(laneZoom)
	figure := func(name string, value float64, unit string, y float64) {
		win.Text(name, vec{left, y}, labelSize, palette.Muted)
		text := v.label.Reset("").Number(value, 2).Add(unit).String()
		win.StyledText(text, vec{right, y}, gfx.TextStyle{Size: labelSize, Align: gfx.Right}, palette.Text)
	}
	for i := range s.Lanes {
		v.outline(laneOrigin(i).Add(size.Mul(0.5)), size.Add(vec{2, 2}), 2, palette.Line)
		lane, y := &s.Lanes[i], laneOrigin(i)[1]
		win.Text(laneLooks[i].name, vec{left, y + 22}, 24, laneLooks[i].color)
		win.StyledText(laneLooks[i].delay, vec{right, y + 22}, gfx.TextStyle{Size: labelSize, Align: gfx.Right}, palette.Muted)
		figure("animation error", 1000*lane.Error, " ms", y+49)
		figure("position error", lane.PositionError, " units", y+73)
	}
	win.Text(whyItSinks, vec{left, scene.Size[1] - 15}, labelSize, palette.Violet)
	v.moving(func() {
		for i := range s.Lanes {
			v.place(laneOrigin(i), laneZoom)
			win.Circle(s.Lanes[i].Position, scene.LaneRadius, laneLooks[i].color)
			v.ghosts(s.Lanes[i].Body)
		}
	})
	win.ResetCamera()
}
