// Package overlay draws the panel that shows the loop at work.
package overlay

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

const (
	margin = 28
	// Height is how much of the canvas the panel covers.
	Height = 186
	// The band that holds the figures and the two charts.
	bandTop, bandBottom = 62, 144
	// toastTime is how long a message takes to fade.
	toastTime = 2500 * time.Millisecond
)

type vec = mgl64.Vec2

// Switches are the settings that the overlay shows beside their keys, besides the loop's own.
type Switches struct {
	Scene                     scene.Kind
	Interpolation             entities.Interpolation
	Lagging, Ghosts, Clearing bool
}

// Overlay is the panel.
type Overlay struct {
	win     *gfx.Window
	history history
	label   Label

	toast        string
	toastAt      time.Duration
	toastOpacity float64
	fading       loop.CallbackID
	fade         func(time.Duration)
	loop         *loop.Loop
}

// New makes an overlay.
func New(win *gfx.Window) *Overlay {
	o := &Overlay{win: win}
	o.fade = func(now time.Duration) {
		if o.toastOpacity = min(1, 3*(1-float64(now-o.toastAt)/float64(toastTime))); o.toastOpacity > 0 {
			o.fading = o.loop.RequestFrame(o.fade)
		}
	}
	return o
}

// Toast shows a message under the panel, which then fades.
func (o *Overlay) Toast(f loop.Frame, message string) {
	f.Loop.CancelFrame(o.fading)
	o.toast, o.toastAt, o.loop = message, f.Now, f.Loop
	o.fading = f.Loop.RequestFrame(o.fade)
}

// Update takes note of a frame, whether or not the overlay is shown.
func (o *Overlay) Update(f loop.Frame) { o.history.add(f) }

// Draw draws all shapes and then all text, which makes two batches.
func (o *Overlay) Draw(f loop.Frame, s Switches) {
	win, stats := o.win, f.Loop.Stats()
	width := win.Size()[0]
	// A backing costs a software renderer a tenth of the frame, so it is drawn only over a busy picture.
	if s.Scene.Name == "swarm" || !s.Clearing {
		win.Rect(vec{width / 2, Height / 2}, vec{width, Height}, 0, palette.Night.Fade(0.94))
	}
	win.Rect(vec{width / 2, Height}, vec{width, 2}, 0, palette.Line)
	scale := o.drawFrameTimes(stats)
	o.drawTimeline(f)

	win.Text(s.Scene.Name, vec{margin, 38}, 22, palette.Amber)
	win.Text(s.Scene.Caption, vec{margin + win.TextWidth(s.Scene.Name, 22) + 16, 38}, 15, palette.Text)
	o.drawFigures(f, stats)
	o.labelCharts(f, scale)
	o.drawKeys(f.Loop, s)
	if o.toastOpacity > 0 {
		length := win.TextWidth(o.toast, 18)
		win.RoundRect(vec{width / 2, Height + 30}, vec{length + 36, 36}, 0, 18, palette.Line.Fade(o.toastOpacity))
		win.Text(o.toast, vec{(width - length) / 2, Height + 36}, 18, palette.Text.Fade(o.toastOpacity))
	}
}

func (o *Overlay) drawFigures(f loop.Frame, stats loop.Stats) {
	cell := 0
	figure := func(name string, value *Label, color gfx.Color) {
		at := vec{margin + 124*float64(cell%4), bandTop + 10 + 46*float64(cell/4)}
		o.win.Text(name, at, 12, palette.Muted)
		o.win.Text(value.String(), at.Add(vec{0, 22}), 19, color)
		cell++
	}
	label := &o.label
	figure("frames / s", label.Reset("").Number(o.history.fps, 1), palette.Blue)
	figure("steps / s", label.Reset("").Number(o.history.sps, 1), palette.Amber)
	if slow := o.history.stats; slow.RefreshMeasured {
		figure("measured refresh", label.Reset("").Number(slow.Refresh, 2).Add(" Hz"), palette.Text)
	} else {
		figure("measured refresh", label.Reset("unknown"), palette.Muted)
	}
	switch {
	case f.Loop.Pacing() == loop.Timer || f.Loop.Pacing() == loop.Uncapped:
		figure("vsync", label.Reset("off"), palette.Muted)
	case stats.VSync:
		figure("vsync", label.Reset("holds"), palette.Teal)
	case !stats.Settled:
		figure("vsync", label.Reset("checking"), palette.Muted)
	case stats.SelfPaced:
		figure("vsync", label.Reset("fails"), palette.Coral)
	default:
		figure("vsync", label.Reset("not waiting"), palette.Coral)
	}
	figure("alpha", label.Reset("").Number(math.Floor(100*f.Alpha)/100, 2), palette.Text)
	color := palette.Text
	if stats.Dropped > 0 {
		color = palette.Coral
	}
	figure("dropped", label.Reset("").Number(stats.Dropped.Seconds(), 2).Add(" s"), color)
	figure("missed refreshes", label.Reset("").Number(float64(stats.Missed), 0), palette.Text)
	name := "estimated latency"
	if o.history.stats.ShowTimes == loop.Measured {
		name = "measured latency"
	}
	figure(name, label.Reset("").Number(1000*o.history.stats.Latency.Seconds(), 1).Add(" ms"), palette.Text)
}

func (o *Overlay) drawKeys(l *loop.Loop, s Switches) {
	const size = 13
	at := vec{margin, Height - 14}
	key := func(name string, meaning *Label, changed bool) {
		o.win.Text(name, at, size, palette.Teal)
		at[0] += o.win.TextWidth(name, size) + 5
		color := palette.Muted
		if changed {
			color = palette.Amber
		}
		o.win.Text(meaning.String(), at, size, color)
		at[0] += o.win.TextWidth(meaning.String(), size) + 13
	}
	label := &o.label
	key("0–9", label.Reset("scene"), false)
	key("I", label.Reset("blend: ").Add(s.Interpolation.String()), s.Interpolation != entities.Linear)
	key("T", label.Reset("tick: ").Number(l.Rate(), -1), l.Rate() != 60)
	key("P", label.Reset("pace: ").Add(l.Pacing().String()), l.Pacing() != loop.VSync)
	key("– =", label.Reset("time: ").Number(l.TimeScale(), -1).Add("×"), l.TimeScale() != 1)
	key("Space", label.Reset("pause"), l.Paused())
	key("N", label.Reset("step"), false)
	key("G", label.Reset("ghosts"), s.Ghosts)
	key("F", label.Reset("freeze"), false)
	key("L", label.Reset("lag"), s.Lagging)
	key("C", label.Reset("clearing"), !s.Clearing)
	key("M", label.Reset("monitor"), false)
	key("F11, Alt-Enter", label.Reset("fullscreen"), false)
	key("H", label.Reset("hide"), false)
	key("Esc", label.Reset("quit"), false)
}
