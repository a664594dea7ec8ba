package gfx

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/batch"
	"github.com/evenstep/evenstep/gfx/internal/opengl"
)

// Layer is a picture as large as the canvas that lasts from frame to frame, as the
// window's own does not. It starts transparent, and unlike a [Target] is rescaled with the window.
type Layer struct {
	screen      *Canvas
	sheet       batch.Sheet // with its first row at the bottom, as the window's is
	framebuffer uint32
	shown       image.Rectangle // in the sheet
}

// NewLayer makes a layer. It takes no memory until it is painted.
func (w *Window) NewLayer() *Layer { return &Layer{screen: &w.Canvas} }

// Paint sends what draw draws in the window into the layer.
func (l *Layer) Paint(draw func()) {
	if l == nil || draw == nil || l.screen == nil || !l.screen.renderer.flush() {
		return
	}
	l.fit()
	c, outer := l.screen, l.screen.state.Framebuffer
	c.state.Framebuffer = l.framebuffer
	c.stateChanged()
	draw()
	c.state.Framebuffer = outer
	c.stateChanged()
}

// Clear makes the layer transparent, and frees its memory.
func (l *Layer) Clear() {
	if l != nil && l.framebuffer != 0 && l.screen.renderer.flush() {
		l.sheet.Delete()
		opengl.Delete(gl.DeleteFramebuffers, l.framebuffer)
		l.framebuffer = 0
	}
}

// Draw draws the layer over the canvas.
func (l *Layer) Draw() {
	if l == nil || l.framebuffer == 0 {
		return
	}
	if l.screen.state.Framebuffer == l.framebuffer {
		l.screen.renderer.sayOnce("a layer is not drawn, as it cannot be drawn inside its own Paint")
		return
	}
	to, q := l.screen.shown, l.screen.add(batch.Material{Sheet: &l.sheet})
	turnOf(0).place(q, float64(to.Min.X), float64(to.Max.Y), 0, 0, float64(to.Dx()), -float64(to.Dy()))
	q.Sample(l.shown)
	q.Color = White.bytes()
}

// fit gives the layer the window's size, keeping its picture.
func (l *Layer) fit() {
	state, old := &l.screen.state, *l
	size := image.Pt(max(state.Size.X, 1), max(state.Size.Y, 1))
	if l.sheet.Size == size {
		return
	}
	x, y, width, height := state.Rows(l.screen.shown)
	l.sheet, l.shown = batch.NewSheet(size, gl.RGBA), image.Rect(int(x), int(y), int(x+width), int(y+height))
	l.framebuffer = opengl.NewFramebuffer(l.sheet.Name)
	if old.framebuffer != 0 {
		from := old.shown
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, old.framebuffer)
		gl.BlitFramebuffer(int32(from.Min.X), int32(from.Min.Y), int32(from.Max.X), int32(from.Max.Y),
			x, y, x+width, y+height, gl.COLOR_BUFFER_BIT, gl.LINEAR)
		old.Clear()
	}
}
