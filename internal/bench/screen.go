package bench

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/internal/view"
	"github.com/evenstep/evenstep/loop"
)

// screen is what a survey draws on.
type screen interface {
	clear()
	draw(scene.Scene, loop.Frame)
	drawWarmUp(done float64)
	drawProbe()
	gpuTime() (time.Duration, bool)
	unplugged() bool
}

// window is a screen that fills a monitor.
type window struct {
	*gfx.Window
	view            *view.View
	heading, notice string
}

func (w *window) clear() { w.Raw(nil) }

func (w *window) draw(s scene.Scene, f loop.Frame) {
	w.view.Draw(s, f)
	w.Raw(nil) // This submits the batch, which is part of the cost.
}

func (w *window) drawWarmUp(done float64) {
	const barWidth, barHeight, barY = 480, 8, 500
	middle := scene.Size[0] / 2
	filled := barHeight + (barWidth-barHeight)*min(done, 1)
	w.RoundRect(mgl64.Vec2{middle, barY}, mgl64.Vec2{barWidth, barHeight}, 0, barHeight, palette.Line)
	w.RoundRect(mgl64.Vec2{middle + (filled-barWidth)/2, barY}, mgl64.Vec2{filled, barHeight}, 0, barHeight, palette.Teal)
	w.centred(w.heading, 210, 40, palette.Text)
	w.centred(w.notice, 556, 26, palette.Muted)
	w.centred("Esc stops, and keeps what has been measured.", 598, 26, palette.Muted)
}

// drawProbe draws little, so that a slow computer can still reach the monitor's top rate.
func (w *window) drawProbe() {
	w.centred("Trying other frame rates. The screen may flicker.", scene.Size[1]/2, 26, palette.Muted)
}

func (w *window) centred(text string, y, size float64, color gfx.Color) {
	w.Text(text, mgl64.Vec2{(scene.Size[0] - w.TextWidth(text, size)) / 2, y}, size, color)
}

func (w *window) gpuTime() (time.Duration, bool) { return w.GPUTime() }

func (w *window) unplugged() bool { return !w.Fullscreen() }
