package character

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

const (
	// wedgeSine is that of the smallest angle at which two surfaces that close in squeeze a character out. At less they crush it.
	wedgeSine = 0.1
	// sameSlopeCosine is that of the angle within which two hits are on one slope, which may have turned between them.
	sameSlopeCosine = 0.99
)

// respond turns the character along what it has hit.
func (c *Controller) respond(h solid.Hit) {
	if h.Depth > 0 {
		c.leg.Position = c.solids.Shift(&c.mover, c.leg.Position, h.Normal.Scale(h.Depth), c.leg.Start)
	}
	walking := c.ground.solid != nil
	lands := c.gravity.Y > 0 && c.standsOn(h.Solid, h.Normal, c.leg.Position, c.leg.Start)
	if !lands && walking && c.stepUp(&h) {
		return
	}
	c.touch(&h, c.closingSpeed(&h))
	switch {
	case lands:
		if !walking {
			c.leg.Velocity.X = c.free.X // A slide down a steep slope ends here.
		}
		c.land(c.groundOf(&h))
	case h.Solid.Arm.Kick > 0:
		c.deflect(&h)
		c.leg.Velocity, c.body.Velocity = c.leg.Velocity.Plus(h.Solid.Arm.Kick, h.Normal), c.body.Velocity.Plus(h.Solid.Arm.Kick, h.Normal)
		c.free = c.leg.Velocity
	case walking && c.separable(c.ground.Normal, c.ground.velocity, &h):
		c.stopOnGround(&h)
	case c.gravity.Y > 0 && h.Normal.Y < 0:
		c.slip(&h)
		c.stopInCorner(&h)
	default:
		c.deflect(&h)
		c.stopInCorner(&h)
		c.body.Walker.Grounded = c.body.Walker.Grounded || c.walkable(h.Normal)
	}
	if geom.Mul(h.Normal.X, c.body.Walker.Drift) < 0 {
		c.body.Walker.Drift = 0
	}
	if h.Normal.Y != 0 || h.Normal.Dot(c.fall) != 0 {
		c.fall = geom.Vec{}
	}
	c.hits = append(c.hits, h)
}

// land puts the character on the ground. It keeps its sideways speed, and a climb is no part of its
// own velocity: so it neither slides when it stands, nor takes off at the top.
func (c *Controller) land(g ground) {
	c.leg.Velocity.Y += g.velocity.Sub(c.leg.Velocity).Dot(g.Normal) / g.Normal.Y
	c.body.Velocity = c.body.Velocity.Plus(max(0, c.body.Velocity.Y), up)
	c.ground, c.fall, c.body.Walker.Grounded = g, geom.Vec{}, true
}

// deflect takes away the motion into a surface.
func (c *Controller) deflect(h *solid.Hit) {
	c.leg.Velocity = c.leg.Velocity.Plus(c.closingSpeed(h), h.Normal)
	c.body.Velocity = c.body.Velocity.Plus(max(0, -c.body.Velocity.Dot(h.Normal)), h.Normal)
	c.free, c.ground = c.leg.Velocity, ground{}
}

// separable reports whether some velocity keeps the character out of both a surface and what it has hit.
func (c *Controller) separable(normal, velocity geom.Vec, h *solid.Hit) bool {
	sine := math.Abs(normal.Cross(h.Normal))
	return sine > wedgeSine || sine > 0 && velocity == h.Surface
}

// stopOnGround lets a wall or a roof stop the character, or push it, along the ground.
func (c *Controller) stopOnGround(h *solid.Hit) {
	along := geom.V(1, c.ground.Slope())
	facing := along.Dot(h.Normal)
	c.leg.Velocity = c.leg.Velocity.Plus(c.closingSpeed(h)/facing, along)
	away := geom.Vec{X: math.Copysign(1, facing)}
	c.body.Velocity = c.body.Velocity.Plus(max(0, -c.body.Velocity.Dot(away)), away)
	c.free.X = c.leg.Velocity.X
}

func (c *Controller) jumping() bool { return c.body.Velocity.Y < 0 }

// slip treats a steep slope as a slanted wall: it cannot be climbed, and the character slides down it.
func (c *Controller) slip(h *solid.Hit) {
	own, n := &c.body.Velocity, h.Normal
	sineSquared := geom.Mul(n.X, n.X)
	switch arrives := geom.Mul(h.After, c.closingSpeed(h)) > 2*solid.Skin; {
	case own.Y <= 0:
	case slices.ContainsFunc(c.hits, func(other solid.Hit) bool { return other.Normal.Dot(n) > sameSlopeCosine }): // It is sliding already.
	case arrives: // Of a fall, only the part along the slope goes on.
		c.leg.Velocity.Y, own.Y = geom.Mul(c.leg.Velocity.Y, sineSquared), geom.Mul(own.Y, sineSquared)
	default: // The same goes for what gravity has added in this step.
		own.Y = max(0, own.Y-geom.Mul(geom.Mul(c.gravity.Y, c.solids.Delta), 1-sineSquared))
	}
	c.leg.Velocity.X += c.closingSpeed(h) / n.X
	if geom.Mul(own.X, n.X) < 0 {
		own.X = 0
	}
	c.ground = ground{}
}

// stopInCorner keeps a character that two surfaces have turned at one instant from sliding back into the first.
func (c *Controller) stopInCorner(h *solid.Hit) {
	if len(c.hits) == 0 || h.After > instant {
		return
	}
	first := &c.hits[len(c.hits)-1]
	if c.closingSpeed(first) <= geom.Still || !c.separable(first.Normal, first.Surface, h) {
		return
	}
	// The one velocity that slides along both.
	along := h.Normal.Perp()
	c.leg.Velocity = h.Surface.Plus(first.Surface.Sub(h.Surface).Dot(first.Normal)/along.Dot(first.Normal), along)
	if valley := c.gravity.Y > 0 && first.Normal.Y <= 0 && h.Normal.Y <= 0; valley {
		// It counts as standing, so that it can jump out.
		c.body.Velocity, c.body.Walker.Grounded = geom.Vec{Y: min(c.body.Velocity.Y, 0)}, true
	} else if c.body.Velocity.Dot(first.Normal) < 0 {
		c.body.Velocity = geom.Vec{}
	}
}

// passes reports whether the character goes on through a hit.
func (c *Controller) passes(h solid.Hit) bool { return c.isTurningGround(&h) || c.crushes(&h) }

// crushes reports whether a solid is pushing the character, for the second time, into something slower, with
// no way out between the two. The slower holds, and this one passes through.
func (c *Controller) crushes(h *solid.Hit) bool {
	push := h.Surface.Dot(h.Normal)
	if push <= 0 || !slices.ContainsFunc(c.hits, func(other solid.Hit) bool { return other.Solid == h.Solid }) {
		return false
	}
	return slices.ContainsFunc(c.hits, func(other solid.Hit) bool {
		speed := other.Surface.Dot(h.Normal)
		opposed := other.Normal.Dot(h.Normal) < 0 && !other.Solid.MovesWith(h.Solid) && math.Abs(speed) <= push && speed < push
		return opposed && (c.stalls >= maxStalls/2 || !c.separable(other.Normal, other.Surface, h))
	})
}
