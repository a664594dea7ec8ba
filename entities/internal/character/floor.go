package character

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// floor is what a character stands on at the start of a step.
type floor struct {
	found, sloped bool
	velocity      geom.Vec
}

func (w *Walk) floor() (f floor) {
	if w.gravity.Y <= 0 {
		return f
	}
	c := w.c
	w.near = w.solids.Fixtures(w.near[:0], geom.Around(c.Previous, c.Shape.Half))
	for _, i := range w.near {
		s := w.solids.At(i)
		if !s.Blocks(&w.mover) || !w.standsOn(s) {
			continue
		}
		// Of two, the one that rises takes the weight; and if neither does, the one that stands still.
		velocity := s.VelocityAt(c.Previous.Add(geom.V(0, c.Shape.Half.Y)), 0)
		if !f.found || velocity.Y < f.velocity.Y || velocity.Y == f.velocity.Y && velocity.X == 0 {
			f.velocity = velocity
		}
		f.found, f.sloped = true, f.sloped || s.Kind == solid.Capsule
	}
	return f
}

func (w *Walk) standsOn(s *solid.Solid) bool {
	offset, shape := w.c.Previous.Sub(s.Previous), w.solids.ShapeAt(s, &w.mover, 0)
	if s.Kind != solid.Capsule {
		return math.Abs(offset.Y+shape.Half.Y) < geom.Sunk && math.Abs(offset.X) < shape.Half.X-geom.Sunk
	}
	normal, gap := shape.Surface(offset)
	return math.Abs(gap) < 2*geom.Sunk && w.walkable(normal) && s.Stops(normal)
}

// carried returns the velocity that platforms add in this step.
func (w *Walk) carried(f floor, standing bool) geom.Vec {
	walker := &w.c.Walker
	if walker.KeepsLiftSpeed && f.found {
		walker.Drift = f.velocity.X
		if !standing {
			w.c.Velocity.Y += min(f.velocity.Y, 0) // A lift that is going down does not spoil the jump.
		}
	}
	if standing {
		return f.velocity
	}
	return geom.Vec{X: walker.Drift}
}
