package solid

import (
	"github.com/evenstep/evenstep/entities/internal/geom"
)

// sharedCorner is the difference of two distances that is only rounding. Where two solids share a corner, neither hides it.
const sharedCorner = 1e-9

// Hit is a mover meeting a solid.
type Hit struct {
	Solid   *Solid  // nil if nothing was hit
	After   float64 // seconds into the leg
	Normal  geom.Vec
	Surface geom.Vec // the solid's velocity at that spot
	Depth   float64  // by which a turning solid has got into the mover
}

// Touch is a hit as a game hears of it.
type Touch struct {
	Solid         *Solid
	Time, Speed   float64
	Point, Normal geom.Vec
}

// ShapeAt returns where a mover's centre would overlap a solid, around the solid's position
// at a time within the last step.
func (s *Set) ShapeAt(solid *Solid, m *Mover, t float64) geom.Shape {
	if solid.Turn == 0 {
		return solid.Shape.Grown(m.Half, m.Radius)
	}
	return solid.turnedTo(solid.Arm.Angle+geom.Mul(solid.Turn, t-s.Delta)).Grown(m.Half, m.Radius)
}

// Sweep finds when, within span, a mover on a leg hits one solid. See [geom.Shape.Sweep] for cling.
func (s *Set) Sweep(solid *Solid, m *Mover, leg *geom.Leg, span, cling float64) (Hit, bool) {
	relative := *leg
	relative.Position, relative.Velocity = leg.Position.Sub(solid.At(leg.Start)), leg.Velocity.Sub(solid.Travel)
	if solid.Turn != 0 && span > instant {
		return s.sweepTurning(solid, m, relative, span)
	}
	shape := solid.Shape.Grown(m.Half, m.Radius)
	after, normal, ok := shape.Sweep(&relative, span, cling)
	return Hit{Solid: solid, After: after, Normal: normal, Surface: solid.Travel}, ok
}

// Seam reports whether a ball meets a solid only at a corner or end that a neighbour
// carries on from. That makes a row of tiles, or a chain of segments, one surface.
func (s *Set) Seam(solid *Solid, m *Mover, centre, normal geom.Vec, t float64, near []int32) bool {
	if solid.Turn != 0 || !solid.Shape.Rounds(normal) {
		return false
	}
	_, distance := solid.Shape.Surface(centre.Sub(solid.At(t)))
	corner := centre.Plus(-distance, normal)
	for _, i := range near {
		other := s.At(i)
		if other == solid || !other.Blocks(m) || other.Travel != solid.Travel || other.Turn != 0 || other.OneWay && !solid.OneWay {
			continue
		}
		side, fromCentre := other.Shape.Surface(centre.Sub(other.At(t)))
		if fromCentre < m.Radius-geom.Sunk && !other.OneWay {
			continue // The ball is in the neighbour, which will not stop it.
		}
		nearer := fromCentre < distance-sharedCorner || fromCentre < distance && !other.Shape.Rounds(side)
		if _, fromCorner := other.Shape.Surface(corner.Sub(other.At(t))); fromCorner < geom.Sunk && nearer {
			return true
		}
	}
	return false
}
