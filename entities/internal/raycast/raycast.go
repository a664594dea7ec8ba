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

const noBox = -1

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
	box   int32 // the index of the solid that was hit if that is a box, and else noBox
}

// First returns the first thing between two points that is on a layer in mask.
func First(bodies *store.Store, from, to geom.Vec, mask uint32) (hit Hit, found bool) {
	bodies.IndexAwakeBalls()
	ray := geom.Ray{Origin: from, Way: to.Sub(from)}
	c := cast{Store: bodies, ray: ray, boxRay: ray, mask: mask, Hit: Hit{Fraction: 1}, box: noBox}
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
	if c.box != noBox {
		c.avoidSeam()
	}
	return c.Hit, c.found
}

func (c *cast) end() geom.Vec { return c.ray.Origin.Plus(c.Fraction, c.ray.Way) }

func (c *cast) trySolid(i int32) float64 {
	if bounds, layer, slot, plain := c.Solids.Tile(i); plain {
		if enter, leave, normal := c.boxRay.Through(bounds); enter <= leave && layer&c.mask != 0 && (enter >= 0 || c.startsOn(enter, leave, normal)) {
			c.offer(slot, max(enter, 0), normal, i)
		}
		return c.Fraction
	}
	switch s := c.Solids.At(i); {
	case s.Layer&c.mask == 0 || s.Sensor:
	case s.Kind != solid.Capsule:
		enter, leave, normal := c.boxRay.Through(geom.Around(s.Position, s.Shape.Half))
		if enter <= leave && (enter >= 0 || c.startsOn(enter, leave, normal)) && s.Stops(normal) {
			c.offer(s.Slot, max(enter, 0), normal, i)
		}
	default:
		if t, normal, hit := c.entersCapsule(s); hit && s.Stops(normal) {
			c.offer(s.Slot, t, normal, noBox)
		}
	}
	return c.Fraction
}

// startsOn reports whether a ray starts only a hair inside a box, and goes on in. That counts as on the surface.
func (c *cast) startsOn(enter, leave float64, normal geom.Vec) bool {
	inward := -c.ray.Way.Dot(normal)
	return geom.Mul(-enter, inward) < geom.Sunk && geom.Mul(leave, inward) > geom.Sunk
}

// entersCapsule has the same rule for a ray that starts on the surface.
// A ray that starts on a bare segment is taken to be above it.
func (c *cast) entersCapsule(s *solid.Solid) (t float64, normal geom.Vec, hit bool) {
	t, normal, hit = c.ray.Enters(&s.Shape, s.Position)
	if hit {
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
			c.offer(slot, t, normal, noBox)
		}
	}
	return c.Fraction
}

// offer breaks a tie by slot, as the order of offers depends on the index's history.
func (c *cast) offer(slot int32, t float64, normal geom.Vec, box int32) {
	if t < c.Fraction || t == c.Fraction && (!c.found || slot < c.Slot) {
		c.found, c.Slot, c.Fraction, c.Normal, c.box = true, slot, math.Abs(t), normal, box
	}
}

// avoidSeam mends a hit on a box's corner. Either side's normal could be the one that was hit;
// if a neighbour covers that side, it was the other.
func (c *cast) avoidSeam() {
	bounds, _, _, plain := c.Solids.Tile(c.box)
	if !plain {
		bounds = geom.Around(c.Solids.At(c.box).Position, c.Solids.At(c.box).Shape.Half)
	}
	low, high := c.Point.Sub(bounds.Low).Abs(), c.Point.Sub(bounds.High).Abs()
	if max(min(low.X, high.X), min(low.Y, high.Y)) > geom.Sunk {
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
