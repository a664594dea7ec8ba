package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/loop"
)

// Camera says what part of the world the canvas shows. It moves in steps and is
// blended like a body: pass [Camera.At] to gfx.Window.SetCamera.
type Camera struct {
	middle geom.Vec // of the canvas
	centre Tracked[mgl64.Vec2]
	zoom   Tracked[float64]
	lock   Anchor
}

// NewCamera makes a camera for a canvas of a size, showing the world from (0, 0) to that size.
func NewCamera(canvas mgl64.Vec2) *Camera {
	middle := geom.From(canvas).Scale(0.5)
	return &Camera{middle: middle, centre: Track(middle.Public(), BlendVec2), zoom: Track(1, BlendNumber)}
}

// Follow eases towards a point; call it in each step. Behind a steady target it
// settles lag's worth of travel back, at any step rate and any refresh rate.
func (c *Camera) Follow(s loop.Step, target mgl64.Vec2, lag time.Duration) {
	if c.lock != nil {
		c.Teleport(c.lock.Pose().Position)
	}
	c.centre.Set(s, BlendVec2(c.centre.Get(), target, float64(s.Delta)/float64(max(s.Delta+max(lag, 0), 1))))
}

// Lock holds an anchor still in the middle of the canvas, until Follow or Teleport.
// Call one of those before removing the body.
func (c *Camera) Lock(anchor Anchor) { c.lock = anchor }

// Teleport cuts to a point.
func (c *Camera) Teleport(centre mgl64.Vec2) {
	c.lock = nil
	c.centre.Teleport(centre)
}

// Zoom returns the number of canvas units to a world unit.
func (c *Camera) Zoom() float64 { return c.zoom.Get() }

// SetZoom changes the zoom in a step. One that is not positive is ignored.
func (c *Camera) SetZoom(s loop.Step, zoom float64) {
	if zoom > 0 && zoom <= limit {
		c.zoom.Set(s, zoom)
	}
}

// At returns the point in the middle of the canvas, and the zoom, for a frame.
func (c *Camera) At(f loop.Frame) (centre mgl64.Vec2, zoom float64) {
	if c.lock != nil {
		return c.lock.At(f).Position, c.zoom.At(f)
	}
	return c.centre.At(f), c.zoom.At(f)
}

// ToWorld converts a point on the canvas, such as the cursor, for use in steps.
// It goes through the unblended camera, so frames have no say in the result.
func (c *Camera) ToWorld(point mgl64.Vec2) mgl64.Vec2 {
	centre := c.centre.Get()
	if c.lock != nil {
		centre = c.lock.Pose().Position
	}
	return geom.From(centre).Plus(1/c.zoom.Get(), geom.From(point).Sub(c.middle)).Public()
}
