package solver

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/response"
)

// A moving support gives way, and passes through a ball, where it would otherwise squeeze a crowd
// without limit. It is strong enough to carry so many balls' weight, and to bring so many to its
// own speed in each substep.
const (
	crushWeights = 200
	crushStarts  = 3
	// crushHold is the share of that load from which it gives way. A hit, however hard, is no load.
	crushHold = 0.9
)

// Support is a ball near something that nothing can push. The caller sets Plane before each substep.
type Support struct {
	Ball int32
	Plane
	Impulse float64 // of the last substep
	Speed   float64 // of the hardest hit
	Action

	offset float64 // of the plane along its normal, for the ball's centre
	limit  float64 // of the impulse
	most   float64 // of it that can be load
	hit    float64 // the change of speed that bounces gave in this substep
}

// Plane is a surface, where it is nearest to a ball. A Gap of +Inf means that it is not in the way.
type Plane struct {
	Normal, Velocity geom.Vec
	Gap, Kick        float64
}

// placeSupports notes where the planes are, before any ball is moved.
func (s *Solver) placeSupports() {
	for i := range s.Supports {
		p := &s.Supports[i]
		p.offset = s.Bodies[p.Ball].Position.Dot(p.Normal) - p.Gap
	}
}

func (s *Solver) prepareSupports() {
	for i := range s.Supports {
		p := &s.Supports[i]
		b := &s.Bodies[p.Ball]
		p.most = p.Impulse + s.loading(b)/b.InverseMass
		p.hit, p.limit = 0, math.Inf(1)
		if math.IsInf(p.Gap, 1) {
			p.Impulse = 0
			continue
		}
		if speed := p.Velocity.Dot(p.Normal); speed > 0 {
			strength := (geom.Mul(crushWeights, geom.Mul(s.Gravity.Length(), s.h)) + geom.Mul(crushStarts, speed) + s.loading(b)) / b.InverseMass
			if p.Impulse >= geom.Mul(strength, crushHold) {
				p.limit = strength
			}
		}
		b.Velocity = b.Velocity.Plus(geom.Mul(p.Impulse, b.InverseMass), p.Normal)
	}
}

func (s *Solver) solveSupports() {
	for i := range s.Supports {
		p := &s.Supports[i]
		b := &s.Bodies[p.Ball]
		gap := max(b.Position.Dot(p.Normal)-p.offset, 0)
		speed := p.Velocity.Sub(b.Velocity).Dot(p.Normal)
		excess := speed - gap/s.h
		if p.Impulse == 0 && (excess <= 0 || s.bounces(p, gap, speed)) {
			continue
		}
		impulse := geom.Clamp(p.Impulse+excess/b.InverseMass, 0, p.limit)
		b.Velocity = b.Velocity.Plus(geom.Mul(impulse-p.Impulse, b.InverseMass), p.Normal)
		p.Impulse = impulse
		p.act(s.Time)
	}
}

// bounces sends a ball back from a support that has no impulse, unless it comes too slowly.
func (s *Solver) bounces(p *Support, gap, speed float64) bool {
	at := 0.0
	if gap > 0 {
		at = gap / speed
	}
	speed = min(speed, p.Velocity.Sub(s.free[p.Ball]).Dot(p.Normal))
	// The velocity has had the whole substep's gravity, of which some comes after the hit.
	speed = max(speed+geom.Mul(s.Gravity.Dot(p.Normal), s.h-at), 0)
	out := geom.Mul(s.Wheels[p.Ball].Restitution, speed) + p.Kick
	p.Speed = max(p.Speed, speed)
	if out <= geom.Mul(s.bounceSpeed, 0.5) || p.hit > 0 {
		return false
	}
	s.strike(p.Ball, p.Normal.Scale(speed+out), at)
	p.hit = speed + out
	p.act(s.Time + at)
	return true
}

func (s *Solver) rollOnSupports() {
	for i := range s.Supports {
		p := &s.Supports[i]
		b, wheel := &s.Bodies[p.Ball], &s.Wheels[p.Ball]
		if load := geom.Mul(p.Impulse, b.InverseMass); wheel.Friction > 0 && load+p.hit > 0 {
			var slip geom.Vec
			slip, wheel.Spin = response.Roll(b.Velocity.Sub(p.Velocity), p.Normal, wheel.Spin, b.Radius, wheel.Friction, load+p.hit, load)
			b.Velocity = slip.Add(p.Velocity)
		}
	}
}

// clearSupports lifts the balls that position correction has pushed into a support.
func (s *Solver) clearSupports() {
	for i := range s.Supports {
		p := &s.Supports[i]
		b := &s.Bodies[p.Ball]
		if depth := p.offset + geom.Mul(p.Velocity.Dot(p.Normal), s.h) - b.Position.Dot(p.Normal); depth > 0 && p.Impulse < p.limit {
			b.Position = b.Position.Plus(depth, p.Normal)
		}
	}
}
