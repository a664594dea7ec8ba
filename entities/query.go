package entities

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

type queries struct {
	// awake finds the balls that are awake, by slot. Steps leave it behind, so that a game
	// that asks nothing pays nothing, and the first query after one brings it up to date.
	awake   broad.Index
	current bool
	near    []int32
}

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
	w.indexAwakeBalls()
	c := cast{world: w, ray: geom.Ray{Origin: geom.From(from), Way: geom.From(to).Sub(geom.From(from))}, mask: filterOf(0, mask).Mask, fraction: 1}
	w.solids.Along(&c.ray, 1, c.trySolid)
	if room := (geom.Bounds{High: w.solids.Size}); c.mask&uint32(DefaultLayer) != 0 && !room.Holds(geom.Around(c.end(), geom.V(geom.Sunk, geom.Sunk))) {
		for wall := range int32(w.solids.Walls) {
			c.trySolid(wall)
		}
	}
	w.queries.awake.Along(&c.ray, c.fraction, c.tryBall)
	w.sleep.index.Along(&c.ray, c.fraction, c.tryBall)
	if !c.hit {
		return RayHit{}, false
	}
	return RayHit{w.body(w.ref(c.slot)), c.end().Public(), c.normal.Public(), c.fraction}, true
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
	if bounds, layer, slot, plain := c.world.solids.Tile(i); plain {
		if enter, leave, normal := c.ray.Through(bounds); layer&c.mask != 0 && enter >= 0 && enter <= leave {
			c.offer(slot, enter, normal)
		}
	} else if s := &c.world.solids.All[i]; s.Layer&c.mask != 0 && !s.Sensor {
		if t, normal, hit := c.ray.Enters(&s.Shape, s.Position); hit && s.Stops(normal) {
			c.offer(s.Slot, t, normal)
		}
	}
	return c.fraction
}

func (c *cast) tryBall(slot int32) float64 {
	if b, s := &c.world.balls, &c.world.slots[slot]; s.filter.Layer&c.mask != 0 {
		if t, normal, hit := c.ray.Enters(&geom.Shape{Radius: b.radius[s.index]}, geom.From(b.position[s.index])); hit {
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
	w.indexAwakeBalls()
	at, first, q := geom.From(centre), len(found), &w.queries
	bounds := geom.Around(at, area.Reach())
	q.near = w.solids.Near(q.near, bounds)
	for _, i := range q.near {
		if s := &w.solids.All[i]; s.Slot >= 0 && s.Layer&area.Mask != 0 {
			if _, gap := s.Gap(area, at); gap <= 0 {
				found = append(found, w.body(w.ref(s.Slot)))
			}
		}
	}
	q.near = w.ballsNear(q.near[:0], bounds)
	for _, slot := range q.near {
		s := &w.slots[slot]
		shape := geom.Shape{Half: area.Half, Radius: area.Radius + w.balls.radius[s.index]}
		if _, gap := shape.Surface(at.Sub(geom.From(w.balls.position[s.index]))); gap <= 0 && s.filter.Layer&area.Mask != 0 {
			found = append(found, w.body(w.ref(slot)))
		}
	}
	slices.SortFunc(found[first:], func(a, b Body) int { return cmp.Compare(a.slot, b.slot) })
	return found
}

// ballsNear appends the slots of the balls that may overlap bounds.
func (w *World) ballsNear(found []int32, bounds geom.Bounds) []int32 {
	return w.sleep.index.Near(w.queries.awake.Near(found, bounds), bounds)
}

func (w *World) indexAwakeBalls() {
	if w.queries.current {
		return
	}
	w.queries.current = true
	for i := range int32(len(w.balls.core)) {
		if w.balls.core[i].course != asleep {
			w.reindexBall(i)
		}
	}
}

// reindexBall keeps queries true to a ball that has changed between steps.
func (w *World) reindexBall(i int32) {
	if w.queries.current {
		w.queries.awake.Set(w.balls.detail[i].slot, ballBounds(w.balls.position[i], w.balls.radius[i]))
	}
}
