// Package raycast finds the first body along a ray.
package raycast

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// Hit is where a ray met a body.
type Hit struct {
	Slot          int32
	Point, Normal geom.Vec
	Fraction      float64
}

// cast is a ray, and the nearest thing that it has hit so far.
type cast struct {
	*store.Store
	ray geom.Ray
	// boxRay is the ray as boxes see it. One that runs along an axis is moved up or left by a hair,
	// so that rounding does not decide whether it passes along a floor.
	boxRay geom.Ray
	mask   uint32

	Hit
	found bool
	box   geom.Bounds // of the hit, if that is on a box
}

// First returns the first thing between two points that is on a layer in mask.
func First(bodies *store.Store, from, to geom.Vec, mask uint32) (hit Hit, found bool) {
	bodies.IndexAwakeBalls()
	ray := geom.Ray{Origin: from, Way: to.Sub(from)}
	c := cast{Store: bodies, ray: ray, boxRay: ray, mask: mask, Hit: Hit{Fraction: 1}}
	if ray.Way.X == 0 {
		c.boxRay.Origin.X -= geom.Touching / 2
	} else if ray.Way.Y == 0 {
		c.boxRay.Origin.Y -= geom.Touching / 2
	}
	c.Solids.Along(&c.boxRay, 1, c.trySolid)
	if room := (geom.Bounds{High: c.Solids.Size}); mask&solid.DefaultFilter.Layer != 0 && !room.Holds(geom.Around(c.end(), geom.V(geom.Sunk, geom.Sunk))) {
		for wall := range int32(c.Solids.Walls) {
			c.trySolid(wall)
		}
	}
	c.BallsAlong(&c.ray, c.Fraction, c.tryBall)
	c.Point = c.end()
	if c.box != (geom.Bounds{}) {
		c.avoidSeam()
	}
	return c.Hit, c.found
}

func (c *cast) end() geom.Vec { return c.ray.Origin.Plus(c.Fraction, c.ray.Way) }

func (c *cast) trySolid(i int32) float64 {
	if bounds, layer, slot, plain := c.Solids.Tile(i); plain {
		if t, normal, hit := c.entersBox(bounds); hit && layer&c.mask != 0 {
			c.offer(slot, t, normal, bounds)
		}
		return c.Fraction
	}
	switch s := c.Solids.At(i); {
	case s.Layer&c.mask == 0 || s.Sensor:
	case s.Kind != solid.Capsule:
		bounds := geom.Around(s.Position, s.Shape.Half)
		if t, normal, hit := c.entersBox(bounds); hit && s.Stops(normal) {
			c.offer(s.Slot, t, normal, bounds)
		}
	default:
		if t, normal, hit := c.entersCapsule(s); hit && s.Stops(normal) {
			c.offer(s.Slot, t, normal, geom.Bounds{})
		}
	}
	return c.Fraction
}

// entersBox counts a ray that starts a hair inside, and goes on in, as starting on the surface.
func (c *cast) entersBox(bounds geom.Bounds) (t float64, normal geom.Vec, hit bool) {
	enter, leave, normal := c.boxRay.Through(bounds)
	if enter >= 0 || leave <= 0 {
		return enter, normal, enter >= 0 && enter <= leave
	}
	inward := -c.ray.Way.Dot(normal)
	return 0, normal, geom.Mul(-enter, inward) < geom.Sunk && geom.Mul(leave, inward) > geom.Sunk
}

// entersCapsule does the same. A ray that starts on a bare segment is taken to be above it.
func (c *cast) entersCapsule(s *solid.Solid) (t float64, normal geom.Vec, hit bool) {
	if t, normal, hit = c.ray.Enters(&s.Shape, s.Position); hit {
		return t, normal, true
	}
	normal, gap := s.Shape.Surface(c.ray.Origin.Sub(s.Position))
	if s.Shape.Radius == 0 && normal.Y > 0 {
		normal = normal.Scale(-1)
	}
	return 0, normal, math.Abs(gap) < geom.Sunk && c.ray.Way.Dot(normal) < -geom.Sunk && (s.Shape.Radius > 0 || normal.Y < 0)
}

func (c *cast) tryBall(slot int32) float64 {
	if s := &c.Slots()[slot]; s.Filter.Layer&c.mask != 0 {
		if t, normal, hit := c.ray.Enters(&geom.Shape{Radius: c.Balls.Radius[s.Index]}, geom.From(c.Balls.Position[s.Index])); hit {
			c.offer(slot, t, normal, geom.Bounds{})
		}
	}
	return c.Fraction
}

// offer breaks a tie by slot, as the order of offers depends on the index's history.
func (c *cast) offer(slot int32, t float64, normal geom.Vec, box geom.Bounds) {
	if t < c.Fraction || t == c.Fraction && (!c.found || slot < c.Slot) {
		c.found, c.Slot, c.Fraction, c.Normal, c.box = true, slot, math.Abs(t), normal, box
	}
}

// avoidSeam mends a hit on a box's corner. Either side's normal could be the one that was hit;
// if a neighbour covers that side, it was the other.
func (c *cast) avoidSeam() {
	low, high := c.Point.Sub(c.box.Low).Abs(), c.Point.Sub(c.box.High).Abs()
	if min(low.X, high.X) > geom.Sunk || min(low.Y, high.Y) > geom.Sunk {
		return
	}
	outward := geom.V(math.Copysign(1, low.X-high.X), math.Copysign(1, low.Y-high.Y))
	other := geom.Vec{X: outward.X}
	if c.Normal.X != 0 {
		other = geom.Vec{Y: outward.Y}
	}
	if c.ray.Way.Dot(other) < 0 && c.Solids.Covers(c.Point.Plus(2*geom.Sunk, c.Normal.Sub(other)), c.mask) {
		c.Normal = other
	}
}
