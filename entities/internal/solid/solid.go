// Package solid holds the static and kinematic bodies, which nothing pushes: boxes, capsules, characters
// and the world's walls. It is their broad phase, times of impact and depenetration.
package solid

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

const (
	// MaxSpin bounds the work of following a turning capsule. It is in radians a second.
	MaxSpin = 1000
	// SteepestSlope keeps a character from walking up what is all but a wall. It is in radians.
	SteepestSlope = 1.5
	// oneWayCosine is how squarely a one-way solid must be met from above: within about 45°.
	oneWayCosine = 0.7
	// sideCosine tells the normal of a flat side, which may have turned a little within a step, from that of an end.
	sideCosine = 0.995
	// wrapAngle is where a capsule's angle wraps: late, so that a flipper's never does.
	wrapAngle = 4 * math.Pi
)

// Kind is what a solid is.
type Kind uint8

// The kinds.
const (
	Box Kind = iota
	Capsule
	Character
)

// Filter says which layers a body is on, and which it meets.
type Filter struct{ Layer, Mask uint32 }

// DefaultFilter is on the first layer, and meets them all.
var DefaultFilter = Filter{Layer: 1, Mask: math.MaxUint32}

// Meets reports whether two bodies take notice of each other.
func (f Filter) Meets(other Filter) bool { return f.Layer&other.Mask != 0 && other.Layer&f.Mask != 0 }

// Solid is one body that is no ball.
type Solid struct {
	Previous, Position geom.Vec
	Travel             geom.Vec   // the mean velocity in the last step
	Shape              geom.Shape // around Position, as it is turned now
	Filter
	Slot           int32 // negative for a wall
	Kind           Kind
	OneWay, Sensor bool
	Turn           float64 // the spin in the last step

	Velocity geom.Vec
	Arm      Arm    // of a capsule
	Walker   Walker // of a character
}

// Arm is what only a capsule has.
type Arm struct {
	From, To          geom.Vec // at an angle of 0
	Angle, Spin, Kick float64
}

// Walker is what only a character has.
type Walker struct {
	Mass, StepHeight float64
	SlopeCosine      float64 // of the steepest ground
	Drift            float64 // the sideways speed that it has kept from a lift
	KeepsLiftSpeed   bool

	Grounded, Squeezed, Asleep bool
}

// Mover is a ball or character, as solids see it.
type Mover struct {
	Half   geom.Vec // of a character
	Radius float64  // of a ball
	Filter
}

// Reach is how far the mover extends from its centre.
func (m *Mover) Reach() geom.Vec { return m.Half.Grown(m.Radius) }

// Point returns where a mover at a place touches a surface with a normal.
func (m *Mover) Point(at, normal geom.Vec) geom.Vec {
	if m.Radius == 0 && normal.X != 0 && normal.Y != 0 {
		return at.Sub(geom.V(math.Copysign(m.Half.X, normal.X), math.Copysign(m.Half.Y, normal.Y)))
	}
	return at.Plus(-m.Radius-m.Half.Dot(normal.Abs()), normal)
}

// Mover returns a character as other solids see it.
func (s *Solid) Mover() Mover { return Mover{Half: s.Shape.Half, Filter: s.Filter} }

// Moves reports whether the solid moved or turned in the last step.
func (s *Solid) Moves() bool { return s.Travel != geom.Vec{} || s.Turn != 0 }

// MovesWith reports whether two solids moved as one rigid body in the last step.
func (s *Solid) MovesWith(other *Solid) bool {
	return s.Travel == other.Travel && s.Turn == other.Turn && (s.Turn == 0 || s.Position == other.Position)
}

// static reports whether a step would leave every bit of the solid as it is. A step turns -0 into 0, which a hash can tell.
func (s *Solid) static() bool {
	return s.Kind != Character && !s.Moves() && s.Previous.Same(s.Position) && s.Position.Add(s.Velocity).Same(s.Position) &&
		s.Travel.Same(s.Velocity) && math.Float64bits(s.Turn) == math.Float64bits(s.Arm.Spin)
}

// At returns the position at a time within the last step.
func (s *Solid) At(t float64) geom.Vec { return s.Previous.Plus(t, s.Travel) }

// VelocityAt returns the velocity that the solid had at a point, at a time within the last step.
func (s *Solid) VelocityAt(point geom.Vec, t float64) geom.Vec {
	if s.Turn == 0 {
		return s.Travel
	}
	return s.Travel.Plus(s.Turn, point.Sub(s.At(t)).Perp())
}

// Gap returns the way out of the solid as it stands now, and how far outside it a mover is.
func (s *Solid) Gap(m *Mover, at geom.Vec) (normal geom.Vec, gap float64) {
	shape := s.Shape.Grown(m.Half, m.Radius)
	return shape.Surface(at.Sub(s.Position))
}

// Blocks reports whether the solid can stop a mover at all.
func (s *Solid) Blocks(m *Mover) bool { return !s.Sensor && s.Meets(m.Filter) }

// Stops reports whether the solid is solid where it faces along normal. A one-way one is so on its
// upper side, and round its ends within 45° of that side or of straight up, but never from below.
func (s *Solid) Stops(normal geom.Vec) bool {
	if !s.OneWay {
		return true
	}
	upper := geom.V(0, -1)
	if side := s.Shape.From.Sub(s.Shape.To).Perp().Unit(); side != (geom.Vec{}) {
		upper = side.Scale(math.Copysign(1, -side.Y))
	}
	facing := normal.Dot(upper)
	return facing > sideCosine || normal.Y < 0 && max(facing, -normal.Y) > oneWayCosine
}

// Near reports whether the solid, in the last step, may have come within reach of a point.
func (s *Solid) Near(point, reach geom.Vec) bool {
	return s.Kind == Capsule ||
		point.Sub(s.Previous).Within(s.Shape.Half.Add(reach).Add(s.Position.Sub(s.Previous).Abs()).Grown(geom.Sunk))
}

// Bounds holds all that Near counts as near.
func (s *Solid) Bounds() geom.Bounds {
	shape := s.Shape
	if s.Turn != 0 {
		shape = geom.Shape{Radius: s.armLength() + s.Shape.Radius}
	}
	return shape.Bounds(s.Previous).Grown(s.Position.Sub(s.Previous).Abs())
}

func (s *Solid) armLength() float64 { return max(s.Arm.From.Length(), s.Arm.To.Length()) }

// turnedTo returns a capsule's shape at an angle.
func (s *Solid) turnedTo(angle float64) geom.Shape {
	direction := geom.Direction(angle)
	return geom.Shape{From: s.Arm.From.Turned(direction), To: s.Arm.To.Turned(direction), Radius: s.Shape.Radius}
}

// SetAngle turns a capsule with no motion in between.
func (s *Solid) SetAngle(angle float64) {
	s.Arm.Angle, s.Shape, s.Turn = angle, s.turnedTo(angle), 0
}

// advance takes a box or capsule through a step.
func (s *Solid) advance(dt float64) {
	s.Position, s.Travel = s.Position.Plus(dt, s.Velocity), s.Velocity
	if spin := s.Arm.Spin; spin != 0 {
		angle := s.Arm.Angle + geom.Mul(spin, dt)
		if math.Abs(angle) > wrapAngle {
			angle = math.Remainder(angle, 2*math.Pi)
		}
		s.SetAngle(angle)
	}
	s.Turn = s.Arm.Spin
}
