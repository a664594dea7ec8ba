package solid

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

const (
	// maxTurningAdvances bounds the search for a hit with a turning capsule.
	maxTurningAdvances = 4096
	// maxTurn is the most that a capsule turns between two looks, in radians. A character's
	// corners do not turn with it, so the bound below is exact only for balls.
	maxTurn = 0.05
	// ballRecheck is how soon, in seconds, a ball that is in touch is looked at again.
	// A character has few hits in a step, and is looked at characterRechecks times in one.
	ballRecheck, characterRechecks = 0.25e-3, 4
	// buried is the share of its size by which a mover must be in a turning capsule to pass through.
	buried = 0.5
	// probeTime, in seconds, is that over which the gap's rate of change is measured, and
	// probeNoise the speed that this cannot tell from none.
	probeTime, probeNoise = 1e-6, 1e-3
)

// sweepTurning is conservative advancement as a turning capsule sees it. There the capsule
// stands still, and the mover has Coriolis and centrifugal accelerations too, which are bounded.
func (s *Set) sweepTurning(solid *Solid, m *Mover, leg geom.Leg, span float64) (Hit, bool) {
	spin, gravity := math.Abs(solid.Turn), leg.Acceleration.Length()
	speed := leg.Velocity.Length() + geom.Mul(gravity, span)
	rim := geom.Mul(spin, leg.Position.Length()+geom.Mul(speed, span))
	worstPull := gravity + geom.Mul(spin, geom.Mul(2, speed)+rim)
	recheck := ballRecheck
	if m.Radius == 0 {
		recheck = s.Delta / characterRechecks
	}
	surface := func(t float64) (geom.Vec, float64) {
		shape := s.ShapeAt(solid, m, leg.Start+t)
		return shape.Surface(leg.After(t).Position)
	}

	t := 0.0
	for advances := 0; t <= span && advances < maxTurningAdvances; advances++ {
		normal, gap := surface(t)
		if reach := m.Reach(); t == 0 && gap < -geom.Mul(buried, min(reach.X, reach.Y)) {
			break
		}
		_, next := surface(t + probeTime)
		away := (next - gap) / probeTime
		if gap < geom.Sunk && away < -probeNoise {
			now := leg.After(t)
			velocity := now.Position.Perp().Scale(solid.Turn)
			velocity = velocity.Plus(now.Velocity.Sub(velocity).Dot(normal)-away, normal)
			return Hit{solid, t, normal, velocity.Add(solid.Travel), max(-gap, 0)}, true
		}
		safe := geom.TimeToPlane(max(gap, 0), away, -worstPull)
		if gap < geom.Sunk {
			safe = max(safe, recheck)
		}
		t += min(safe, maxTurn/spin)
	}
	return Hit{}, false
}
