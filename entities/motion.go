package entities

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// Pose returns the position and angle after the last step. Draw with [Body.At] instead.
func (b Body) Pose() Pose {
	switch i, s := b.find(); {
	case i >= 0:
		return Pose{b.balls().Position[i], b.balls().Detail[i].Angle}
	case s != nil:
		return Pose{s.Position.Public(), s.Arm.Angle}
	}
	return Pose{}
}

// Position returns the centre, or a capsule's pivot, after the last step.
func (b Body) Position() mgl64.Vec2 { return b.Pose().Position }

// Velocity is in units a second. A character's leaves out the platform that carries it, and the slope that it climbs.
func (b Body) Velocity() mgl64.Vec2 {
	switch i, s := b.find(); {
	case i >= 0:
		return b.balls().Core[i].Velocity.Public()
	case s != nil:
		return s.Velocity.Public()
	}
	return mgl64.Vec2{}
}

// SetVelocity sets the velocity for the next step.
func (b Body) SetVelocity(velocity mgl64.Vec2) {
	v := geom.From(velocity)
	if !b.Alive() || v.Same(geom.From(b.Velocity())) || !b.world.accept("a velocity", -limit, limit, velocity[:]...) {
		return
	}
	if i, s := b.find(); s != nil {
		s.Velocity = v
	} else {
		b.balls().Core[i].Velocity, b.balls().Core[i].Grounded = v, false
	}
	b.wake()
}

// Mass returns a ball's or a character's mass. Nothing pushes other bodies, and theirs is 0.
func (b Body) Mass() float64 {
	switch i, s := b.find(); {
	case i >= 0:
		return b.balls().Core[i].Mass
	case s != nil:
		return s.Walker.Mass
	}
	return 0
}

// SetMass changes a ball's or a character's mass.
func (b Body) SetMass(mass float64) {
	if b.Mass() == 0 || b.Mass() == mass || !b.world.accept("a mass", geom.MinMass, geom.MaxMass, mass) {
		return
	}
	if i, s := b.find(); s != nil {
		s.Walker.Mass = mass
	} else {
		b.balls().Core[i].Mass = mass
	}
	b.wake()
}

// ApplyImpulse adds impulse / [Body.Mass] to a ball's or a character's velocity.
func (b Body) ApplyImpulse(impulse mgl64.Vec2) {
	if mass := b.Mass(); mass > 0 {
		v := b.Velocity()
		b.SetVelocity(mgl64.Vec2{v[0] + impulse[0]/mass, v[1] + impulse[1]/mass})
	}
}

// Spin returns how fast a ball or a capsule turns, in radians a second.
func (b Body) Spin() float64 {
	switch i, s := b.find(); {
	case i >= 0:
		return b.balls().Detail[i].Spin
	case s != nil:
		return s.Arm.Spin
	}
	return 0
}

// SetSpin sets a ball's or a capsule's spin for the next step. Other bodies do not turn.
func (b Body) SetSpin(spin float64) {
	switch i, s := b.find(); {
	case math.Float64bits(spin) == math.Float64bits(b.Spin()):
		return
	case i >= 0 && b.world.accept("a ball's spin", -limit, limit, spin):
		b.balls().Detail[i].Spin, b.balls().Core[i].Spins = spin, true
	case b.Kind() == KindCapsule && b.world.accept("a capsule's spin", -solid.MaxSpin, solid.MaxSpin, spin):
		s.Arm.Spin = spin
	default:
		return
	}
	b.wake()
}

// SetAngle turns a ball or a capsule with no motion in between, as [Body.Teleport] moves it.
func (b Body) SetAngle(angle float64) {
	if !b.Alive() || !b.world.accept("an angle", -limit, limit, angle) {
		return
	}
	b.wakeAround()
	if i, s := b.find(); s == nil {
		b.balls().Detail[i].Angle, b.balls().Detail[i].Turned = angle, 0
	} else if s.Kind == solid.Capsule {
		s.SetAngle(angle)
	}
	b.wakeAround()
}

// Teleport moves the body with no motion in between, so that it draws no streak.
// Call it before [World.Step], and the body does not pause either.
func (b Body) Teleport(to mgl64.Vec2) {
	if b.Alive() && b.world.accept("a position", -limit, limit, to[:]...) {
		b.world.store.Teleport(b.ref.Slot, geom.From(to))
	}
}

// OnGround is what other engines call grounded. It reports whether a character stood, or a ball rested, on something in the last step.
func (b Body) OnGround() bool {
	i, s := b.find()
	return i >= 0 && b.balls().Core[i].Grounded || s != nil && s.Walker.Grounded
}
