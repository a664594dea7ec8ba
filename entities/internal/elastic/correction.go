package elastic

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/store"
)

const (
	// jamDepth is the share of their distance by which two balls must be too close to count as jammed.
	jamDepth = 0.05
	// maxJams is how many such pushes a ball takes before its line buckles. A short line separates in fewer.
	maxJams = 32
	// buckle is how far a jammed pair is turned out of line, in radians.
	buckle = 0.5
)

// jammedInLine reports whether two balls in a level or upright line have overlapped all through
// a step, at rest against each other, and a third has pushed either. That is a crowd that was
// spawned on one spot. It would separate only along that line, and jam between two walls.
func jammedInLine(b *store.Balls, i, j int32) bool {
	before := geom.From(b.Previous[i]).Sub(geom.From(b.Previous[j]))
	now := geom.From(b.Position[i]).Sub(geom.From(b.Position[j]))
	return b.Core[i].Velocity == b.Core[j].Velocity && now.Sub(before).Length() > geom.Sunk &&
		before.Length() < geom.Mul(1-jamDepth, b.Radius[i]+b.Radius[j])
}

// countJam counts a push in a jam, and returns the count, which stops just past maxJams.
func countJam(d *store.BallDetail) uint8 {
	d.Jams = min(d.Jams, maxJams) + 1
	return d.Jams
}

// correctPosition moves a ball after its flight. It returns how far a solid held it from where it was sent.
func (s *Stage) correctPosition(i int32, by geom.Vec) (held geom.Vec) {
	p, radius := &s.Balls.Position[i], s.Balls.Radius[i]
	from := geom.V(p[0], p[1])
	to := from.Add(by)
	if s.Solids.Empty() {
		to = s.Solids.Confine(to, geom.V(radius, radius))
	} else {
		mover := s.Mover(i)
		to = s.Solids.Nudge(&mover, from, by)
	}
	p[0], p[1] = to.X, to.Y
	return to.Sub(from.Add(by))
}

// removeEnergy takes the potential energy that a position correction added out of two balls' motion. They are
// separated about their centre of mass, which adds none; but where a floor holds one of them, that centre is lifted.
func removeEnergy(a, b *store.BallCore, gravity geom.Vec, energy float64) {
	if energy == 0 {
		return
	}
	// Their drift across gravity is left alone, as no floor could change it.
	across, mass := gravity.Perp().Unit(), a.Mass+b.Mass
	drift := across.Scale(a.Velocity.Scale(a.Mass).Plus(b.Mass, b.Velocity).Dot(across) / mass)
	first, second := a.Velocity.Sub(drift), b.Velocity.Sub(drift)
	kinetic := geom.Mul(0.5, geom.Mul(a.Mass, first.Dot(first))+geom.Mul(b.Mass, second.Dot(second)))
	if kinetic > 0 && kinetic > -energy {
		kept := math.Sqrt(max(0, 1-energy/kinetic))
		a.Velocity, b.Velocity = drift.Plus(kept, first), drift.Plus(kept, second)
	}
}
