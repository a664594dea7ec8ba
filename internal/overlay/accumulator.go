package overlay

import (
	"math"
	"time"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/loop"
)

// travelTime is how long a step that was taken out stays in sight.
const travelTime = 300 * time.Millisecond

// drawPanelAccumulator draws the accumulator at the right of the panel's band.
func (o *Overlay) drawPanelAccumulator(f loop.Frame) {
	const widthInEms = 22.2
	size, right := o.layout.small, o.win.Size()[0]-margin
	area := gfx.Bounds{Min: vec{right - widthInEms*size, bandTop + 4}, Max: vec{right, bandBottom}}
	if o.layout.charts {
		o.win.Text("accumulator", vec{area.Min[0], chartTitles}, size, palette.Muted)
		area.Min[1] = bandTop + 22
	}
	o.drawAccumulator(f, area, size)
}

// drawAccumulator draws a tank that holds one step. Time pours in from the left, and whole
// steps leave to the right. The level that is left is alpha.
func (o *Overlay) drawAccumulator(f loop.Frame, area gfx.Bounds, size float64) {
	win, third := o.win, area.Size()[0]/3
	left, middle, right := area.Min[0], area.Centre()[0], area.Max[0]
	tank := gfx.Bounds{Min: vec{middle - third/4, area.Min[1]}, Max: vec{middle + third/4, area.Max[1] - 1.3*size}}
	level := func(steps float64) float64 { return tank.Max[1] - tank.Size()[1]*max(steps, 0) }
	stepMs, inMs := 1000/f.Loop.Rate(), framelog.Milliseconds(f.Delta)

	win.RoundRect(tank.Centre(), tank.Size().Add(vec{6, 6}), 0, 4, palette.Line)
	win.Block(tank, palette.Night)
	win.Block(gfx.Bounds{Min: vec{tank.Min[0], level(f.Alpha)}, Max: tank.Max}, palette.Teal)
	if f.Delta > 0 {
		const drops = 9
		spout := vec{middle - third/8, tank.Min[1] + 4}
		flowed := 4 * (f.Time.Seconds() + f.Alpha*stepMs/1000)
		for i := range drops {
			along := math.Mod(flowed+float64(i)/drops, 1)
			win.Circle(vec{left + along*(spout[0]-left), spout[1]}, size/6, palette.Blue.Fade(min(1, 4*along)))
		}
		win.Line(spout, vec{spout[0], max(level(f.Alpha), spout[1])}, size/5, palette.Blue)
	}
	for n := 0; n < o.history.length() && f.Now-o.history.ago(n).now < travelTime; n++ {
		frame := o.history.ago(n)
		along := float64(f.Now-frame.now) / float64(travelTime)
		for step := range min(frame.steps, maxStack/2) {
			at := vec{tank.Max[0] + 8 + along*(right-tank.Max[0]-8), tank.Max[1] - 4 - size/2*float64(step)}
			win.Circle(at, size/4.8, palette.Amber.Fade(min(1, 4-4*along)))
		}
	}

	write := func(text *Label, x float64, align gfx.Align, color gfx.Color) {
		win.StyledText(text.String(), vec{x, area.Max[1] + 1}, gfx.TextStyle{Size: size, Align: align}, color)
	}
	write(o.label.Reset("+").Number(inMs, 1).Add(" ms in"), left, gfx.Left, palette.Blue)
	write(o.label.Reset("alpha ").Number(math.Floor(100*f.Alpha)/100, 2), middle, gfx.Centre, palette.Teal)
	write(o.label.Reset("").Number(stepMs, 1).Add(" ms a step"), right, gfx.Right, palette.Amber)
}
