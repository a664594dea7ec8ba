package character

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

const (
	// slopeSlack lets a slope that is just at the limit be walked on.
	slopeSlack = 1e-9
	// lookahead is how far past a bend the ground is looked at: clear of the skin, and too little to see.
	lookahead = 10 * solid.Skin
	// tie is the difference in height within which two pieces of ground are level.
	tie = solid.Skin / 2
)

// ground is the top of a solid, as the line on which the character's centre would stand.
type ground struct {
	solid    *solid.Solid // nil for no ground
	geom.Top              // in the world, at time
	x, time  float64      // where and when it was looked at
	velocity geom.Vec     // of the solid there
}

// window is where to look for ground: at an x and a time, from one height down to another.
type window struct {
	x, time, top, bottom float64
	direction            float64      // of travel. Of two pieces that are level, the one that rises this way is chosen.
	rigidWith            *solid.Solid // if set, pass over what does not move as one with this
	standable            bool         // pass over what the character cannot stand on
}

func (c *Controller) walkable(normal geom.Vec) bool {
	return -normal.Y >= c.body.Walker.SlopeCosine-slopeSlack
}

// standsOn reports whether a surface holds the character up: a slope that is gentle enough, or the face of a low step.
func (c *Controller) standsOn(s *solid.Solid, normal, at geom.Vec, time float64) bool {
	return s.Arm.Kick == 0 && (c.walkable(normal) || normal.Y < -uprightCosine && c.isRiser(s, at, normal, time))
}

func (c *Controller) holds(g *ground) bool {
	return g.solid != nil && c.standsOn(g.solid, g.Normal, geom.V(g.x, g.Y), g.time)
}

// topOf returns one solid's top, which has no solid if there is none at x.
func (c *Controller) topOf(s *solid.Solid, x, time float64) ground {
	shape, origin := c.solids.ShapeAt(s, &c.mover, time), s.At(time)
	top, found := shape.TopAt(x - origin.X)
	if !found {
		return ground{}
	}
	top.Y, top.Left, top.Right = top.Y+origin.Y, top.Left+origin.X, top.Right+origin.X
	return ground{s, top, x, time, s.VelocityAt(c.mover.Point(geom.V(x, top.Y), top.Normal), time)}
}

// groundOf returns the ground that a hit is on.
func (c *Controller) groundOf(h *solid.Hit) ground {
	x, time := c.leg.Position.X, c.leg.Start
	g := c.topOf(h.Solid, x, time)
	if g.solid != nil && (g.Normal == h.Normal || h.Solid.Shape.Radius > 0 && c.walkable(g.Normal) == c.walkable(h.Normal)) {
		return g // A rounded outline has no corners, and its own normal is the more exact.
	}
	if g.solid == nil || g.Normal.Sub(h.Normal).Length() > solid.Skin {
		// The hit is at the very end of its piece, which makes a bend at once.
		g = ground{h.Solid, geom.Top{Y: c.leg.Position.Y, Left: x, Right: x}, x, time, h.Surface}
	}
	g.Normal = h.Normal
	return g
}

// tops calls visit with each top in a window.
func (c *Controller) tops(w *window, visit func(g ground)) {
	// A visit may search too, so each search keeps its own stretch of the buffer.
	first := len(c.near)
	c.near = c.solids.Fixtures(c.near, geom.Bounds{Low: geom.V(w.x, w.top), High: geom.V(w.x, w.bottom)}.Grown(c.mover.Half))
	near := c.near[first:]
	for _, i := range near {
		s := c.solids.At(i)
		if !s.Blocks(&c.mover) || w.rigidWith != nil && !s.MovesWith(w.rigidWith) {
			continue
		}
		g := c.topOf(s, w.x, w.time)
		if g.solid != nil && g.Y > w.top && g.Y < w.bottom && !c.solids.PassingThrough(s, &c.mover, geom.V(w.x, g.Y), g.Normal, w.time, near) {
			visit(g)
		}
	}
	c.near = c.near[:first]
}

// highest returns the highest top in a window.
func (c *Controller) highest(w window) (best ground) {
	c.tops(&w, func(g ground) {
		if (best.solid == nil || c.above(&g, &best, w.direction)) && (!w.standable || c.holds(&g)) {
			best = g
		}
	})
	return best
}

func (c *Controller) above(a, b *ground, direction float64) bool {
	switch {
	case math.Abs(a.Y-b.Y) > tie:
		return a.Y < b.Y
	case c.walkable(a.Normal) != c.walkable(b.Normal):
		return c.walkable(a.Normal)
	case direction != 0 && a.Normal != b.Normal:
		return geom.Mul(direction, a.Normal.X-b.Normal.X) < 0
	}
	return a.Y < b.Y
}

// atSteepEnd reports whether ground is the very brink of a steep capsule's upper end. There another piece
// may carry the slope on, and only a sweep can tell.
func (c *Controller) atSteepEnd(g *ground) bool {
	if g.solid.Kind != solid.Capsule || g.Arc || !c.walkable(g.Normal) || min(g.x-g.Left, g.Right-g.x) > lookahead {
		return false
	}
	left, right := c.topOf(g.solid, g.x-lookahead, g.time), c.topOf(g.solid, g.x+lookahead, g.time)
	return left.solid != nil && !c.holds(&left) || right.solid != nil && !c.holds(&right)
}

// floor returns what the character stands on at the start of a step, and the velocity with which that carries it.
func (c *Controller) floor() (floor ground, lift geom.Vec) {
	if c.gravity.Y <= 0 {
		return floor, lift
	}
	at, reach := c.body.Previous, lookahead
	var highest ground
	c.tops(&window{x: at.X, top: at.Y - reach, bottom: at.Y + reach}, func(g ground) {
		tolerance := solid.Skin
		if g.solid.Kind == solid.Capsule {
			tolerance = 2 * solid.Skin / -g.Normal.Y
		}
		if math.Abs(g.Y-at.Y) >= tolerance || c.atSteepEnd(&g) {
			return
		}
		if highest.solid == nil || c.above(&g, &highest, 0) {
			highest = g
		}
		if !c.holds(&g) {
			return
		}
		// Of two, the one that rises takes the weight; and if neither does, the one that stands still.
		velocity := g.solid.VelocityAt(at.Add(geom.V(0, c.mover.Half.Y)), 0)
		if floor.solid == nil || velocity.Y < lift.Y || velocity.Y == lift.Y && velocity.X == 0 {
			floor, lift = g, velocity
		}
	})
	switch {
	case !c.holds(&highest): // The floor is the end of a piece of a steep slope, under the next piece.
		return ground{}, geom.Vec{}
	case highest.solid.VelocityAt(at.Add(geom.V(0, c.mover.Half.Y)), 0) == lift:
		return highest, lift
	}
	return floor, lift
}
