package character

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

const (
	// maxBends bounds the joints of a curve that a character passes in one step.
	maxBends = 64
	// maxStairs bounds the stairs that it climbs in one.
	maxStairs = 16
	// slopeSlack lets a slope that is just at the limit be walked on.
	slopeSlack = 1e-9
)

var up, down = geom.V(0, -1), geom.V(0, 1)

func (w *Walk) walkable(normal geom.Vec) bool { return -normal.Y >= w.c.Walker.SlopeCosine-slopeSlack }

// meetCapsule turns the character along a surface at any angle.
func (w *Walk) meetCapsule(h solid.Hit, speed float64) {
	c, n := w.c, h.Normal
	w.leg.Position = w.leg.Position.Plus(h.Depth, n)
	switch kick := h.Solid.Arm.Kick; {
	case kick > 0:
		w.deflect(h, speed)
		w.leg.Velocity, c.Velocity = w.leg.Velocity.Plus(kick, n), c.Velocity.Plus(kick, n)
	case w.gravity.Y <= 0 || n.Y >= 0:
		w.deflect(h, speed)
		c.Walker.Grounded = c.Walker.Grounded || w.walkable(n)
	case w.walkable(n):
		// It keeps its pace, and the climb is no part of its own velocity: so it neither
		// slides when it stands, nor takes off at the top.
		w.leg.Velocity.Y += speed / n.Y
		c.Velocity.Y, c.Walker.Grounded = min(c.Velocity.Y, 0), true
	case slices.ContainsFunc(w.hits, func(other solid.Hit) bool { return other.Normal.Y <= 0 && geom.Mul(other.Normal.X, n.X) < 0 }):
		// It is wedged in a valley, and must be able to jump out.
		w.leg.Velocity = h.Surface
		c.Velocity, c.Walker.Grounded = geom.Vec{Y: min(c.Velocity.Y, 0)}, true
	default:
		w.slip(h)
	}
}

// slip treats a steep slope as a wall that leans: it cannot be climbed, and the character slides down it.
func (w *Walk) slip(h solid.Hit) {
	c, n := w.c, h.Normal
	if sineSquared := geom.Mul(n.X, n.X); h.After > 0 && c.Velocity.Y > 0 {
		// Of a fall, only the part along the slope goes on.
		w.leg.Velocity.Y, c.Velocity.Y = geom.Mul(w.leg.Velocity.Y, sineSquared), geom.Mul(c.Velocity.Y, sineSquared)
	} else if c.Velocity.Y > 0 {
		c.Velocity.Y = max(0, c.Velocity.Y-geom.Mul(geom.Mul(w.gravity.Y, w.solids.Delta), 1-sineSquared))
	}
	w.leg.Velocity.X += h.Surface.Sub(w.leg.Velocity).Dot(n) / n.X
	if geom.Mul(c.Velocity.X, n.X) < 0 {
		c.Velocity.X = 0
	}
}

// climb takes a character that was stopped short of a goal up what is no higher than its step.
func (w *Walk) climb(goal, pace float64) {
	c := w.c
	for range maxStairs {
		left := goal - c.Position.X
		if c.Walker.StepHeight == 0 || geom.Mul(left, pace) <= 0 || math.Abs(left) < 2*geom.Sunk {
			return
		}
		raised, _ := w.solids.Probe(&w.mover, c.Position, up, c.Walker.StepHeight)
		onward, wall := w.solids.Probe(&w.mover, raised, geom.Vec{X: 1}, left)
		landed, tread := w.solids.Probe(&w.mover, onward, down, c.Position.Y-raised.Y+geom.Sunk)
		if math.Abs(onward.X-raised.X) < 2*geom.Sunk || tread.Solid == nil || !w.walkable(tread.Normal) {
			return
		}
		if wall.Solid == nil {
			c.Velocity.X = pace
		}
		w.land(landed, tread)
	}
}

// keepFooting brings a character down to ground that has fallen away by no more than a slope or a stair does.
func (w *Walk) keepFooting(f floor, standing bool) {
	c := w.c
	onSlope := slices.ContainsFunc(w.hits, func(h solid.Hit) bool { return h.Solid.Kind == solid.Capsule && w.walkable(h.Normal) })
	if w.gravity.Y <= 0 || c.Velocity.Y < 0 || !standing && !onSlope {
		return
	}
	// Over a crest it has gone on up while the ground went down, so twice the slope is allowed.
	cosine := c.Walker.SlopeCosine
	slope := math.Sqrt(1-geom.Mul(cosine, cosine)) / cosine
	drop := geom.Mul(geom.Mul(2, slope), math.Abs(c.Position.X-c.Previous.X)+geom.Mul(f.velocity.Length(), w.solids.Delta))
	landed, h := w.solids.Probe(&w.mover, c.Position, down, max(drop, c.Walker.StepHeight)+geom.Sunk)
	if h.Solid == nil || !w.walkable(h.Normal) {
		return
	}
	stair := c.Walker.StepHeight > 0 && landed.Y-c.Position.Y <= c.Walker.StepHeight+geom.Sunk
	if stair || f.sloped || onSlope || h.Solid.Kind == solid.Capsule {
		w.land(landed, h)
	}
}

func (w *Walk) land(at geom.Vec, h solid.Hit) {
	w.c.Position, w.c.Velocity.Y, w.c.Walker.Grounded = at, 0, true
	w.touch(h, at, 0)
}
