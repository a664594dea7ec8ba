package gfx

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/batch"
)

// Canvas is something to draw on, with y down. A [Window], a [Target] and a [PixelView] each
// have one. Its camera, clip and blend mode last until they are changed, or the frame ends.
type Canvas struct {
	renderer *renderer
	size     mgl64.Vec2
	fit      transform       // canvas units to pixels
	viewport image.Rectangle // the pixels that the canvas covers, without the letterbox bars
	state    batch.State

	view     transform // the camera's transform: world or canvas units to pixels
	inCamera bool
	grid     *pixelGrid // set only on a PixelView

	wholePixels bool // Options.WholePixels, on a window
}

// Blend is a blend mode: how what is drawn is composited with what is under it.
type Blend int

// The blend modes.
const (
	Over     Blend = iota // alpha blending (source over): covers, as paint does
	Add                   // additive blending: lightens, as light does
	Multiply              // multiplicative blending: darkens, as tinted glass does
)

var blendFactors = [...][4]uint32{
	Over:     {gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA},
	Add:      {gl.ONE, gl.ONE, gl.ZERO, gl.ONE},
	Multiply: {gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE},
}

// Size returns the size of the canvas in its own units: the logical resolution. It never changes, whatever the window does.
func (c *Canvas) Size() mgl64.Vec2 { return c.size }

// PixelsPerUnit returns how many pixels wide a unit of the canvas is shown in this frame.
// The canvas starts on a whole pixel, so a multiple of 1 / that is on a pixel's edge.
func (c *Canvas) PixelsPerUnit() float64 { return c.fit.scale }

// SetBlend sets the blend mode of what follows.
func (c *Canvas) SetBlend(mode Blend) {
	if mode < 0 || int(mode) >= len(blendFactors) {
		c.renderer.logOnce("SetBlend is ignored, as its mode is none of Over, Add and Multiply")
		return
	}
	c.state.Blend = blendFactors[mode]
	c.stateChanged()
}

// SetClip sets a scissor rectangle for what follows, to the nearest pixel. The rectangle is in canvas units, whatever the camera.
func (c *Canvas) SetClip(to Bounds) {
	pixel := func(corner mgl64.Vec2) image.Point {
		const far = 2 * MaxWindowSide
		at := c.fit.apply(corner)
		return image.Pt(int(math.Round(mgl64.Clamp(at[0], -far, far))), int(math.Round(mgl64.Clamp(at[1], -far, far))))
	}
	c.state.Clip = image.Rectangle{pixel(to.Min), pixel(to.Max)}.Intersect(c.viewport)
	c.stateChanged()
}

// ResetClip lets what follows cover the whole canvas.
func (c *Canvas) ResetClip() {
	c.state.Clip = c.viewport
	c.stateChanged()
}

// Clear replaces all inside the clip with a colour. A window is cleared for each frame by itself; a target is not.
func (c *Canvas) Clear(color Color) {
	if c.ready() {
		color = color.premultiplied()
		gl.ClearColor(color.R, color.G, color.B, color.A)
		gl.Clear(gl.COLOR_BUFFER_BIT)
	}
}

// Screenshot returns what has been drawn so far. On a window, call it at the end of Draw.
// Light that was added where a target is transparent has more colour than alpha, which no image
// can hold. It gets the least alpha that holds it, and so looks the same on black.
func (c *Canvas) Screenshot() *image.RGBA {
	if !c.ready() {
		return &image.RGBA{}
	}
	size := c.state.Size
	shot := image.NewRGBA(image.Rectangle{Max: size})
	if len(shot.Pix) == 0 {
		return shot
	}
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(shot.Pix))
	if c.state.TopDown() {
		for pixel := range slices.Chunk(shot.Pix, 4) {
			pixel[3] = slices.Max(pixel)
		}
		return shot
	}
	upsideDown := slices.Clone(shot.Pix)
	for y := range size.Y {
		copy(shot.Pix[y*shot.Stride:][:shot.Stride], upsideDown[(size.Y-1-y)*shot.Stride:])
	}
	for i := 3; i < len(shot.Pix); i += 4 {
		shot.Pix[i] = 255
	}
	return shot
}

// fitTo letterboxes the canvas in a window's pixels: as large as fits, and centred.
func (c *Canvas) fitTo(pixels image.Point) {
	width, height := float64(pixels.X), float64(pixels.Y)
	scale := min(width/c.size[0], height/c.size[1])
	if c.wholePixels && scale > 1 {
		scale = math.Floor(scale)
	}
	c.fit = scaling(scale, mgl64.Vec2{math.Round((width - c.size[0]*scale) / 2), math.Round((height - c.size[1]*scale) / 2)})
	end := c.fit.apply(c.size)
	c.viewport = image.Rect(int(c.fit.translation[0]), int(c.fit.translation[1]), int(math.Round(end[0])), int(math.Round(end[1])))
	c.state.Size, c.renderer.cleared = pixels, false
	c.reset()
}

func (c *Canvas) reset() {
	c.ResetCamera()
	c.ResetClip()
	c.SetBlend(Over)
}

func (c *Canvas) stateChanged() {
	if c.renderer != nil {
		c.renderer.batch.StateChanged()
	}
}

// ready flushes the batch and binds the canvas's framebuffer and state. It is false if GL cannot be used here.
func (c *Canvas) ready() bool {
	if !c.renderer.flush() {
		return false
	}
	c.renderer.clearWindow()
	c.state.Apply()
	return true
}

// add returns the next quad to fill in.
func (c *Canvas) add(material batch.Material) *batch.Quad {
	r := c.renderer
	if r.batch.Len() == batch.Capacity {
		r.flush()
	}
	return r.batch.Add(&c.state, material)
}
