// Package response is how a ball answers a surface, whichever stage moves it: when it stops bouncing, and how it rolls.
package response

import "github.com/evenstep/evenstep/entities/internal/geom"

const (
	// ShortestHop is the briefest bounce, in seconds. Without one, a ball that loses
	// speed would bounce infinitely often before it rests.
	ShortestHop = 0.02
	// RollingDrag is rolling resistance, as a share of sliding friction.
	RollingDrag = 0.1
)

// Roll applies friction to a ball's spin, and to its velocity relative to a surface. push is
// the whole impulse along the normal per unit of mass, and load the part of it that is weight.
func Roll(velocity, normal geom.Vec, spin, radius, friction, push, load float64) (geom.Vec, float64) {
	if friction == 0 {
		return velocity, spin
	}
	tangent := normal.Perp()
	along, rim, grip := velocity.Dot(tangent), geom.Mul(spin, radius), geom.Mul(friction, push)
	// An impulse changes a disc's rim speed twice as much as its centre's.
	impulse := geom.Clamp((along-rim)/3, -grip, grip)
	drag := geom.Mul(geom.Mul(RollingDrag, friction), load)
	drag = geom.Clamp(along-impulse, -drag, drag)
	return velocity.Plus(-impulse-drag, tangent), (rim + geom.Mul(2, impulse) - drag) / radius
}
