package entities

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// Box describes an axis-aligned wall or platform to add. It is a static body, or a kinematic one if it has
// a velocity: nothing pushes it, and it moves through walls and other boxes.
type Box struct {
	Position, Size mgl64.Vec2 // Position is the centre
	Velocity       mgl64.Vec2
	// OneWay makes it stop only what comes from above.
	OneWay bool
	// Sensor makes it a trigger. It stops nothing, and reports a contact with each ball or character that it overlaps.
	Sensor bool

	// Layer and Mask are the collision filter. A Mask of 0 means all layers, and not none.
	Layer, Mask Layers
	Tag         int // see [Body.Tag]
}

// Capsule describes all that is within a radius of a segment at any angle. With no Radius
// it is a bare segment, as for a slope; with no length it is a disc, as for a bumper.
// Like a [Box], it is a static or kinematic body.
type Capsule struct {
	// From and To are the ends at an Angle of 0, relative to Position. If that is left at
	// zero, they are simply places in the world.
	From, To mgl64.Vec2
	Radius   float64
	// Position is the pivot, about which it turns.
	Position, Velocity mgl64.Vec2
	// Angle is in radians, and Spin in radians a second, up to 1,000.
	Angle, Spin float64
	// Kick is the speed that it adds to whatever hits it.
	Kick float64
	// OneWay makes it stop only what comes at its upper side. Sensor is as for a Box.
	OneWay, Sensor bool

	// Layer and Mask are the collision filter. A Mask of 0 means all layers, and not none.
	Layer, Mask Layers
	Tag         int // see [Body.Tag]
}

// AddBox adds a wall, platform or sensor.
func (w *World) AddBox(b Box) Body {
	if !w.acceptMotion(b.Position, b.Velocity) || !w.accept("a size", geom.MinSize, limit, b.Size[:]...) {
		return Body{}
	}
	return w.addSolid(b.Position, b.Tag, solid.Solid{
		Shape: geom.Shape{Half: geom.From(b.Size).Scale(0.5)}, Velocity: geom.From(b.Velocity),
		OneWay: b.OneWay, Sensor: b.Sensor, Filter: filterOf(b.Layer, b.Mask),
	})
}

// AddCapsule adds a segment, capsule or disc.
func (w *World) AddCapsule(c Capsule) Body {
	arm := solid.Arm{From: geom.From(c.From), To: geom.From(c.To), Spin: c.Spin, Kick: c.Kick}
	if !w.acceptMotion(c.Position, c.Velocity) ||
		!w.accept("Capsule.From or To", -limit, limit, c.From[0], c.From[1], c.To[0], c.To[1]) ||
		!w.accept("Capsule.Radius", 0, limit, c.Radius) ||
		!w.accept("a capsule's length, with its Radius", geom.MinSize, 4*limit, arm.To.Sub(arm.From).Length()+c.Radius) ||
		!w.accept("Capsule.Angle", -limit, limit, c.Angle) ||
		!w.accept("Capsule.Spin", -solid.MaxSpin, solid.MaxSpin, c.Spin) ||
		!w.accept("Capsule.Kick", 0, limit, c.Kick) {
		return Body{}
	}
	s := solid.Solid{
		Kind: solid.Capsule, Arm: arm, Shape: geom.Shape{Radius: c.Radius}, Velocity: geom.From(c.Velocity),
		OneWay: c.OneWay, Sensor: c.Sensor, Filter: filterOf(c.Layer, c.Mask),
	}
	s.SetAngle(c.Angle)
	return w.addSolid(c.Position, c.Tag, s)
}

// Ends returns a capsule's two ends at a pose of it, such as [Body.At] gives.
// For other bodies both are the pose's position.
func (b Body) Ends(pose Pose) (from, to mgl64.Vec2) {
	var arm solid.Arm
	if _, s := b.find(); s != nil {
		arm = s.Arm
	}
	return pose.carry(Pose{Position: arm.From.Public()}).Position, pose.carry(Pose{Position: arm.To.Public()}).Position
}

func (w *World) addSolid(position mgl64.Vec2, tag int, s solid.Solid) Body {
	return w.bodyIn(w.store.AddSolid(geom.From(position), s, tag))
}
