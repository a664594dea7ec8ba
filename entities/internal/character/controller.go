// Package character is the kinematic character controller. It moves a box by collide and slide:
// in a straight line to the first time of impact, and on along what it hit, until the step is over.
//
// While the character is on the ground, it keeps its sideways speed and follows the ground's outline
// from bend to bend. So where a walk ends depends neither on the timestep nor on how the ground is cut up.
package character

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

const (
	// maxStalls bounds the hits in a row that take no time. Floor, wall and a platform each way are four.
	maxStalls = 8
	// maxLegs bounds the hits, bends and stairs in one step. Past it the character waits for the next.
	maxLegs = 1024
	// instant, in seconds, is the time within which two hits count as simultaneous.
	instant = 1e-9
)

var up = geom.V(0, -1)

// Controller takes a character through a step. It can be used again.
type Controller struct {
	Path    geom.Path
	Touches []solid.Touch

	solids  *solid.Set
	gravity geom.Vec
	body    *solid.Solid
	mover   solid.Mover

	leg    geom.Leg // from where it is now
	free   geom.Vec // the velocity that it would have but for slopes
	fall   geom.Vec // the acceleration of its drawn path: gravity, until something holds it
	ground ground   // what it is following; it has no solid in the air
	hits   []solid.Hit
	stalls int // hits in a row that took no time
	near   []int32
}

// Step moves a character in straight lines, at its parabola's mean velocity.
func (c *Controller) Step(solids *solid.Set, gravity geom.Vec, body *solid.Solid) {
	c.solids, c.gravity, c.body, c.mover = solids, gravity, body, body.Mover()
	c.Path, c.Touches, c.hits, c.ground = c.Path[:0], c.Touches[:0], c.hits[:0], ground{}
	dt, walker := solids.Delta, &body.Walker

	floor, lift := c.floor()
	standing := floor.solid != nil && body.Velocity.Y >= 0
	carried := c.carried(floor.solid != nil, standing, lift)
	c.free, c.fall = body.Velocity.Plus(geom.Mul(dt, 0.5), gravity).Add(carried), gravity
	c.leg = geom.Leg{Position: body.Position, Velocity: c.free}
	body.Velocity, walker.Grounded = body.Velocity.Plus(dt, gravity), false
	// Gravity always brings a character onto a box at once. It could run off a slope faster than it falls.
	if standing && floor.solid.Kind == solid.Capsule {
		c.leg.Position.Y = floor.Y
		c.land(floor)
	}

	c.collideAndSlide()
	body.Position, walker.Squeezed = solids.Leave(&c.mover, body.Previous, c.leg.Position, walker.Squeezed)
	body.Position = solids.Confine(body.Position, body.Shape.Half)
	body.Travel = body.Position.Sub(body.Previous).Scale(1 / dt)
}

// carried returns the velocity that a kinematic floor adds in this step.
func (c *Controller) carried(onFloor, standing bool, lift geom.Vec) geom.Vec {
	walker := &c.body.Walker
	if walker.KeepsLiftSpeed && onFloor {
		walker.Drift = lift.X
		if !standing {
			c.body.Velocity.Y += min(lift.Y, 0) // A lift that is going down does not spoil the jump.
		}
	}
	if standing {
		return lift
	}
	return geom.Vec{X: walker.Drift}
}

// collideAndSlide goes from hit to hit, and from bend to bend, until the step is over.
func (c *Controller) collideAndSlide() {
	for c.stalls = 0; c.stalls < maxStalls && len(c.Path) < maxLegs; {
		rest := max(c.solids.Delta-c.leg.Start, 0)
		bend := c.nextBend(rest)
		span := rest
		if c.endsLeg(&bend) {
			span = min(rest, bend.after)
		}
		h := c.solids.FirstBlock(&c.mover, &c.leg, span, c.passes)
		c.advance(h.After)
		if h.After > bend.after || h.After == bend.after && h.Solid == nil {
			c.passBend(&bend)
		}
		if h.Solid == nil && span == rest {
			return
		}
		if h.After > instant {
			c.stalls = 0
		}
		if h.Solid != nil {
			c.stalls++
			c.respond(h)
		}
	}
	c.Path = append(c.Path, geom.Leg{Start: c.leg.Start, Position: c.leg.Position})
}

// advance goes along the leg. The path is the arc over that straight line, for as long as nothing holds the character.
func (c *Controller) advance(time float64) {
	arc := c.leg
	arc.Velocity, arc.Acceleration = arc.Velocity.Plus(geom.Mul(time, -0.5), c.fall), c.fall
	c.Path = append(c.Path, arc)
	c.leg.Position, c.leg.Start = c.leg.Position.Plus(time, c.leg.Velocity), c.leg.Start+time
}

// closingSpeed returns how fast the character moves into a surface.
func (c *Controller) closingSpeed(h *solid.Hit) float64 {
	return h.Surface.Sub(c.leg.Velocity).Dot(h.Normal)
}

func (c *Controller) touch(h *solid.Hit, speed float64) {
	c.Touches = append(c.Touches, solid.Touch{
		Solid: h.Solid, Time: c.leg.Start, Speed: speed, Point: c.mover.Point(c.leg.Position, h.Normal), Normal: h.Normal,
	})
}

// maxSlope returns the tangent of the steepest slope that the character walks on.
func (c *Controller) maxSlope() float64 {
	cosine := c.body.Walker.SlopeCosine
	return math.Sqrt(1-geom.Mul(cosine, cosine)) / cosine
}
