package gfx

import (
	"image"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"golang.org/x/image/font/gofont/gomedium"

	"github.com/evenstep/evenstep/gfx/internal/batch"
	"github.com/evenstep/evenstep/gfx/internal/glyph"
	"github.com/evenstep/evenstep/gfx/internal/opengl"
	"github.com/evenstep/evenstep/gfx/internal/polygon"
)

// renderer is what all of a window's canvases share: its context, and one order of drawing.
type renderer struct {
	glContext
	driver     opengl.Driver
	background Color
	now        func() time.Duration

	canvases  []*Canvas
	frame     int64
	cleared   bool          // the window has been cleared in this frame
	clearTime time.Duration // how long the clear took: some drivers wait there for a buffer
	timer     gpuTimer

	batch   batch.Batch
	font    *glyph.Font
	atlas   *glyph.Atlas
	glyphs  batch.Texture
	glow    *Texture
	crowds  crowdProgram
	polygon polygon.Polygon
}

func (r *renderer) init(timeGPU bool) (err error) {
	r.timer.init(timeGPU)
	opengl.ResetState()
	r.driver = opengl.CurrentDriver()
	if err := r.batch.Init(r.driver); err != nil {
		return err
	}
	r.glyphs = batch.NewTexture(image.Pt(glyph.AtlasSide, glyph.AtlasSide), gl.RED)
	r.atlas = glyph.NewAtlas(func(part image.Rectangle, pixels []byte) { r.glyphs.Upload(part, pixels, part.Dx()) }, func() { r.flush() })
	if r.font, err = glyph.Parse(gomedium.TTF); err != nil {
		return err
	}
	r.glow, err = r.textureOf(glowImage(), Linear)
	return err
}

// flush draws what has been batched, and reports whether GL can be used here.
func (r *renderer) flush() bool {
	switch {
	case r == nil:
		return false
	case !r.usable():
		r.batch.Drop()
		return false
	case r.batch.Len() > 0:
		r.clearWindow()
		r.batch.Flush()
	}
	return true
}

// clearWindow clears at the frame's first drawing, when the window's size is final.
func (r *renderer) clearWindow() {
	if r.cleared {
		return
	}
	r.cleared = true
	r.timer.start()
	opengl.ResetState()
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.Disable(gl.SCISSOR_TEST)
	gl.ClearColor(r.background.R, r.background.G, r.background.B, 1)
	start := r.now()
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	r.clearTime = r.now() - start
}

// finishDrawing hands all of the frame so far to GL.
func (r *renderer) finishDrawing() {
	r.flush()
	r.clearWindow()
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
}

func (r *renderer) finishFrame() {
	r.finishDrawing()
	r.timer.stop()
	r.cleared = false
	r.frame++
	for _, c := range r.canvases {
		c.reset()
	}
}

// finishGPU waits for the GPU to finish, before the context is destroyed. Otherwise Mesa would free a query that its threads have yet to write to.
func (r *renderer) finishGPU() {
	r.timer.stop()
	gl.Finish()
}
