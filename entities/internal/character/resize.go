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
	g := c.highest(window{x: at.X, time: solids.Delta, top: at.Y - reach, bottom: at.Y + reach, standable: true})
	if g.solid != nil && g.solid.Kind == solid.Capsule {
		at.Y = g.Y
	}
	return at
}
