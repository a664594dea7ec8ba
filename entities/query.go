package entities

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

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
