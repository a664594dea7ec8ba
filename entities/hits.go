package entities

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solve"
	"github.com/evenstep/evenstep/entities/internal/touch"
)

const (
	// prefetchPairs is how many pairs' balls fit easily in the nearest cache.
	prefetchPairs = 32
	// jamDepth is the share of their distance by which two balls must be too close to count as jammed.
	jamDepth = 0.05
	// jamPatience is how many such pushes a ball takes before its line buckles. A short line parts in fewer.
	jamPatience = 32
	// buckle is how far a jammed pair is turned out of line, in radians.
	buckle = 0.5
)

type hits struct {
	grid broad.Grid
	// The balls that are awake. In a world with piles the grid holds only these.
	balls    []int32
	position []mgl64.Vec2
	radius   []float64

	prefetched [3][8]float64 // kept only so that the reads are not optimised away; a cache line a band
}

// bounceBalls bounces the balls that flight has left overlapping, and parts them.
// One pair at a time is what conserves both momentum and, at Bounce 1, energy.
func (w *World) bounceBalls() {
	b, h := &w.balls, &w.hits
	if w.ghostBalls || w.sleep.index.Len() == len(b.core) {
		return
	}
	if w.inelastic {
		h.balls = w.awakeBalls(h.balls[:0], b.position, func(i int32) float64 { return b.radius[i] })
		h.position, h.radius = h.position[:0], h.radius[:0]
		for _, i := range h.balls {
			h.position, h.radius = append(h.position, b.position[i]), append(h.radius, b.radius[i])
		}
		h.grid.Build(h.position, h.radius, 1+margin)
	} else {
		// Sleepers stay in: the order of pairs depends on the whole grid, and released hashes on that.
		h.grid.Build(b.position, b.radius, 1)
	}
	// Anything but plain elastic balls writes to lists that both halves would share.
	w.inHalves(!w.inelastic && !w.listening() && w.sleep.index.Len() == 0 && w.solids.Empty(), (*World).bounceBand)
	w.bounceBand(broad.Seam)
}

func (w *World) bounceBand(band int) {
	b, pairs := &w.balls, w.hits.grid.Overlaps(band)
	if w.inelastic {
		pairs = w.flownPairs(pairs)
	}
	listening, weightless := w.listening(), w.gravity == geom.Vec{}
	leaning := max(geom.Mul(w.gravity.Length(), solve.ShortestHop), geom.Still)
	for n, pair := range pairs {
		if n%prefetchPairs == 0 {
			w.hits.prefetched[band][0] = b.prefetch(pairs[n:min(n+prefetchPairs, len(pairs))])
		}
		i, j := pair[0], pair[1]
		first, second := &b.core[i], &b.core[j]
		if first.course == asleep && second.course == asleep || (first.filtered || second.filtered) && !w.ballsMeet(i, j) {
			continue
		}
		normal, depth := b.overlap(i, j)
		if (normal.X == 0 || normal.Y == 0) && b.jammedInLine(i, j) && b.detail[i].tiresOfJam() {
			normal = normal.Plus(buckle, geom.Scatter(int32(n))).Unit()
		}
		speed := second.velocity.Sub(first.velocity).Dot(normal)
		if listening && depth > -geom.Sunk {
			w.noteBalls(i, j, &touch.Touch{Point: geom.From(b.position[i]).Plus(-b.radius[i], normal), Normal: normal, Speed: speed})
		}
		// Balls that can pile up, and only lean, are the solver's in the next step.
		if depth <= 0 || (first.inelastic || second.inelastic) && speed <= leaning {
			continue
		}
		if first.course == asleep || second.course == asleep {
			w.wakeBall(i)
			w.wakeBall(j)
		}
		share := second.mass / (first.mass + second.mass)
		if speed > 0 {
			first.bounceOff(second, normal, geom.Mul(1+b.bounce(i, j), speed), share)
		}
		by := normal.Scale(depth)
		heldA, heldB := w.nudge(i, by.Scale(share)), w.nudge(j, by.Scale(share-1))
		if !weightless {
			first.payForLift(second, w.gravity, -w.gravity.Dot(heldA.Scale(first.mass).Plus(second.mass, heldB)))
		}
	}
}

// flownPairs turns the grid's pairs into balls, and drops those that the solver has seen to.
func (w *World) flownPairs(pairs [][2]int32) [][2]int32 {
	kept := pairs[:0]
	for _, pair := range pairs {
		if i, j := w.hits.balls[pair[0]], w.hits.balls[pair[1]]; w.balls.core[i].course.flew() || w.balls.core[j].course.flew() {
			kept = append(kept, [2]int32{i, j})
		}
	}
	return kept
}

// prefetch reads the balls of the next pairs. Here the cache misses overlap; between
// the square roots and branches of a collision they would come one at a time.
func (b *balls) prefetch(pairs [][2]int32) (sum float64) {
	for k := range pairs {
		i, j := pairs[k][0], pairs[k][1]
		sum += b.core[i].mass + b.core[j].mass + (b.position[i][0] + b.position[j][0]) + (b.radius[i] + b.radius[j])
	}
	return sum
}

// overlap returns the direction from ball j to ball i, and how deep they are in each other.
func (b *balls) overlap(i, j int32) (normal geom.Vec, depth float64) {
	offset := geom.V(b.position[i][0]-b.position[j][0], b.position[i][1]-b.position[j][1])
	distance := offset.Length()
	if normal = (geom.Vec{X: 1}); distance > geom.Touching {
		normal = offset.Scale(1 / distance)
	}
	return normal, b.radius[i] + b.radius[j] - distance
}

// jammedInLine reports whether two balls in a level or upright line have been sunk all through
// a step, at rest against each other, and a third has pushed either. That is a crowd that was
// spawned on one spot. It would part only along that line, and jam between two walls.
func (b *balls) jammedInLine(i, j int32) bool {
	before := geom.From(b.previous[i]).Sub(geom.From(b.previous[j]))
	now := geom.From(b.position[i]).Sub(geom.From(b.position[j]))
	return b.core[i].velocity == b.core[j].velocity && now.Sub(before).Length() > geom.Sunk &&
		before.Length() < geom.Mul(1-jamDepth, b.radius[i]+b.radius[j])
}

// tiresOfJam counts a push in a jam, and reports whether there have been too many.
func (d *ballDetail) tiresOfJam() bool {
	d.jams = min(d.jams, jamPatience) + 1
	return d.jams > jamPatience
}

// bounce returns the lower of two balls' bounces.
func (b *balls) bounce(i, j int32) float64 {
	if !b.core[i].inelastic && !b.core[j].inelastic {
		return 1
	}
	return min(b.detail[i].bounce, b.detail[j].bounce)
}

// bounceOff changes two balls' relative speed along normal. share is the part that falls to a.
func (a *ballCore) bounceOff(b *ballCore, normal geom.Vec, change, share float64) {
	a.velocity = a.velocity.Plus(geom.Mul(change, share), normal)
	b.velocity = b.velocity.Plus(geom.Mul(change, share-1), normal)
	a.grounded, b.grounded = false, false
}

// nudge moves a ball after its flight. It returns how far a solid held it from where it was sent.
func (w *World) nudge(i int32, by geom.Vec) (held geom.Vec) {
	p, radius := &w.balls.position[i], w.balls.radius[i]
	from := geom.V(p[0], p[1])
	to := from.Add(by)
	if w.solids.Empty() {
		to = w.solids.Confine(to, geom.V(radius, radius))
	} else {
		mover := w.mover(i)
		to = w.solids.Nudge(&mover, from, by)
	}
	p[0], p[1] = to.X, to.Y
	return to.Sub(from.Add(by))
}

// payForLift takes energy out of two balls' motion. They are parted about their centre of
// mass, which costs none; but where a floor holds one of them, that centre is lifted.
func (a *ballCore) payForLift(b *ballCore, gravity geom.Vec, energy float64) {
	if energy == 0 {
		return
	}
	// Their drift across gravity is left alone, as no floor could change it.
	across, mass := gravity.Perp().Unit(), a.mass+b.mass
	drift := across.Scale(a.velocity.Scale(a.mass).Plus(b.mass, b.velocity).Dot(across) / mass)
	first, second := a.velocity.Sub(drift), b.velocity.Sub(drift)
	kinetic := geom.Mul(0.5, geom.Mul(a.mass, first.Dot(first))+geom.Mul(b.mass, second.Dot(second)))
	if kinetic > 0 && kinetic > -energy {
		kept := math.Sqrt(max(0, 1-energy/kinetic))
		a.velocity, b.velocity = drift.Plus(kept, first), drift.Plus(kept, second)
	}
}
