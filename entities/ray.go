package entities

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/raycast"
)

// RayHit is where a ray met a body.
type RayHit struct {
	Body          Body // the zero Body for one of the world's walls
	Point, Normal mgl64.Vec2
	Fraction      float64 // of the ray's length
}

// CastRay returns the first thing on the way between two points that is on a layer in mask.
// The ray passes through sensors, the open sides of one-way bodies, and any body that it
// starts in, such as the shooter's own. A ray that starts on a surface and points into it, as from a
// character's feet, hits at once. The world's walls are on [DefaultLayer].
func (w *World) CastRay(from, to mgl64.Vec2, mask Layers) (RayHit, bool) {
	if !w.accept("a ray's end", -limit, limit, from[0], from[1], to[0], to[1]) {
		return RayHit{}, false
	}
	hit, found := raycast.First(&w.store, geom.From(from), geom.From(to), filterOf(0, mask).Mask)
	if !found {
		return RayHit{}, false
	}
	return RayHit{w.bodyIn(hit.Slot), hit.Point.Public(), hit.Normal.Public(), hit.Fraction}, true
}
