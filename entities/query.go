package entities

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// RayHit is where a ray met a body.
type RayHit struct {
	Body          Body // the zero Body for one of the world's walls
	Point, Normal mgl64.Vec2
	Fraction      float64 // of the ray's length
}

// CastRay returns the first thing on the way between two points that is on a layer in mask.
// The ray passes through sensors, the open sides of one-way bodies, and any body that it
// starts in, such as the shooter's own. The world's walls are on [DefaultLayer].
func (w *World) CastRay(from, to mgl64.Vec2, mask Layers) (RayHit, bool) {
	if !w.accept("a ray's end", -limit, limit, from[0], from[1], to[0], to[1]) {
		return RayHit{}, false
	}
	w.store.IndexAwakeBalls()
	c := cast{world: w, ray: geom.Ray{Origin: geom.From(from), Way: geom.From(to).Sub(geom.From(from))}, mask: filterOf(0, mask).Mask, fraction: 1}
	w.store.Solids.Along(&c.ray, 1, c.trySolid)
	if room := (geom.Bounds{High: w.store.Solids.Size}); c.mask&uint32(DefaultLayer) != 0 && !room.Holds(geom.Around(c.end(), geom.V(geom.Sunk, geom.Sunk))) {
		for wall := range int32(w.store.Solids.Walls) {
			c.trySolid(wall)
		}
	}
	w.store.BallsAlong(&c.ray, c.fraction, c.tryBall)
	if !c.hit {
		return RayHit{}, false
	}
	return RayHit{w.bodyIn(c.slot), c.end().Public(), c.normal.Public(), c.fraction}, true
}

// cast is a ray, and the nearest thing that it has hit so far.
type cast struct {
	world *World
	ray   geom.Ray
	mask  uint32

	hit      bool
	slot     int32
	fraction float64
	normal   geom.Vec
}

func (c *cast) end() geom.Vec { return c.ray.Origin.Plus(c.fraction, c.ray.Way) }

func (c *cast) trySolid(i int32) float64 {
	if bounds, layer, slot, plain := c.world.store.Solids.Tile(i); plain {
		if enter, leave, normal := c.ray.Through(bounds); layer&c.mask != 0 && enter >= 0 && enter <= leave {
			c.offer(slot, enter, normal)
		}
	} else if s := c.world.store.Solids.At(i); s.Layer&c.mask != 0 && !s.Sensor {
		if t, normal, hit := c.ray.Enters(&s.Shape, s.Position); hit && s.Stops(normal) {
			c.offer(s.Slot, t, normal)
		}
	}
	return c.fraction
}

func (c *cast) tryBall(slot int32) float64 {
	if b, s := &c.world.store.Balls, &c.world.store.Slots()[slot]; s.Filter.Layer&c.mask != 0 {
		if t, normal, hit := c.ray.Enters(&geom.Shape{Radius: b.Radius[s.Index]}, geom.From(b.Position[s.Index])); hit {
			c.offer(slot, t, normal)
		}
	}
	return c.fraction
}

// offer breaks a tie by slot, as the order of offers depends on the index's history.
func (c *cast) offer(slot int32, t float64, normal geom.Vec) {
	if t < c.fraction || t == c.fraction && (!c.hit || slot < c.slot) {
		c.hit, c.slot, c.fraction, c.normal = true, slot, math.Abs(t), normal
	}
}

// QueryPoint appends to found each body, on a layer in mask, that holds a point.
// Sensors count, and the world's walls do not. The order is that of [World.Bodies].
// Pass the last result cut to [:0], and nothing is allocated.
func (w *World) QueryPoint(found []Body, point mgl64.Vec2, mask Layers) []Body {
	return w.QueryCircle(found, point, 0, mask)
}

// QueryCircle is [World.QueryPoint] for the bodies that touch a disc.
func (w *World) QueryCircle(found []Body, centre mgl64.Vec2, radius float64, mask Layers) []Body {
	return w.query(found, centre, &solid.Mover{Radius: radius, Filter: filterOf(0, mask)})
}

// QueryBox is [World.QueryPoint] for the bodies that touch an axis-aligned box.
func (w *World) QueryBox(found []Body, centre, size mgl64.Vec2, mask Layers) []Body {
	return w.query(found, centre, &solid.Mover{Half: geom.From(size).Scale(0.5), Filter: filterOf(0, mask)})
}

func (w *World) query(found []Body, centre mgl64.Vec2, area *solid.Mover) []Body {
	if !w.accept("a query's centre", -limit, limit, centre[:]...) || !w.accept("a query's size", 0, limit, area.Half.X, area.Half.Y, area.Radius) {
		return found
	}
	w.store.IndexAwakeBalls()
	at, first := geom.From(centre), len(found)
	bounds := geom.Around(at, area.Reach())
	w.near = w.store.Solids.Near(w.near, bounds)
	for _, i := range w.near {
		if s := w.store.Solids.At(i); s.Slot >= 0 && s.Layer&area.Mask != 0 {
			if _, gap := s.Gap(area, at); gap <= 0 {
				found = append(found, w.bodyIn(s.Slot))
			}
		}
	}
	w.near = w.store.BallsNear(w.near[:0], bounds)
	for _, slot := range w.near {
		s := &w.store.Slots()[slot]
		shape := geom.Shape{Half: area.Half, Radius: area.Radius + w.store.Balls.Radius[s.Index]}
		if _, gap := shape.Surface(at.Sub(geom.From(w.store.Balls.Position[s.Index]))); gap <= 0 && s.Filter.Layer&area.Mask != 0 {
			found = append(found, w.bodyIn(slot))
		}
	}
	slices.SortFunc(found[first:], func(a, b Body) int { return cmp.Compare(a.ref.Slot, b.ref.Slot) })
	return found
}
