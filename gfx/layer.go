package gfx

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Layer is a picture as large as the canvas that lasts from frame to frame, as the
// window's own does not. It starts transparent, and is rescaled with the window.
type Layer struct {
	window      *Window
	texture     *Texture
	framebuffer uint32
	shown       image.Rectangle
}

// NewLayer makes a layer. It takes no memory until it is painted.
func (w *Window) NewLayer() *Layer { return &Layer{window: w} }

// Paint sends what draw draws into the layer.
func (l *Layer) Paint(draw func()) {
	if l == nil || draw == nil || !l.window.usable() {
		return
	}
	w := l.window
	w.flush()
	outer := w.target
	l.fit()
	w.target = l.framebuffer
	w.setState()
	draw()
	usable := w.flush()
	if w.target = outer; usable {
		w.setState()
	}
}

// Clear makes the layer transparent, and frees its memory.
func (l *Layer) Clear() {
	if l != nil && l.texture != nil && l.window.usable() {
		framebuffer := l.framebuffer
		l.texture.Delete()
		gl.DeleteFramebuffers(1, &framebuffer)
		l.texture = nil
	}
}

// Draw draws the layer over the canvas.
func (l *Layer) Draw() {
	if l == nil || l.texture == nil {
		return
	}
	w := l.window
	fit := w.fit()
	half := w.shown().Size()
	q := quad{halfWidth: float64(half.X) / 2, halfHeight: -float64(half.Y) / 2, color: White} // GL's rows go up
	q.x, q.y = fit.x+q.halfWidth, fit.y-q.halfHeight
	q.sample(l.shown)
	w.add(l.texture, &q)
}

// fit gives the layer the window's size, keeping its picture.
func (l *Layer) fit() {
	w, old := l.window, *l
	size := image.Pt(max(w.pixels.X, 1), max(w.pixels.Y, 1))
	if l.texture != nil && l.texture.bounds.Size() == size {
		return
	}
	l.texture, l.shown = newTexture(image.Rectangle{Max: size}, gl.RGBA, nil), w.shown()
	l.texture.window, l.framebuffer = w, generate(gl.GenFramebuffers)
	gl.BindFramebuffer(gl.FRAMEBUFFER, l.framebuffer)
	gl.FramebufferTexture(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, l.texture.name, 0)
	gl.Disable(gl.SCISSOR_TEST)
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	if old.texture != nil {
		from, to := old.shown, l.shown
		gl.BindFramebuffer(gl.READ_FRAMEBUFFER, old.framebuffer)
		gl.BlitFramebuffer(int32(from.Min.X), int32(from.Min.Y), int32(from.Max.X), int32(from.Max.Y),
			int32(to.Min.X), int32(to.Min.Y), int32(to.Max.X), int32(to.Max.Y), gl.COLOR_BUFFER_BIT, gl.LINEAR)
		old.Clear()
	}
}
