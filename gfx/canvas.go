package gfx

import (
	"image"
	"math"
	"slices"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// canvas is a window's drawing state.
type canvas struct {
	begun      bool          // this frame has been cleared
	clearing   time.Duration // what that took: some drivers wait there for a buffer
	target     uint32        // the framebuffer
	projection mgl32.Mat4
	camera     transform // world to canvas; its scale is 0 when there is none

	batch  batch
	glyphs glyphs
	crowds crowdProgram
	timer  gpuTimer
}

// transform is a scaling and then a shift.
type transform struct{ x, y, scale float64 }

func (t transform) apply(p mgl64.Vec2) (x, y float64) { return p[0]*t.scale + t.x, p[1]*t.scale + t.y }

func (w *Window) initCanvas() error {
	if w.options.TimeGPU {
		w.timer.init()
	}
	if err := w.batch.init(w); err != nil {
		return err
	}
	return w.glyphs.init()
}

// Size returns the size of the canvas. It never changes, whatever the window does.
func (w *Window) Size() mgl64.Vec2 { return w.options.Size }

// PixelsPerUnit returns how many pixels wide a unit of the canvas is shown in this frame.
// The canvas starts on a whole pixel, so a multiple of 1 / that is on a pixel's edge.
func (w *Window) PixelsPerUnit() float64 { return w.fit().scale }

// SetCamera draws what follows with a point of the world in the middle of the canvas,
// magnified by zoom. It lasts until ResetCamera or the end of the frame.
func (w *Window) SetCamera(centre mgl64.Vec2, zoom float64) {
	shift := w.options.Size.Mul(0.5).Sub(centre.Mul(zoom))
	w.camera = transform{shift[0], shift[1], zoom}
}

// ResetCamera draws what follows in canvas units, as for a score.
func (w *Window) ResetCamera() { w.camera = transform{} }

// fit maps the canvas to pixels, as large as fits and centred.
func (w *Window) fit() transform {
	width, height, size := float64(w.pixels.X), float64(w.pixels.Y), w.options.Size
	scale := min(width/size[0], height/size[1])
	return transform{math.Round((width - size[0]*scale) / 2), math.Round((height - size[1]*scale) / 2), scale}
}

// view maps what is being drawn to pixels.
func (w *Window) view() transform {
	fit := w.fit()
	if w.camera.scale == 0 {
		return fit
	}
	x, y := fit.apply(mgl64.Vec2{w.camera.x, w.camera.y})
	return transform{x, y, fit.scale * w.camera.scale}
}

// shown is the canvas in GL's window coordinates, which have y up.
func (w *Window) shown() image.Rectangle {
	fit := w.fit()
	right, bottom := fit.apply(w.options.Size)
	return image.Rect(int(fit.x), w.pixels.Y-int(math.Round(bottom)), int(math.Round(right)), w.pixels.Y-int(fit.y))
}

// begin clears at the frame's first drawing, when the window's size is final.
func (w *Window) begin() {
	if w.begun {
		return
	}
	w.begun = true
	w.timer.start()
	background := w.options.Background
	gl.Disable(gl.SCISSOR_TEST)
	gl.ClearColor(background.R, background.G, background.B, 1)
	start := w.Now()
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	w.clearing = w.Now() - start
	w.projection = mgl32.Ortho2D(0, float32(max(w.pixels.X, 1)), float32(max(w.pixels.Y, 1)), 0)
	w.setState()
}

// setState sets all of GL's state that drawing relies on.
func (w *Window) setState() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, w.target)
	gl.Viewport(0, 0, int32(w.pixels.X), int32(w.pixels.Y))
	if shown := w.shown(); shown.Size() != w.pixels {
		gl.Enable(gl.SCISSOR_TEST)
		gl.Scissor(int32(shown.Min.X), int32(shown.Min.Y), int32(shown.Dx()), int32(shown.Dy()))
	} else {
		gl.Disable(gl.SCISSOR_TEST)
	}
	gl.Enable(gl.BLEND)
	gl.BlendEquation(gl.FUNC_ADD)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	gl.Enable(gl.PROGRAM_POINT_SIZE)
	gl.Disable(gl.DEPTH_TEST)
	gl.Disable(gl.STENCIL_TEST)
	gl.Disable(gl.CULL_FACE)
	gl.DepthMask(true)
	gl.ColorMask(true, true, true, true)
	gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	gl.ActiveTexture(gl.TEXTURE0)
}

// flush draws what has been batched, and reports whether GL can be used here.
func (w *Window) flush() bool {
	if !w.usable() {
		w.batch.vertices = w.batch.vertices[:0]
		return false
	}
	w.begin()
	w.batch.flush(&w.projection)
	return true
}

func (w *Window) finishFrame() {
	w.flush()
	w.timer.stop()
	w.begun = false
	w.ResetCamera()
}

// Raw runs a game's own GL calls in order with the rest of the drawing. The
// viewport is the canvas. Bindings, blending, masks, and the depth, stencil,
// scissor and cull switches are put right afterwards.
func (w *Window) Raw(draw func()) {
	if !w.flush() || draw == nil {
		return
	}
	shown := w.shown()
	gl.Viewport(int32(shown.Min.X), int32(shown.Min.Y), int32(shown.Dx()), int32(shown.Dy()))
	if draw(); !w.closed() {
		w.setState()
	}
}

// Screenshot returns what has been drawn in this frame so far. Call it at the end of Draw.
func (w *Window) Screenshot() *image.RGBA {
	if !w.flush() {
		return &image.RGBA{}
	}
	shot := image.NewRGBA(image.Rectangle{Max: w.pixels})
	if len(shot.Pix) == 0 {
		return shot
	}
	gl.ReadPixels(0, 0, int32(w.pixels.X), int32(w.pixels.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(shot.Pix))
	upsideDown := slices.Clone(shot.Pix)
	for y := range w.pixels.Y {
		copy(shot.Pix[y*shot.Stride:][:shot.Stride], upsideDown[(w.pixels.Y-1-y)*shot.Stride:])
	}
	for i := 3; i < len(shot.Pix); i += 4 {
		shot.Pix[i] = 255
	}
	return shot
}
