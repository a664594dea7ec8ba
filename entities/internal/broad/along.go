package broad

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Along calls visit with each item that the ray may hit before t passes limit, in no set order
// and perhaps more than once. visit returns the limit from then on.
func (x *Index) Along(ray *geom.Ray, limit float64, visit func(id int32) (limit float64)) {
	if x.count == 0 {
		return
	}
	reach := reachOf(ray, limit)
	for i := range x.levels {
		l := &x.levels[i]
		if len(l.members) == 0 {
			continue
		}
		t, leave := 0.0, limit
		if !l.extent.Holds(reach) {
			t, leave, _ = ray.Through(l.extent.Grown(geom.V(l.side, l.side)))
			t = max(t, 0)
			if t > min(leave, limit) {
				continue
			}
		}
		start := ray.Origin.Plus(t, ray.Way)
		column, row := l.walk(ray.Origin.X, ray.Way.X, start.X), l.walk(ray.Origin.Y, ray.Way.Y, start.Y)
		for visited := 0; t <= limit && t <= leave; visited++ {
			// Where items are few and far apart, it is quicker to try them all.
			if visited > len(l.members) {
				for _, id := range l.members {
					limit = visit(id)
				}
				break
			}
			for e := *x.bucket(int32(i+1), column.cell, row.cell); e != 0; e = x.entries[e].next {
				if id := x.entries[e].id; crosses(ray, &x.items[id].bounds, &reach) {
					limit = visit(id)
					reach = reachOf(ray, limit)
				}
			}
			if column.next < row.next {
				t = column.advance()
			} else {
				t = row.advance()
			}
		}
	}
}

// reachOf returns the bounds of a ray up to a limit.
func reachOf(ray *geom.Ray, limit float64) geom.Bounds {
	half := ray.Way.Scale(geom.Mul(limit, 0.5))
	return geom.Around(ray.Origin.Add(half), half.Abs().Grown(geom.Sunk))
}

// crosses reports whether the part of a ray that is within reach comes near bounds. It takes no division, and no branch.
func crosses(ray *geom.Ray, b *geom.Bounds, reach *geom.Bounds) bool {
	size := b.High.Sub(b.Low).Grown(geom.Sunk)
	beside := size.Dot(ray.Way.Abs().Swapped()) - math.Abs(b.Low.Add(b.High).Plus(-2, ray.Origin).Cross(ray.Way))
	return geom.NoneNegative(beside, min(reach.High.X-b.Low.X, b.High.X-reach.Low.X), reach.High.Y-b.Low.Y, b.High.Y-reach.Low.Y)
}

// walker steps along one axis from cell to cell, by Amanatides and Woo's method.
type walker struct {
	cell, step  int64
	next, apart float64 // the t of the next border, and between borders
}

func (l *level) walk(origin, way, start float64) walker {
	cell := -l.floor(-start) - 1 // A border belongs to the cell before it, as in [geom.Ray.Through].
	if way == 0 {
		return walker{cell: cell, next: math.Inf(1)}
	}
	back := int64(math.Float64bits(way) >> 63) // 1 or 0, with no branch
	return walker{cell, 1 - 2*back, (geom.Mul(float64(cell+1-back), l.side) - origin) / way, l.side / math.Abs(way)}
}

func (w *walker) advance() (t float64) {
	t = w.next
	w.cell, w.next = w.cell+w.step, w.next+w.apart
	return t
}
