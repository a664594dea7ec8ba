package entities

import "github.com/evenstep/evenstep/entities/internal/geom"

const (
	// pileSweeps is how often a step goes over a pile's impulses. They start from the last
	// step's, so a deep pile converges over a few steps.
	pileSweeps = 16
	// partingSweeps is how often it goes over their overlaps.
	partingSweeps = 6
	// give is the overlap that a pile may keep, in radii.
	give = 0.02
	// dozingGive is the overlap that is not worth disturbing two dozing balls for.
	dozingGive = 0.1
	// dozeTime sets the speed below which a ball dozes: what gravity adds in this many seconds.
	dozeTime = 0.002
	// nearby is the gap, in radii, within which a neighbour is already reckoned with.
	// Without it a pile rattles, as its contacts come and go.
	nearby = 0.1
	// pileGrip is the friction between balls that lean on each other. Without any, a pile is a liquid and never stops.
	pileGrip = 0.2
	// spinLoss is the share of its spin that a ball with friction loses in a second in a pile.
	spinLoss = 4
)

// prop is ball a leaning on ball b, or on a box if there is one.
type prop struct {
	a, b              int32
	box               *box
	normal            geom.Vec
	gap               float64 // which may still close in the next step
	impulse, friction float64

	yieldA, yieldB float64 // inverse masses
	key            [2]int32
}

// settlePile holds up the balls that lean on each other, by sequential impulses.
// It gives each ball in a pile the velocity that gravity and its neighbours
// leave it in the next step, through which it then flies straight.
func (w *World) settlePile() {
	for i := range len(w.props) {
		w.enlist(w.props[i].a)
		w.enlist(w.props[i].b)
	}
	for i := range w.props {
		w.warm(&w.props[i])
	}
	rate := 1 / w.dt
	for range pileSweeps {
		for i := range w.props {
			w.balls.relax(&w.props[i], rate)
		}
	}

	clear(w.supports)
	for i := range w.props {
		w.keep(&w.props[i])
	}
	for range partingSweeps {
		for i := range w.props {
			w.loosen(&w.props[i])
		}
	}
	w.props = w.props[:0]
}

// loosen parts two balls that have sunk into each other.
func (w *World) loosen(c *prop) {
	if c.box != nil {
		return
	}
	b, allowed := &w.balls, give
	if w.dozes(&b.core[c.a]) && w.dozes(&b.core[c.b]) {
		allowed = dozingGive
	}
	normal, depth := b.overlap(c.a, c.b)
	if depth -= geom.Mul(allowed, min(b.radius[c.a], b.radius[c.b])); depth > 0 {
		w.part(c.a, c.b, normal.Scale(depth), b.share(c.a, c.b))
	}
}

// dozes reports whether a ball is in a pile and so slow that it is held still.
func (w *World) dozes(core *ballCore) bool {
	return core.flags&supported != 0 && core.velocity.Dot(core.velocity) < geom.Mul(w.gravity.Dot(w.gravity), dozeTime*dozeTime)
}

// velocity is the one that a ball flies with next: none, if it dozes.
func (w *World) velocity(core *ballCore) geom.Vec {
	if w.dozes(core) {
		return geom.Vec{}
	}
	return core.velocity
}

// enlist adds a ball to the pile, with the boxes that it touches.
func (w *World) enlist(i int32) {
	core, radius := &w.balls.core[i], w.balls.radius[i]
	if core.flags&supported != 0 {
		return
	}
	core.flags |= supported
	core.velocity = core.velocity.Plus(w.dt, w.gravity)
	if turning := &w.balls.turning[i]; turning.friction > 0 {
		turning.spin /= 1 + geom.Mul(spinLoss, w.dt)
	}
	for j := range w.boxes {
		box := &w.boxes[j]
		normal, distance := surface(geom.From(w.balls.position[i]).Sub(box.position), box.half)
		if gap := distance - radius; gap > -sunk && gap < geom.Mul(nearby, radius) && box.stops(normal) {
			w.props = append(w.props, prop{a: i, box: box, normal: normal, gap: max(gap, 0)})
		}
	}
}

// warm starts a prop from the impulse that it bore in the last step.
func (w *World) warm(c *prop) {
	b := &w.balls
	slot := b.turning[c.a].slot
	if c.yieldA = 1 / b.mass(c.a); c.box != nil {
		c.key = [2]int32{slot, c.box.slot}
	} else {
		other := b.turning[c.b].slot
		c.key, c.yieldB = [2]int32{min(slot, other), max(slot, other)}, 1/b.mass(c.b)
	}
	last := w.supports[c.key]
	b.push(c, last.X)
	if c.box == nil {
		b.drag(c, last.Y)
	}
}

// relax changes a prop's impulse so that its two sides stop closing, but never to a pull.
func (b *balls) relax(c *prop, rate float64) {
	other := b.core[c.b].velocity
	if c.box != nil {
		other = c.box.travel
	}
	closing := other.Sub(b.core[c.a].velocity).Dot(c.normal) - geom.Mul(c.gap, rate)
	b.push(c, max(closing/(c.yieldA+c.yieldB), -c.impulse))
	if c.box == nil {
		tangent := geom.V(-c.normal.Y, c.normal.X)
		slip := b.core[c.b].velocity.Sub(b.core[c.a].velocity).Dot(tangent)
		grip := geom.Mul(pileGrip, c.impulse)
		b.drag(c, geom.Clamp(c.friction+slip/(c.yieldA+c.yieldB), -grip, grip)-c.friction)
	}
}

func (b *balls) drag(c *prop, impulse float64) {
	c.friction += impulse
	tangent := geom.V(-c.normal.Y, c.normal.X)
	b.core[c.a].velocity = b.core[c.a].velocity.Plus(geom.Mul(impulse, c.yieldA), tangent)
	b.core[c.b].velocity = b.core[c.b].velocity.Plus(geom.Mul(-impulse, c.yieldB), tangent)
}

func (b *balls) push(c *prop, impulse float64) {
	c.impulse += impulse
	b.core[c.a].velocity = b.core[c.a].velocity.Plus(geom.Mul(impulse, c.yieldA), c.normal)
	if c.box == nil {
		b.core[c.b].velocity = b.core[c.b].velocity.Plus(geom.Mul(-impulse, c.yieldB), c.normal)
	}
}

// keep remembers a prop's impulse, and lets the box under it, if any, rub the ball.
func (w *World) keep(c *prop) {
	if c.impulse == 0 {
		return
	}
	if w.supports == nil {
		w.supports = map[[2]int32]geom.Vec{}
	}
	w.supports[c.key] = geom.V(c.impulse, c.friction)
	if c.box == nil {
		return
	}
	b := &w.balls
	core, turning, radius := &b.core[c.a], &b.turning[c.a], b.radius[c.a]
	load := min(geom.Mul(c.impulse, c.yieldA), geom.Mul(w.gravity.Length(), w.dt))
	core.velocity = turning.rub(core.velocity.Sub(c.box.travel), c.normal, radius, load, load).Add(c.box.travel)
	core.flags |= resting
	w.report(turning.slot, c.box.slot, geom.From(b.position[c.a]).Plus(-radius, c.normal), c.normal, 0)
}
