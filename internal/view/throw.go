package view

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

func (v *View) throw(s *scene.Throw, f loop.Frame) {
	v.room()
	v.marks(&s.VariableStepTrajectory, palette.Violet)
	v.marks(&s.Trajectory, palette.Amber)
	v.moving(func() {
		v.win.RoundRect(s.Platform.At(f).Position, s.Platform.Size(), 0, 4, palette.Teal)
		v.boxGhosts(s.Platform, 2)
		v.win.Circle(s.VariableStepBall.Position, s.VariableStepBall.Radius, palette.Violet.Fade(0.25))
		v.win.Ring(s.VariableStepBall.Position, s.VariableStepBall.Radius, 2, palette.Violet)
		v.ball(s.Body, f, palette.Amber)
	})
	// The labels come last, so that the balls pass behind them.
	v.landing(&s.VariableStepTrajectory, "variable step", 1, palette.Violet)
	v.landing(&s.Trajectory, "fixed step", 0, palette.Amber)
}

func (v *View) marks(trajectory *scene.Trajectory, color gfx.Color) {
	for _, mark := range trajectory.Marks {
		v.win.Circle(mark, 2.5, color.Fade(0.7))
	}
}

// landing draws a pole where a trajectory ended. Labels have a row each, above both poles.
func (v *View) landing(trajectory *scene.Trajectory, name string, row float64, color gfx.Color) {
	const pole, edge = 56, 12
	if !trajectory.Landed {
		return
	}
	foot := vec{trajectory.Landing, scene.Size[1]}
	v.win.Line(foot, foot.Sub(vec{0, pole}), 2, color)
	text := v.label.Reset(name).Add(" ").Number(trajectory.Landing, 1).String()
	width := v.win.TextWidth(text, labelSize)
	left := mgl64.Clamp(foot[0]-width/2, edge, scene.Size[0]-width-edge)
	baseline := foot[1] - pole - 10 - 1.5*labelSize*row
	centre, plate := vec{left + width/2, baseline - 0.32*labelSize}, vec{width + edge, 1.3 * labelSize}
	v.win.RoundRect(centre, plate.Add(vec{2, 2}), 0, 6, palette.Line)
	v.win.RoundRect(centre, plate, 0, 5, palette.Night)
	v.win.Text(text, vec{left, baseline}, labelSize, color)
}
