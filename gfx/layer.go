package gfx

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/batch"
)

// Layer is a render target that covers the window's canvas and keeps its picture from frame to frame, as for
// a trail. It starts transparent. Unlike a [Target], it has the window's resolution, is rescaled when the
// window is resized, and is drawn on through the window's own methods. It has nothing to do with draw order.
type Layer struct {
	screen *Canvas
	// target is nil until the layer is painted. Its first row is at the bottom, as the window's is.
	target   *Target
	viewport image.Rectangle // the part of target that the canvas covers
}

// NewLayer makes a layer. It takes no memory until it is painted.
func (w *Window) NewLayer() *Layer { return &Layer{screen: &w.Canvas} }

// Paint calls draw, and redirects all that it draws on the window into the layer.
func (l *Layer) Paint(draw func()) {
	if l == nil || draw == nil || l.screen == nil || !l.screen.renderer.flush() {
		return
	}
	if err := l.resize(); err != nil {
		l.screen.renderer.logOnce("a layer is not painted: " + err.Error())
		return
	}
	c, outer := l.screen, l.screen.state.Framebuffer
	c.state.Framebuffer = l.target.state.Framebuffer
	c.stateChanged()
	draw()
	c.state.Framebuffer = outer
	c.stateChanged()
}

// Clear frees the layer's GPU memory, as Delete does for other types, which also makes it transparent. The layer
// can be painted again, but that allocates anew. To erase it in every frame, call [Canvas.Clear] inside Paint.
func (l *Layer) Clear() {
	if l != nil && l.target != nil && l.screen.renderer.flush() {
		l.target.Delete()
		l.target = nil
	}
}

// Draw composites the layer over the canvas.
func (l *Layer) Draw() {
	if l == nil || l.target == nil {
		return
	}
	if l.screen.state.Framebuffer == l.target.state.Framebuffer {
		l.screen.renderer.logOnce("a layer is not drawn, as it cannot be drawn inside its own Paint")
		return
	}
	to, q := l.screen.viewport, l.screen.add(batch.Material{Texture: &l.target.texture.gpu})
	rotationOf(0).place(q, float64(to.Min.X), float64(to.Max.Y), 0, 0, float64(to.Dx()), -float64(to.Dy()))
	q.Sample(l.viewport)
	q.Color = White.bytes()
}

// resize gives the layer a target of the window's size, and scales the old picture into it.
func (l *Layer) resize() error {
	window := &l.screen.state
	size := image.Pt(max(window.Size.X, 1), max(window.Size.Y, 1))
	if l.target != nil && l.target.state.Size == size {
		return nil
	}
	target, err := l.screen.renderer.newTarget(size, Linear)
	if err != nil {
		return err
	}
	x, y, width, height := window.Rows(l.screen.viewport)
	if l.target != nil {
		from := l.viewport
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, l.target.state.Framebuffer)
		gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, target.state.Framebuffer)
		gl.BlitFramebuffer(int32(from.Min.X), int32(from.Min.Y), int32(from.Max.X), int32(from.Max.Y),
			x, y, x+width, y+height, gl.COLOR_BUFFER_BIT, gl.LINEAR)
		l.target.Delete()
	}
	l.target, l.viewport = target, image.Rect(int(x), int(y), int(x+width), int(y+height))
	return nil
}
