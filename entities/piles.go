package entities

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solve"
)

const (
	// margin is the gap, in radii, within which a ball at rest already reckons with a neighbour.
	margin = 0.1
	// lookahead is the most of its own travel, in radii, that a ball adds to that. What it
	// meets further on is a hit, found at the end of the step.
	lookahead = 0.5
	// longestSlice, in seconds, is how long a pile goes by one set of pairs.
	longestSlice = 1.0 / 50
	// maxSlices bounds the work of a step that is longer than a second.
	maxSlices = 50
	// spinLoss is the share of its spin that a ball with friction loses in a second in a pile.
	spinLoss = 4
)

// piles is the balls that may lean on each other in this step, as the solver has them.
type piles struct {
	solve.Solver
	members []member // with Solver.Bodies
	solids  []int32  // with Solver.Supports
	islands solve.Islands

	grid     broad.Grid
	awake    []int32
	position []mgl64.Vec2
	reach    []float64
	pairs    [][2]int32
	places   []int32
	near     []int32
}

type member struct {
	ball     int32
	island   int32    // its first member
	start    geom.Vec // of this slice
	reach    float64
	leaned   bool // another ball has acted on it
	held     bool // a solid has
	grounded bool
}

// solvePiles moves the balls that lean on each other. Those that turn out to touch
// no other are left to fly, exactly as if they were alone.
func (w *World) solvePiles() {
	p, dt := &w.piles, w.solids.Delta
	p.members, p.Bodies, p.Wheels = p.members[:0], p.Bodies[:0], p.Wheels[:0]
	if w.inelastic && !w.ghostBalls {
		w.findMembers()
	}
	w.rouse(&w.reports.last)
	if len(p.members) == 0 {
		return
	}
	slices := min(math.Ceil(dt/longestSlice), maxSlices)
	span := dt / slices
	substeps := solve.Substeps(min(span, longestSlice))
	h := span / float64(substeps)
	p.Gravity = w.gravity
	for slice := 0.0; slice < slices; slice++ {
		if slices > 1 {
			w.pairMembers(span)
		}
		start := geom.Mul(slice, span)
		w.makeContacts(h)
		for substep := range substeps {
			w.measureSupports(start+geom.Mul(float64(substep), h), h)
			p.Substep(h)
		}
		w.sweepMembers()
		w.noteContacts(h)
	}
	w.adoptMembers(h)
}

// reach is how far from its centre a ball looks for neighbours over a span of time.
func (w *World) reach(radius float64, velocity geom.Vec, span float64) float64 {
	fall := geom.Mul(w.gravity.Length(), geom.Mul(span, span))
	return geom.Mul(1+margin, radius) + min(geom.Mul(velocity.Length(), span), geom.Mul(lookahead, radius)) + fall
}

// findMembers gives the solver each island of near balls in which one is not perfectly elastic.
func (w *World) findMembers() {
	p, b := &w.piles, &w.balls
	reach := func(i int32) float64 { return w.reach(b.radius[i], b.core[i].velocity, w.solids.Delta) }
	p.awake = w.awakeBalls(p.awake[:0], b.previous, reach)
	p.position, p.reach, p.places = p.position[:0], p.reach[:0], p.places[:0]
	for _, i := range p.awake {
		b.core[i].course = placed
		p.position, p.reach, p.places = append(p.position, b.previous[i]), append(p.reach, reach(i)), append(p.places, outside)
	}
	w.findPairs(func(n int32) int32 { return p.awake[n] })

	p.islands.Reset(len(p.awake))
	for _, pair := range p.pairs {
		p.islands.Join(pair[0], pair[1])
	}
	for _, pair := range p.pairs {
		if b.core[p.awake[pair[0]]].inelastic || b.core[p.awake[pair[1]]].inelastic {
			p.places[p.islands.Of(pair[0])] = 0
		}
	}
	for n, i := range p.awake {
		first, core, detail := p.islands.Of(int32(n)), &b.core[i], &b.detail[i]
		if p.places[first] == outside {
			detail.calm = 0
			continue
		}
		p.places[n] = int32(len(p.members))
		p.members = append(p.members, member{ball: i, island: p.places[first], reach: p.reach[n]})
		p.Bodies = append(p.Bodies, solve.Body{
			Position: geom.From(b.previous[i]), Velocity: core.velocity, InverseMass: 1 / core.mass, Radius: b.radius[i],
		})
		p.Wheels = append(p.Wheels, solve.Wheel{Spin: detail.spin, Friction: detail.friction, Bounce: detail.bounce})
	}
	kept := p.pairs[:0]
	for _, pair := range p.pairs {
		if p.places[pair[0]] != outside {
			kept = append(kept, [2]int32{p.places[pair[0]], p.places[pair[1]]})
		}
	}
	p.pairs = kept
}

// outside is the place of a ball that is no member.
const outside = -1

// pairMembers finds the members' pairs afresh, for a slice of a long step.
func (w *World) pairMembers(span float64) {
	p := &w.piles
	p.position, p.reach = p.position[:0], p.reach[:0]
	for n := range p.Bodies {
		body := &p.Bodies[n]
		p.members[n].reach = w.reach(body.Radius, body.Velocity, span)
		p.position, p.reach = append(p.position, body.Position.Public()), append(p.reach, p.members[n].reach)
	}
	w.findPairs(func(n int32) int32 { return p.members[n].ball })
}

// findPairs pairs the listed positions that are within reach of each other.
func (w *World) findPairs(ballAt func(n int32) int32) {
	p := &w.piles
	p.grid.Build(p.position, p.reach, 1)
	p.pairs = p.pairs[:0]
	for _, band := range [...]int{0, broad.Seam, 1} {
		for _, pair := range p.grid.Overlaps(band) {
			if w.ballsMeet(ballAt(pair[0]), ballAt(pair[1])) {
				p.pairs = append(p.pairs, pair)
			}
		}
	}
}

// adoptMembers takes the solver's result for each ball on which another acted.
func (w *World) adoptMembers(h float64) {
	p, b, dt := &w.piles, &w.balls, w.solids.Delta
	for n := range p.members {
		if m := &p.members[n]; m.held {
			p.members[m.island].held = true
		}
	}
	for n := range p.members {
		m, body := &p.members[n], &p.Bodies[n]
		if !m.leaned {
			continue
		}
		core, detail, at := &b.core[m.ball], &b.detail[m.ball], body.Position
		if !p.members[m.island].held {
			// Substeps fall a little further than the parabola does.
			mover := w.mover(m.ball)
			at = w.solids.Glide(&mover, at, at.Plus(geom.Mul(-0.5, geom.Mul(h, dt)), w.gravity))
		}
		core.velocity, core.grounded, core.course = body.Velocity, m.grounded, leaned
		if core.spins {
			if detail.spin = p.Wheels[n].Spin; detail.friction > 0 {
				detail.spin /= 1 + geom.Mul(spinLoss, dt)
			}
			detail.turn(geom.Mul(detail.spin, dt))
		}
		var room [1]geom.Leg
		b.position[m.ball] = at.Public()
		w.arrive(m.ball, at, w.ballPath(m.ball, &room))
	}
}
