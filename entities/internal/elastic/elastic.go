// Package elastic is the stage that bounces the balls which flight has left overlapping, and
// separates them. One pair at a time is what conserves both momentum and, at a restitution of 1, energy.
package elastic

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/parallel"
	"github.com/evenstep/evenstep/entities/internal/response"
	"github.com/evenstep/evenstep/entities/internal/stage"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// prefetchPairs is how many pairs' balls fit easily in the nearest cache.
const prefetchPairs = 32

// Stage is the elastic pairs' scratch memory.
type Stage struct {
	stage.Context
	grid     broad.Grid
	parallel parallel.Halves
	// The balls that are awake. In a world with inelastic balls the grid holds only these.
	awake    []int32
	position []mgl64.Vec2
	radius   []float64

	prefetched [3][8]float64 // kept only so that the reads are not optimised away; a cache line a band
}

// Run bounces each pair once.
func (s *Stage) Run(c stage.Context) {
	b := &c.Balls
	if c.GhostBalls || c.Sleepers() == b.Len() {
		return
	}
	s.Context = c
	if b.Inelastic > 0 {
		s.awake = s.WakeIslands(s.awake[:0], b.Position, func(i int32) float64 { return b.Radius[i] })
		s.position, s.radius = s.position[:0], s.radius[:0]
		for _, i := range s.awake {
			s.position, s.radius = append(s.position, b.Position[i]), append(s.radius, b.Radius[i])
		}
		s.grid.Build(s.position, s.radius, 1+store.SpeculativeMargin)
	} else {
		// Sleepers stay in: the order of pairs depends on the whole grid, and released hashes on that.
		s.grid.Build(b.Position, b.Radius, 1)
	}
	// Anything but plain elastic balls writes to lists that both halves would share.
	independent := b.Inelastic == 0 && !s.Contacts.Wanted && s.Sleepers() == 0 && s.Solids.Empty()
	s.parallel.Run(s, independent && b.Len() >= parallel.MinBalls)
	s.RunHalf(broad.Seam)
}

// RunHalf bounces the pairs in one band of the grid.
func (s *Stage) RunHalf(band int) {
	b, pairs := &s.Balls, s.grid.Overlaps(band)
	if b.Inelastic > 0 {
		pairs = s.flownPairs(pairs)
	}
	wanted, weightless := s.Contacts.Wanted, s.Gravity == geom.Vec{}
	restingSpeed := max(geom.Mul(s.Gravity.Length(), response.ShortestHop), geom.Still)
	for n, pair := range pairs {
		if n%prefetchPairs == 0 {
			s.prefetched[band][0] = prefetch(b, pairs[n:min(n+prefetchPairs, len(pairs))])
		}
		i, j := pair[0], pair[1]
		first, second := &b.Core[i], &b.Core[j]
		if first.Asleep && second.Asleep || (first.Filtered || second.Filtered) && !s.BallsMeet(i, j) {
			continue
		}
		normal, depth := b.Overlap(i, j)
		if (normal.X == 0 || normal.Y == 0) && jammedInLine(b, i, j) && countJam(&b.Detail[i]) > maxJams {
			normal = normal.Plus(buckle, geom.Scatter(int32(n))).Unit()
		}
		speed := second.Velocity.Sub(first.Velocity).Dot(normal)
		if wanted && depth > -geom.Sunk {
			s.Contacts.Add(s.BallRef(i), s.BallRef(j), events.Contact{
				Point: geom.From(b.Position[i]).Plus(-b.Radius[i], normal), Normal: normal, Speed: speed, Time: geom.Mul(b.ImpactShare(i, j), s.Timestep),
			})
		}
		// Inelastic balls that only rest on each other are the solver's in the next step.
		if depth <= 0 || (first.Inelastic || second.Inelastic) && speed <= restingSpeed {
			continue
		}
		if first.Asleep || second.Asleep {
			s.WakeBall(i)
			s.WakeBall(j)
		}
		share := second.Mass / (first.Mass + second.Mass)
		if speed > 0 {
			first.Collide(second, normal, geom.Mul(1+b.Restitution(i, j), speed), share)
		}
		by := normal.Scale(depth)
		heldA, heldB := s.correctPosition(i, by.Scale(share)), s.correctPosition(j, by.Scale(share-1))
		if !weightless {
			removeEnergy(first, second, s.Gravity, -s.Gravity.Dot(heldA.Scale(first.Mass).Plus(second.Mass, heldB)))
		}
	}
}

// flownPairs turns the grid's pairs into balls, and drops those that the solver has seen to.
func (s *Stage) flownPairs(pairs [][2]int32) [][2]int32 {
	kept := pairs[:0]
	for _, pair := range pairs {
		if i, j := s.awake[pair[0]], s.awake[pair[1]]; s.Balls.Core[i].Flew() || s.Balls.Core[j].Flew() {
			kept = append(kept, [2]int32{i, j})
		}
	}
	return kept
}

// prefetch reads the balls of the next pairs. Here the cache misses overlap; between
// the square roots and branches of a collision they would come one at a time.
func prefetch(b *store.Balls, pairs [][2]int32) (sum float64) {
	for k := range pairs {
		i, j := pairs[k][0], pairs[k][1]
		sum += b.Core[i].Mass + b.Core[j].Mass + (b.Position[i][0] + b.Position[j][0]) + (b.Radius[i] + b.Radius[j])
	}
	return sum
}
