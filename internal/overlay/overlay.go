// Package overlay draws the panel that shows the loop at work, the help and the tour.
package overlay

import (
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
	// The band that holds the figures and the charts.
	bandTop, bandBottom = 62, 144
	// A message stays for messageTime, and fades in the last fadeTime of that.
	messageTime, fadeTime = 8 * time.Second, time.Second / 2
)

type vec = mgl64.Vec2

// layout is the panel's text sizes, and what there is room for.
type layout struct {
	title, caption, small, figure, keys float64
	charts                              bool
}

// The compact layout is for a window in which the wide one's small text would be under minPixels high.
var (
	wide    = layout{title: 22, caption: 16, small: 12, figure: 19, keys: 14, charts: true}
	compact = layout{title: 28, caption: 20, small: 20, figure: 28, keys: 20}
)

const minPixels = 10

func layoutFor(pixelsPerUnit float64) layout {
	if wide.small*pixelsPerUnit < minPixels {
		return compact
	}
	return wide
}

// Switches are the settings that the overlay shows beside their keys, besides the loop's own.
type Switches struct {
	Scene                     scene.Kind
	Interpolation             entities.Interpolation
	Lagging, Ghosts, Clearing bool
	// CanPause is false in a scene that uses Space itself.
	CanPause bool
}

// Overlay is the panel.
type Overlay struct {
	win     *gfx.Window
	layout  layout
	history history
	label   Label

	message      string
	messageUntil time.Duration
}

// New makes an overlay.
func New(win *gfx.Window) *Overlay { return &Overlay{win: win} }

// Say shows a message for a while in place of the scene's caption, where it covers nothing that moves.
// An empty one brings the caption back.
func (o *Overlay) Say(f loop.Frame, message string) {
	o.message, o.messageUntil = message, f.Now+messageTime
}

// Message returns what is being said in a frame, or "".
func (o *Overlay) Message(f loop.Frame) string {
	if f.Now >= o.messageUntil {
		return ""
	}
	return o.message
}

// Update takes note of a frame, whether or not the overlay is shown.
func (o *Overlay) Update(f loop.Frame) { o.history.add(f) }

// Draw draws the panel.
func (o *Overlay) Draw(f loop.Frame, s Switches) {
	win, stats, width := o.win, f.Loop.Stats(), o.win.Size()[0]
	o.layout = layoutFor(win.PixelsPerUnit())
	// A backing costs a software renderer a tenth of the frame, so it is drawn only over a busy picture.
	if s.Scene.Name == "swarm" || !s.Clearing {
		win.Block(gfx.Bounds{Max: vec{width, Height}}, palette.Night.Fade(0.94))
	}
	win.Rect(vec{width / 2, Height}, vec{width, 2}, 0, palette.Line)
	o.drawHeading(f, s.Scene)
	o.drawFigures(f, stats)
	if o.layout.charts {
		o.drawFrameTimes(stats)
		o.drawTimeline(f, panelTimeline, wide.small)
	}
	o.drawPanelAccumulator(f)
	o.drawKeys(f.Loop, s)
}

func (o *Overlay) drawHeading(f loop.Frame, kind scene.Kind) {
	const middle = 30
	win, sizes := o.win, o.layout
	win.Text(kind.Name, vec{margin, middle + sizes.title/3}, sizes.title, palette.Amber)
	text, color := kind.Caption, palette.Text
	if message := o.Message(f); message != "" {
		text, color = message, palette.Teal.Fade(min(1, float64(o.messageUntil-f.Now)/float64(fadeTime)))
	}
	left := margin + win.TextWidth(kind.Name, sizes.title) + 18
	style := gfx.TextStyle{Size: sizes.caption, Wrap: win.Size()[0] - margin - left, LineSpacing: 1.15}
	win.StyledText(text, vec{left, middle + 1 - win.TextBounds(text, vec{}, style).Centre()[1]}, style, color)
}
