package gfx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/batch"
	"github.com/evenstep/evenstep/gfx/internal/polygon"
)

// filled is a fill so deep that the shape has no hole.
const filled = 1e9

// Circle draws a filled circle. For an outline, see [Canvas.Ring].
func (c *Canvas) Circle(centre mgl64.Vec2, radius float64, color Color) {
	c.shape(centre, radius, radius, 0, radius, filled, color)
}

// Ring draws a circle's outline, width thick on the inside.
func (c *Canvas) Ring(centre mgl64.Vec2, radius, width float64, color Color) {
	c.shape(centre, radius, radius, 0, radius, width, color)
}

// Rect draws a filled rectangle, given by its centre and not a corner, and rotated clockwise by an angle in radians.
// Its edges are anti-aliased, so two that touch can show a faint seam: see [Canvas.Block].
func (c *Canvas) Rect(centre, size mgl64.Vec2, angle float64, color Color) {
	c.shape(centre, size[0]/2, size[1]/2, angle, 0, filled, color)
}

// RoundRect is Rect with rounded corners.
func (c *Canvas) RoundRect(centre, size mgl64.Vec2, angle, corner float64, color Color) {
	c.shape(centre, size[0]/2, size[1]/2, angle, corner, filled, color)
}

// Line draws a line with round ends.
func (c *Canvas) Line(from, to mgl64.Vec2, width float64, color Color) {
	along := to.Sub(from)
	c.shape(from.Add(along.Mul(0.5)), (along.Len()+width)/2, width/2, math.Atan2(along[1], along[0]), width/2, filled, color)
}

// Block draws a filled rectangle with no anti-aliasing, so that blocks and sprites that touch have no seam
// under any camera. The edges move by whole pixels.
func (c *Canvas) Block(bounds Bounds, color Color) {
	if size := bounds.Size().Mul(c.view.scale); size[0] > 0 && size[1] > 0 {
		to := rectangle{pivot: c.view.apply(bounds.Min), rotation: c.view.rotation, width: size[0], height: size[1]}
		if c.grid != nil {
			to.snapEdges()
		}
		to.place(c.solid(color))
	}
}

// Polygon fills an outline, which may be concave and go either way round, but not cross itself.
// Each pixel is painted once, by as much of it as is inside. The cost grows with the perimeter.
func (c *Canvas) Polygon(corners []mgl64.Vec2, color Color) {
	r := c.renderer
	if r == nil {
		return
	}
	r.polygon.Start()
	for _, corner := range corners {
		r.polygon.Add(c.view.apply(corner))
	}
	ink := color.bytes()
	r.polygon.Fill(c.state.Clip, func(strip polygon.Strip) {
		if !r.batch.HasRoomFor(strip) {
			r.flush()
		}
		r.batch.AddStrip(&c.state, strip, ink)
	})
}

// solidHalf is half the side of the square, in pixels, at whose middle a solid quad is sampled.
const solidHalf = 2

// solid returns a quad that is one colour all over.
func (c *Canvas) solid(color Color) *batch.Quad {
	q := c.add(batch.Material{})
	q.Form, q.Color = [4]float32{solidHalf, solidHalf, 0, filled}, color.bytes()
	return q
}

func (c *Canvas) shape(centre mgl64.Vec2, halfWidth, halfHeight, angle, corner, depth float64, color Color) {
	view := &c.view
	sizes := [3]float64{halfWidth * view.scale, halfHeight * view.scale, depth * view.scale / 2}
	for i, half := range sizes {
		if !(half > 0) {
			return
		}
		// What is thinner than a pixel is drawn a pixel thick and fainter, or it would shimmer.
		if half < 0.5 {
			sizes[i], color = 0.5, color.Fade(2*half)
		}
	}
	corner = min(max(corner*view.scale, 0), sizes[0], sizes[1])
	const padding = 1 // pixels of room for the anti-aliased edge
	at, across, down := view.apply(centre), sizes[0]+padding, sizes[1]+padding
	q := c.add(batch.Material{})
	view.rotation.plus(angle).place(q, at[0], at[1], -across, -down, 2*across, 2*down)
	q.Span = [4]float32{float32(-across), float32(-down), float32(across), float32(down)}
	q.Form = [4]float32{float32(sizes[0]), float32(sizes[1]), float32(corner), float32(2 * sizes[2])}
	q.Color = color.bytes()
}
