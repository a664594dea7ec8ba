package character

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

const (
	// arcStride is how far, in radii, the character follows a tangent before it snaps back to an arc.
	arcStride = 1.0 / 8
	// turnStride is how far, in radians, the ground may turn before the character snaps back to it.
	turnStride = 0.01
	// snapSlack is how far a character may get into turning ground in one stride, in its own heights.
	snapSlack = 0.05
	// gentleSine is that of the sharpest bend in turning ground that a snap takes care of, and not a hit.
	gentleSine = 0.05
)

// bend is where the ground stops being the straight line that the character is on.
type bend struct {
	after float64 // seconds into the leg; +Inf if there is no bend
	next  ground  // it has no solid if the ground ends
}

// curved reports whether a straight leg leaves the ground at once.
func (g *ground) curved() bool { return g.Arc || g.solid.Turn != 0 }

// nextBend finds the first bend within a span. Pieces that carry straight on make none.
func (c *Controller) nextBend(span float64) bend {
	g := c.ground
	for pieces := 0; g.solid != nil && pieces < maxLegs; pieces++ {
		after, direction := c.pieceEnd(&g)
		if g.curved() {
			return c.curveBend(&g, min(after, span), direction)
		}
		if after >= span {
			break
		}
		next := c.groundPast(&g, c.leg.Position.Plus(after, c.leg.Velocity), c.leg.Start+after, direction)
		if !c.continues(&next, after) {
			return bend{after, next}
		}
		g = next
	}
	return bend{after: math.Inf(1)}
}

// pieceEnd returns how long after the leg's start the character comes to the end of a piece, and which way it is going.
func (c *Controller) pieceEnd(g *ground) (after, direction float64) {
	speed := c.leg.Velocity.X - g.velocity.X
	if math.Abs(speed) < geom.Still {
		return math.Inf(1), 0
	}
	end := g.Right
	if speed < 0 {
		end = g.Left
	}
	end += geom.Mul(c.leg.Start-g.time, g.velocity.X)
	return max(0, (end-c.leg.Position.X)/speed), math.Copysign(1, speed)
}

// groundPast returns the ground just past the end of a piece: what carries on from it, or else a step down.
func (c *Controller) groundPast(g *ground, at geom.Vec, time, direction float64) ground {
	reach := 2*solid.Skin + geom.Mul(lookahead, max(c.maxSlope(), math.Abs(g.Slope())))
	w := window{x: at.X + geom.Mul(direction, lookahead), time: time, top: at.Y - reach, bottom: at.Y + reach, direction: direction, standable: true}
	next := c.highest(w)
	if height := c.body.Walker.StepHeight; next.solid == nil && height > 0 && !c.jumping() {
		w.bottom, w.standable = w.bottom+height, false
		next = c.highest(w)
	}
	if !c.follows(&next) {
		return ground{}
	}
	return next
}

// follows reports whether the character goes on along ground. One that is jumping does so only while the ground rises faster.
func (c *Controller) follows(g *ground) bool {
	return c.holds(g) && (!c.jumping() || g.velocity.Y+geom.Mul(c.leg.Velocity.X-g.velocity.X, g.Slope()) < c.free.Y)
}

// heightAt returns the ground's y at a nearby x.
func (g *ground) heightAt(x float64) float64 { return g.Y + geom.Mul(x-g.x, g.Slope()) }

// continues reports whether the leg, as it is, follows the next piece of ground too.
func (c *Controller) continues(next *ground, after float64) bool {
	if next.solid == nil || next.curved() {
		return false
	}
	at, drift := c.leg.Position.Plus(after, c.leg.Velocity), next.velocity.Sub(c.leg.Velocity).Dot(next.Normal)
	return math.Abs(next.heightAt(at.X)-at.Y) < solid.Skin && math.Abs(drift) < geom.Still
}

// curveBend ends a stride along an arc or on turning ground, no later than a time.
func (c *Controller) curveBend(g *ground, after, direction float64) bend {
	if speed := math.Abs(c.leg.Velocity.X - g.velocity.X); g.Arc && direction != 0 {
		after = min(after, max(geom.Mul(geom.Mul(arcStride, g.solid.Shape.Radius), -g.Normal.Y), lookahead)/speed)
	}
	if g.solid.Turn != 0 {
		longest := geom.Mul(snapSlack/gentleSine, c.mover.Half.Y)
		after = min(after, turnStride/math.Abs(g.solid.Turn), longest/c.leg.Velocity.Sub(g.velocity).Length())
	}
	at, time := c.leg.Position.Plus(after, c.leg.Velocity), c.leg.Start+after
	under := c.snap(g, at, time)
	if under.solid == nil {
		return bend{after, c.groundPast(g, at, time, direction)}
	}
	if !c.follows(&under) {
		return bend{after: after}
	}
	if end := min(under.Right-at.X, at.X-under.Left); end < lookahead && direction != 0 && time < c.solids.Delta-instant {
		return bend{after, c.groundPast(&under, geom.V(at.X, under.Y), time, direction)}
	}
	return bend{after, under}
}

// snap returns the ground under a character that has followed the tangent of curved ground.
func (c *Controller) snap(g *ground, at geom.Vec, time float64) ground {
	slack := 2 * solid.Skin
	if g.solid.Turn != 0 {
		slack = geom.Mul(snapSlack, 2*c.mover.Half.Y)
	}
	w := window{x: at.X, time: time, top: at.Y - slack, bottom: at.Y + slack}
	if own := c.topOf(g.solid, at.X, time); own.solid != nil {
		w.top, w.bottom = min(w.top, own.Y-slack), own.Y+slack
	}
	return c.highest(w)
}

// endsLeg reports whether the character must turn at a bend. Off the end of level ground it goes straight on.
func (c *Controller) endsLeg(b *bend) bool {
	return b.next.solid != nil || c.ground.solid != nil && (c.ground.curved() || c.ground.Normal != up)
}

// passBend takes the character onto the next ground, or off the ground. It keeps no part of a climb or a descent.
func (c *Controller) passBend(b *bend) {
	if b.next.solid != nil {
		c.leg.Position.Y = b.next.heightAt(c.leg.Position.X)
		c.land(b.next)
		return
	}
	if c.endsLeg(b) {
		c.leg.Velocity.Y = min(c.ground.velocity.Y, c.free.Y)
	}
	c.ground = ground{}
}

// isTurningGround reports whether a hit is on the turning ground that the character follows, or on a piece that
// carries on from it. A straight leg dips into those, and the next snap undoes that.
func (c *Controller) isTurningGround(h *solid.Hit) bool {
	g, s := c.ground.solid, h.Solid
	if g == nil || g.Turn == 0 || !s.MovesWith(g) {
		return false
	}
	at := c.leg.Position.Plus(h.After, c.leg.Velocity)
	top := c.topOf(s, at.X-geom.Mul(lookahead, h.Normal.X), c.leg.Start+h.After)
	parallel := math.Abs(s.Shape.Axis().Cross(g.Shape.Axis())) < gentleSine
	return s == g || parallel && top.solid != nil && math.Abs(top.Y-at.Y) < geom.Mul(snapSlack, 2*c.mover.Half.Y)
}
