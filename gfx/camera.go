package gfx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/batch"
)

// SetCamera draws what follows with a point of the world in the middle of the canvas,
// magnified by zoom. It lasts until ResetCamera or the end of the frame.
func (c *Canvas) SetCamera(centre mgl64.Vec2, zoom float64) { c.SetTurnedCamera(centre, zoom, 0) }

// SetTurnedCamera is SetCamera for a camera that is rotated clockwise by an angle in radians.
// A sprite that has the same angle is drawn upright.
func (c *Canvas) SetTurnedCamera(centre mgl64.Vec2, zoom, angle float64) {
	if zoom == 0 {
		c.ResetCamera()
		return
	}
	camera := transform{scale: zoom, rotation: rotationOf(-angle)}
	camera.translation = c.size.Mul(0.5).Sub(camera.apply(centre))
	c.view, c.inCamera = transform{c.fit.apply(camera.translation), c.fit.scale * zoom, camera.rotation}, true
	if c.grid != nil {
		c.view.translation = c.grid.align(c.view.translation)
	}
}

// ResetCamera draws what follows in canvas units, as for a score.
func (c *Canvas) ResetCamera() { c.view, c.inCamera = c.fit, false }

// Visible returns the bounding box, in world space, of all that the camera sees inside the clip. Use it for culling.
func (c *Canvas) Visible() Bounds {
	clip, seen := c.state.Clip, emptyBounds
	for _, x := range [2]int{clip.Min.X, clip.Max.X} {
		for _, y := range [2]int{clip.Min.Y, clip.Max.Y} {
			seen = seen.including(c.view.invert(mgl64.Vec2{float64(x), float64(y)}))
		}
	}
	return seen
}

// ToWorld converts a point from canvas (screen) space to world space. It uses the frame's
// interpolated camera, so in a step use entities.Camera.ToWorld.
func (c *Canvas) ToWorld(point mgl64.Vec2) mgl64.Vec2 {
	return c.view.invert(c.fit.apply(point).Sub(c.subpixelOffset()))
}

// ToCanvas converts a point from world space to canvas (screen) space.
func (c *Canvas) ToCanvas(point mgl64.Vec2) mgl64.Vec2 {
	return c.fit.invert(c.view.apply(point).Add(c.subpixelOffset()))
}

// subpixelOffset is the subpixel offset by which [PixelView.Draw] shifts the picture. Other canvases have none.
func (c *Canvas) subpixelOffset() mgl64.Vec2 {
	if c.grid == nil {
		return mgl64.Vec2{}
	}
	return c.grid.subpixelOffset
}

// transform is a rotation, a scaling and then a translation.
type transform struct {
	translation mgl64.Vec2
	scale       float64
	rotation    rotation
}

func scaling(scale float64, translation mgl64.Vec2) transform {
	return transform{translation, scale, rotationOf(0)}
}

func (t *transform) apply(p mgl64.Vec2) mgl64.Vec2 {
	x, y := t.rotation.apply(p[0], p[1])
	return mgl64.Vec2{x*t.scale + t.translation[0], y*t.scale + t.translation[1]}
}

// invert gives 0 for a window of no size, where there is no answer.
func (t *transform) invert(p mgl64.Vec2) mgl64.Vec2 {
	if t.scale == 0 {
		return mgl64.Vec2{}
	}
	x, y := t.rotation.inverse().apply(p[0]-t.translation[0], p[1]-t.translation[1])
	return mgl64.Vec2{x / t.scale, y / t.scale}
}

// rotation is clockwise on the screen, and stored as its cosine and sine.
type rotation struct{ cos, sin float64 }

func rotationOf(angle float64) rotation {
	sin, cos := math.Sincos(angle)
	return rotation{cos, sin}
}

func (t rotation) apply(x, y float64) (float64, float64) { return x*t.cos - y*t.sin, x*t.sin + y*t.cos }

func (t rotation) inverse() rotation { return rotation{t.cos, -t.sin} }

// axisAligned reports whether the rotation is a multiple of 90 degrees.
func (t rotation) axisAligned() bool {
	const tolerance = 1e-6 // radians: enough for an angle that has been a float32
	return math.Abs(t.cos*t.sin) < tolerance
}

// plus returns the rotation followed by a further angle.
func (t rotation) plus(angle float64) rotation {
	if angle == 0 {
		return t
	}
	cos, sin := rotationOf(angle).apply(t.cos, t.sin)
	return rotation{cos, sin}
}

// rectangle is measured from a pivot, and rotated about it. All is in pixels.
type rectangle struct {
	pivot                    mgl64.Vec2
	rotation                 rotation
	left, top, width, height float64
}

func (r *rectangle) place(q *batch.Quad) {
	r.rotation.place(q, r.pivot[0], r.pivot[1], r.left, r.top, r.width, r.height)
}

// place gives a quad the corners of a rectangle, which is measured from a pivot and rotated about it. All is in pixels.
func (t rotation) place(q *batch.Quad, pivotX, pivotY, left, top, width, height float64) {
	x, y := t.apply(left, top)
	x, y = x+pivotX, y+pivotY
	acrossX, acrossY, downX, downY := width*t.cos, width*t.sin, -height*t.sin, height*t.cos
	c := &q.Corners
	c[0][0], c[0][1] = float32(x), float32(y)
	c[1][0], c[1][1] = float32(x+acrossX), float32(y+acrossY)
	c[2][0], c[2][1] = float32(x+downX), float32(y+downY)
	c[3][0], c[3][1] = float32(x+acrossX+downX), float32(y+acrossY+downY)
}
