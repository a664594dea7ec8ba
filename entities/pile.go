package entities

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
	normal            vec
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
	if depth -= mul(allowed, min(b.radius[c.a], b.radius[c.b])); depth > 0 {
		w.part(c.a, c.b, normal.scale(depth), b.share(c.a, c.b))
	}
}

// dozes reports whether a ball is in a pile and so slow that it is held still.
func (w *World) dozes(core *ballCore) bool {
	return core.flags&supported != 0 && core.velocity.dot(core.velocity) < mul(w.gravity.dot(w.gravity), dozeTime*dozeTime)
}

// velocity is the one that a ball flies with next: none, if it dozes.
func (w *World) velocity(core *ballCore) vec {
	if w.dozes(core) {
		return vec{}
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
	core.velocity = core.velocity.plus(w.dt, w.gravity)
	if turning := &w.balls.turning[i]; turning.friction > 0 {
		turning.spin /= 1 + mul(spinLoss, w.dt)
	}
	for j := range w.boxes {
		box := &w.boxes[j]
		normal, distance := surface(toVec(w.balls.position[i]).sub(box.position), box.half)
		if gap := distance - radius; gap > -sunk && gap < mul(nearby, radius) && box.stops(normal) {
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
	b.push(c, last.x)
	if c.box == nil {
		b.drag(c, last.y)
	}
}

// relax changes a prop's impulse so that its two sides stop closing, but never to a pull.
func (b *balls) relax(c *prop, rate float64) {
	other := b.core[c.b].velocity
	if c.box != nil {
		other = c.box.travel
	}
	closing := other.sub(b.core[c.a].velocity).dot(c.normal) - mul(c.gap, rate)
	b.push(c, max(closing/(c.yieldA+c.yieldB), -c.impulse))
	if c.box == nil {
		tangent := vec{-c.normal.y, c.normal.x}
		slip := b.core[c.b].velocity.sub(b.core[c.a].velocity).dot(tangent)
		grip := mul(pileGrip, c.impulse)
		b.drag(c, clamp(c.friction+slip/(c.yieldA+c.yieldB), -grip, grip)-c.friction)
	}
}

func (b *balls) drag(c *prop, impulse float64) {
	c.friction += impulse
	tangent := vec{-c.normal.y, c.normal.x}
	b.core[c.a].velocity = b.core[c.a].velocity.plus(mul(impulse, c.yieldA), tangent)
	b.core[c.b].velocity = b.core[c.b].velocity.plus(mul(-impulse, c.yieldB), tangent)
}

func (b *balls) push(c *prop, impulse float64) {
	c.impulse += impulse
	b.core[c.a].velocity = b.core[c.a].velocity.plus(mul(impulse, c.yieldA), c.normal)
	if c.box == nil {
		b.core[c.b].velocity = b.core[c.b].velocity.plus(mul(-impulse, c.yieldB), c.normal)
	}
}

// keep remembers a prop's impulse, and lets the box under it, if any, rub the ball.
func (w *World) keep(c *prop) {
	if c.impulse == 0 {
		return
	}
	if w.supports == nil {
		w.supports = map[[2]int32]vec{}
	}
	w.supports[c.key] = vec{c.impulse, c.friction}
	if c.box == nil {
		return
	}
	b := &w.balls
	core, turning, radius := &b.core[c.a], &b.turning[c.a], b.radius[c.a]
	load := min(mul(c.impulse, c.yieldA), mul(w.gravity.length(), w.dt))
	core.velocity = turning.rub(core.velocity.sub(c.box.travel), c.normal, radius, load, load).add(c.box.travel)
	core.flags |= resting
	w.report(turning.slot, c.box.slot, toVec(b.position[c.a]).plus(-radius, c.normal), c.normal, 0)
}
