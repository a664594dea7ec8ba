// Package character is the character controller. It takes a character through a step: it falls, slides along what it
// hits, rides platforms, and follows slopes and stairs.
package character

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// maxSlides bounds a character's hits in one step. Floor, wall and a platform each way are four,
// and a turning platform is met several times.
const maxSlides = 8

// Walk is one character's way through a step. It can be used again.
type Walk struct {
	Path    geom.Path
	Touches []solid.Touch

	solids  *solid.Set
	gravity geom.Vec
	c       *solid.Solid
	mover   solid.Mover
	near    []int32
	hits    []solid.Hit
	leg     geom.Leg
}

// Step moves a character in straight lines, at its parabola's mean velocity.
func (w *Walk) Step(solids *solid.Set, gravity geom.Vec, c *solid.Solid) {
	w.solids, w.gravity, w.c, w.mover = solids, gravity, c, c.Mover()
	w.Path, w.Touches, w.hits = w.Path[:0], w.Touches[:0], w.hits[:0]
	dt := solids.Delta

	floor := w.floor()
	standing := floor.found && c.Velocity.Y >= 0
	carried := w.carried(floor, standing)
	pace := c.Velocity.X
	velocity := c.Velocity.Plus(geom.Mul(dt, 0.5), gravity).Add(carried)
	c.Velocity, c.Walker.Grounded = c.Velocity.Plus(dt, gravity), false

	w.leg = geom.Leg{Position: c.Position, Velocity: velocity}
	w.slide()
	c.Position = w.leg.Position
	if standing {
		w.climb(c.Previous.X+geom.Mul(velocity.X, dt), pace)
	}
	w.keepFooting(floor, standing)
	c.Position, c.Walker.Squeezed = solids.Leave(&w.mover, c.Previous, c.Position, c.Walker.Squeezed)
	c.Position = solids.Confine(c.Position, c.Shape.Half)
	c.Travel = c.Position.Sub(c.Previous).Scale(1 / dt)
}

// slide goes from hit to hit until the step is over.
func (w *Walk) slide() {
	bend := w.gravity
	// Bends of the ground, unlike walls and floors, can be met any number of times.
	for slides := 0; slides < maxSlides && len(w.hits) < maxSlides+maxBends; slides++ {
		h := w.solids.FirstBlock(&w.mover, &w.leg, w.solids.Delta-w.leg.Start, w.crushes)
		// The path is the arc over each straight line, for as long as nothing holds the character.
		arc := w.leg
		arc.Velocity, arc.Acceleration = arc.Velocity.Plus(geom.Mul(h.After, -0.5), bend), bend
		w.Path = append(w.Path, arc)

		w.leg.Position, w.leg.Start = w.leg.Position.Plus(h.After, w.leg.Velocity), w.leg.Start+h.After
		if h.Solid == nil {
			return
		}
		speed := h.Surface.Sub(w.leg.Velocity).Dot(h.Normal)
		w.touch(h, w.leg.Position, speed)
		if h.Solid.Kind == solid.Capsule {
			w.meetCapsule(h, speed)
			if h.After > 0 {
				slides--
			}
		} else {
			w.deflect(h, speed)
			w.c.Walker.Grounded = w.c.Walker.Grounded || h.Normal.Y < 0
		}
		if geom.Mul(h.Normal.X, w.c.Walker.Drift) < 0 {
			w.c.Walker.Drift = 0
		}
		if h.Normal.Y != 0 || h.Normal.Dot(bend) != 0 {
			bend = geom.Vec{}
		}
		w.hits = append(w.hits, h)
	}
	w.Path = append(w.Path, geom.Leg{Start: w.leg.Start, Position: w.leg.Position})
}

// deflect takes away the motion into a surface.
func (w *Walk) deflect(h solid.Hit, speed float64) {
	w.leg.Velocity = w.leg.Velocity.Plus(speed, h.Normal)
	w.c.Velocity = w.c.Velocity.Plus(max(0, -w.c.Velocity.Dot(h.Normal)), h.Normal)
}

func (w *Walk) touch(h solid.Hit, at geom.Vec, speed float64) {
	point := at.Plus(-w.mover.Half.Dot(h.Normal.Abs()), h.Normal)
	if h.Normal.X != 0 && h.Normal.Y != 0 {
		point = at.Sub(geom.V(math.Copysign(w.mover.Half.X, h.Normal.X), math.Copysign(w.mover.Half.Y, h.Normal.Y)))
	}
	w.Touches = append(w.Touches, solid.Touch{Solid: h.Solid, Time: w.leg.Start, Speed: speed, Point: point, Normal: h.Normal})
}

// crushes reports whether a solid is pushing the character into something slower that it has
// already met from both sides. The slower holds, and this one passes through.
func (w *Walk) crushes(h solid.Hit) bool {
	push := math.Abs(h.Surface.Dot(h.Normal))
	again, opposed := false, false
	for _, other := range w.hits {
		again = again || other.Solid == h.Solid
		// Two slopes that stand still make a valley, which crushes nothing.
		valley := push == 0 && (h.Solid.Kind == solid.Capsule || other.Solid.Kind == solid.Capsule)
		opposed = opposed || !valley && other.Normal.Dot(h.Normal) < 0 && math.Abs(other.Surface.Dot(h.Normal)) <= push
	}
	return again && opposed
}
