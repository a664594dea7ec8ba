package entities

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/loop"
)

// Camera says what part of the world the canvas shows. It moves in steps and is
// interpolated like a body: pass [Camera.At] to gfx.Canvas.SetCamera.
type Camera struct {
	middle geom.Vec // of the canvas
	centre Tracked[mgl64.Vec2]
	zoom   Tracked[float64]
	angle  Tracked[float64]
	lock   Anchor

	least, most geom.Vec // the corners of what it may show
}

// NewCamera makes a camera for a canvas of a size, showing the world from (0, 0) to that size.
func NewCamera(canvas mgl64.Vec2) *Camera {
	middle := geom.From(canvas).Scale(0.5)
	return &Camera{middle: middle, centre: Track(middle.Public(), BlendVec2), zoom: Track(1, BlendNumber), angle: Track(0, BlendAngle)}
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

// Centre returns the point that the camera is on after the last step, as for a save game.
func (c *Camera) Centre() mgl64.Vec2 {
	if c.lock != nil {
		return c.lock.Pose().Position
	}
	return c.centre.Get()
}

// Zoom returns the number of canvas units to a world unit.
func (c *Camera) Zoom() float64 { return c.zoom.Get() }

// SetZoom changes the zoom in a step. One that is not positive is ignored.
func (c *Camera) SetZoom(s loop.Step, zoom float64) {
	if zoom > 0 && zoom <= limit {
		c.zoom.Set(s, zoom)
	}
}

// Angle returns how far the camera is turned clockwise, in radians.
func (c *Camera) Angle() float64 { return c.angle.Get() }

// SetAngle turns the camera in a step. Draw it with [Camera.TurnedAt]. An angle that is not finite is ignored.
func (c *Camera) SetAngle(s loop.Step, angle float64) {
	if math.Abs(angle) <= limit {
		c.angle.Set(s, angle)
	}
}

// Confine keeps the view, as it is before turning, between two corners of the world, such as a level's.
// A level that is smaller than the view is centred. Corners that enclose nothing set the camera free.
func (c *Camera) Confine(least, most mgl64.Vec2) { c.least, c.most = geom.From(least), geom.From(most) }

func (c *Camera) confined(centre mgl64.Vec2, zoom float64) mgl64.Vec2 {
	room := c.most.Sub(c.least).Scale(0.5)
	if !(room.X > 0 && room.Y > 0) {
		return centre
	}
	marginX, marginY := min(c.middle.X/zoom, room.X), min(c.middle.Y/zoom, room.Y)
	return mgl64.Vec2{mgl64.Clamp(centre[0], c.least.X+marginX, c.most.X-marginX), mgl64.Clamp(centre[1], c.least.Y+marginY, c.most.Y-marginY)}
}

// At returns the point in the middle of the canvas, and the zoom, for a frame.
func (c *Camera) At(f loop.Frame) (centre mgl64.Vec2, zoom float64) {
	centre, zoom = c.centre.At(f), c.zoom.At(f)
	if c.lock != nil {
		centre = c.lock.At(f).Position
	}
	return c.confined(centre, zoom), zoom
}

// TurnedAt is At with the angle. Pass it to gfx.Canvas.SetTurnedCamera.
func (c *Camera) TurnedAt(f loop.Frame) (centre mgl64.Vec2, zoom, angle float64) {
	centre, zoom = c.At(f)
	return centre, zoom, c.angle.At(f)
}

// ToWorld converts a point on the canvas, such as the cursor, for use in steps.
// It goes through the unblended camera, so frames have no say in the result.
func (c *Camera) ToWorld(point mgl64.Vec2) mgl64.Vec2 {
	centre, zoom := c.Centre(), c.Zoom()
	offset := geom.From(point).Sub(c.middle)
	if angle := c.angle.Get(); angle != 0 {
		offset = offset.Turned(geom.Direction(angle))
	}
	return geom.From(c.confined(centre, zoom)).Plus(1/zoom, offset).Public()
}
