package gfx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/batch"
)

// SetCamera draws what follows with a point of the world in the middle of the canvas,
// magnified by zoom. It lasts until ResetCamera or the end of the frame.
func (c *Canvas) SetCamera(centre mgl64.Vec2, zoom float64) { c.SetTurnedCamera(centre, zoom, 0) }

// SetTurnedCamera is SetCamera for a camera that is turned clockwise by an angle in radians.
// What has that same angle is drawn upright.
func (c *Canvas) SetTurnedCamera(centre mgl64.Vec2, zoom, angle float64) {
	if zoom == 0 {
		c.ResetCamera()
		return
	}
	camera := transform{scale: zoom, turn: turnOf(-angle)}
	camera.shift = c.size.Mul(0.5).Sub(camera.apply(centre))
	c.view, c.inCamera = transform{c.fit.apply(camera.shift), c.fit.scale * zoom, camera.turn}, true
	if c.grid != nil {
		c.view.shift = c.grid.align(c.view.shift)
	}
}

// ResetCamera draws what follows in canvas units, as for a score.
func (c *Canvas) ResetCamera() { c.view, c.inCamera = c.fit, false }

// Visible returns the least rectangle of the world that holds all that the camera sees inside the clip.
func (c *Canvas) Visible() Bounds {
	clip, seen := c.state.Clip, nowhere
	for _, x := range [2]int{clip.Min.X, clip.Max.X} {
		for _, y := range [2]int{clip.Min.Y, clip.Max.Y} {
			seen = seen.including(c.view.invert(mgl64.Vec2{float64(x), float64(y)}))
		}
	}
	return seen
}

// ToWorld returns the point of the world that the camera shows at a point of the canvas.
// It follows the frame, so in a step use entities.Camera.ToWorld.
func (c *Canvas) ToWorld(point mgl64.Vec2) mgl64.Vec2 {
	return c.view.invert(c.fit.apply(point).Sub(c.leftOver()))
}

// ToCanvas returns where on the canvas the camera shows a point of the world.
func (c *Canvas) ToCanvas(point mgl64.Vec2) mgl64.Vec2 {
	return c.fit.invert(c.view.apply(point).Add(c.leftOver()))
}

// leftOver is the pixels by which [PixelView.Draw] shifts the picture. Other canvases have none.
func (c *Canvas) leftOver() mgl64.Vec2 {
	if c.grid == nil {
		return mgl64.Vec2{}
	}
	return c.grid.leftOver
}

// transform is a turn, a scaling and then a shift.
type transform struct {
	shift mgl64.Vec2
	scale float64
	turn  turn
}

func scaling(scale float64, shift mgl64.Vec2) transform { return transform{shift, scale, turnOf(0)} }

func (t *transform) apply(p mgl64.Vec2) mgl64.Vec2 {
	x, y := t.turn.apply(p[0], p[1])
	return mgl64.Vec2{x*t.scale + t.shift[0], y*t.scale + t.shift[1]}
}

// invert gives 0 for a window of no size, where there is no answer.
func (t *transform) invert(p mgl64.Vec2) mgl64.Vec2 {
	if t.scale == 0 {
		return mgl64.Vec2{}
	}
	x, y := t.turn.inverse().apply(p[0]-t.shift[0], p[1]-t.shift[1])
	return mgl64.Vec2{x / t.scale, y / t.scale}
}

// turn is a rotation, clockwise on the screen.
type turn struct{ cos, sin float64 }

func turnOf(angle float64) turn {
	sin, cos := math.Sincos(angle)
	return turn{cos, sin}
}

func (t turn) apply(x, y float64) (float64, float64) { return x*t.cos - y*t.sin, x*t.sin + y*t.cos }

func (t turn) inverse() turn { return turn{t.cos, -t.sin} }

// upright reports whether t is a whole number of quarter turns.
func (t turn) upright() bool {
	const tolerance = 1e-6 // radians: enough for an angle that has been a float32
	return math.Abs(t.cos*t.sin) < tolerance
}

// plus returns t and then a further angle.
func (t turn) plus(angle float64) turn {
	if angle == 0 {
		return t
	}
	cos, sin := turnOf(angle).apply(t.cos, t.sin)
	return turn{cos, sin}
}

// rectangle is measured from a pivot, and turned about it. All is in pixels.
type rectangle struct {
	pivot                    mgl64.Vec2
	turn                     turn
	left, top, width, height float64
}

func (r *rectangle) place(q *batch.Quad) {
	r.turn.place(q, r.pivot[0], r.pivot[1], r.left, r.top, r.width, r.height)
}

// place gives a quad the corners of a rectangle, which is measured from a pivot and turned about it. All is in pixels.
func (t turn) place(q *batch.Quad, pivotX, pivotY, left, top, width, height float64) {
	x, y := t.apply(left, top)
	x, y = x+pivotX, y+pivotY
	acrossX, acrossY, downX, downY := width*t.cos, width*t.sin, -height*t.sin, height*t.cos
	c := &q.Corners
	c[0][0], c[0][1] = float32(x), float32(y)
	c[1][0], c[1][1] = float32(x+acrossX), float32(y+acrossY)
	c[2][0], c[2][1] = float32(x+downX), float32(y+downY)
	c[3][0], c[3][1] = float32(x+acrossX+downX), float32(y+acrossY+downY)
}
