package character

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

const (
	// uprightCosine is that of the slope past which the face of a step counts as upright.
	uprightCosine = 0.01
	// maxRiserPieces bounds the pieces and strides that the face of one step is followed through.
	maxRiserPieces = 32
	// foothold is how far a character is put onto a step that it has climbed, to be clear of the edge.
	foothold = 2 * solid.Skin
)

// stepUp lifts a character that has walked into something onto it, if that is no higher than its step height.
func (c *Controller) stepUp(h *solid.Hit) bool {
	height, pace := c.body.Walker.StepHeight, c.body.Velocity.X
	if height == 0 || c.jumping() || geom.Mul(pace, h.Normal.X) >= 0 || h.Solid.Arm.Kick > 0 {
		return false
	}
	at, time, direction := c.leg.Position, c.leg.Start, math.Copysign(1, pace)
	tread := c.highest(window{
		x: at.X + geom.Mul(direction, lookahead), time: time, direction: direction,
		top: at.Y - height - geom.Mul(lookahead, 1+c.maxSlope()), bottom: at.Y - solid.Skin,
	})
	if !c.holds(&tread) || !c.solids.Fits(&c.mover, geom.V(tread.x, tread.Y), time) {
		return false
	}
	to := geom.Vec{X: at.X + geom.Mul(direction, foothold)}
	to.Y = tread.heightAt(to.X)
	// The way up must be clear too, as a step may be higher than the character.
	way := c.mover
	way.Half.Y += geom.Mul(math.Abs(at.Y-to.Y), 0.5)
	if at.Y-to.Y > 2*c.mover.Half.Y && !c.solids.Fits(&way, geom.V(at.X, (at.Y+to.Y)/2), time) {
		return false
	}
	c.leg.Position, c.leg.Start = to, min(time+foothold/math.Abs(pace), c.solids.Delta)
	c.land(tread)
	return true
}

// isRiser reports whether a steep surface is the face of a step: one with walkable ground above and
// below it, no further apart than the step height. A slanted kerb and a pebble are such steps.
func (c *Controller) isRiser(s *solid.Solid, at, normal geom.Vec, time float64) bool {
	height := c.body.Walker.StepHeight
	if height == 0 || s.Turn != 0 {
		return false
	}
	downhill := math.Copysign(1, normal.X)
	head, found := c.riserEnd(s, at, -downhill, time)
	if !found || head.Y > at.Y+solid.Skin || !c.solids.Fits(&c.mover, head, time) {
		return false
	}
	foot, found := c.riserEnd(s, at, downhill, time)
	return found && foot.Y-head.Y <= height+lookahead
}

// riserEnd follows a steep surface one way to the first walkable ground, if that is within the step height.
func (c *Controller) riserEnd(s *solid.Solid, at geom.Vec, direction, time float64) (end geom.Vec, found bool) {
	reach := c.body.Walker.StepHeight + lookahead
	w := window{x: at.X, time: time, top: at.Y - reach, bottom: at.Y + reach, direction: direction, rigidWith: s}
	for range maxRiserPieces {
		w.x += geom.Mul(direction, lookahead)
		g := c.highest(w)
		if g.solid == nil || c.walkable(g.Normal) {
			return geom.V(g.x, g.Y), g.solid != nil
		}
		// It goes to the end of the piece, but looks on the way for ground that the piece runs into.
		stride := reach / 4 / math.Abs(g.Slope())
		if g.Arc {
			stride = min(geom.Mul(arcStride, g.solid.Shape.Radius), reach/4)
		}
		w.x = geom.Clamp(w.x+geom.Mul(direction, stride), g.Left, g.Right)
	}
	return end, false
}
