package character

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// Resized returns where a character's centre must be for its feet to stay put, were it of another half size.
func (s *Stage) Resized(solids *solid.Set, body *solid.Solid, half geom.Vec) geom.Vec {
	c := &s.controller
	c.solids, c.body, c.mover = solids, body, solid.Mover{Half: half, Filter: body.Filter}
	at, widening := body.Position, half.X-body.Shape.Half.X
	at.Y += body.Shape.Half.Y - half.Y
	if !body.Walker.Grounded || widening == 0 {
		return at
	}
	// On a slope it stands on a corner, which the new width moves up or down.
	reach := geom.Mul(math.Abs(widening), c.maxSlope()) + lookahead
	w, sloped := window{x: at.X, time: solids.Delta, top: at.Y - reach, bottom: at.Y + reach, standable: true}, false
	c.tops(&w, func(g ground) { sloped = sloped || g.solid.Kind == solid.Capsule })
	if g := c.highest(w); g.solid != nil && (sloped || c.onSlope()) {
		at.Y = g.Y
	}
	return at
}

// onSlope reports whether the character, at the size that it has, stands on a capsule.
func (c *Controller) onSlope() bool {
	at := c.body.Position
	c.mover = c.body.Mover()
	g := c.highest(window{x: at.X, time: c.solids.Delta, top: at.Y - lookahead, bottom: at.Y + lookahead})
	return g.solid != nil && g.solid.Kind == solid.Capsule
}
