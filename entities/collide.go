package entities

import (
	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/geom"
)

// collideBalls bounces the balls that overlap at the end of the step, and parts them.
// One pair at a time is what conserves both momentum and, at Bounce 1, energy.
func (w *World) collideBalls() {
	swell := 1.0
	if w.inelastic {
		swell += nearby
	}
	w.grid.Build(w.balls.position, w.balls.radius, swell)
	// Contacts and piles are lists that both halves would add to.
	w.inHalves(w.OnContact == nil && !w.inelastic, (*World).collideBand)
	w.collideBand(broad.Seam)
	w.settlePile()
}

func (w *World) collideBand(band int) {
	b, pairs := &w.balls, w.grid.Overlaps(band)
	// Slower than this is what gravity adds in a step or two: a lean, not a hit.
	leaning := geom.Mul(w.gravity.Length(), geom.Mul(2, w.dt))
	for n, pair := range pairs {
		if n%prefetchPairs == 0 {
			w.prefetched[8*band] = b.prefetch(pairs[n:min(n+prefetchPairs, len(pairs))])
		}
		i, j := pair[0], pair[1]
		normal, depth := b.overlap(i, j)
		first, second := &b.core[i], &b.core[j]
		speed, share := second.velocity.Sub(first.velocity).Dot(normal), b.share(i, j)
		bounce := min(first.bounce, second.bounce)
		hits := speed > leaning && bounce < 1 || speed > 0 && bounce == 1 && depth > 0
		if hits {
			change := geom.Mul(1+bounce, speed)
			first.velocity = first.velocity.Plus(geom.Mul(change, share), normal)
			second.velocity = second.velocity.Plus(geom.Mul(change, share-1), normal)
			first.flags, second.flags = first.flags&^resting, second.flags&^resting
		}
		if w.OnContact != nil && (hits || depth > -sunk) {
			w.report(b.turning[i].slot, b.turning[j].slot, geom.From(b.position[i]).Plus(-b.radius[i], normal), normal, speed)
		}
		if bounce < 1 {
			w.props = append(w.props, prop{a: i, b: j, normal: normal, gap: max(-depth, 0)})
		} else if depth > 0 {
			w.part(i, j, normal.Scale(depth), share)
		}
	}
}

// prefetchPairs is how many pairs' balls fit easily in the nearest cache.
const prefetchPairs = 32

// prefetch reads the balls of the next pairs. Here the cache misses overlap; between
// the square roots and branches of a collision they would come one at a time.
func (b *balls) prefetch(pairs [][2]int32) (sum float64) {
	for k := range pairs {
		i, j := pairs[k][0], pairs[k][1]
		sum += b.core[i].bounce + b.core[j].bounce + (b.position[i][0] + b.position[j][0]) + (b.radius[i] + b.radius[j])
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

// share is the part of a change between two balls that falls to ball i.
func (b *balls) share(i, j int32) float64 { return b.mass(j) / (b.mass(i) + b.mass(j)) }

func (b *balls) mass(i int32) float64 { return geom.Mul(b.radius[i], b.radius[i]) }

// part moves two balls apart about their centre of mass.
func (w *World) part(i, j int32, by geom.Vec, share float64) {
	w.nudge(i, by.Scale(share))
	w.nudge(j, by.Scale(share-1))
}
