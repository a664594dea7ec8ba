package entities

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// Ball describes a ball to add. Balls are the dynamic bodies: gravity and hits move them.
type Ball struct {
	Position, Velocity mgl64.Vec2
	Radius             float64
	// Bounce is the restitution: the share of speed kept in a hit, from 0 to 1. Two balls use the lower.
	Bounce float64
	// Friction against all but other balls makes the ball roll, and in the end stop. 0.5 is rubbery.
	Friction float64
	// Angle is in radians, and Spin in radians a second.
	Angle, Spin float64

	// Mass of 0 means the default: the radius squared, and so in proportion to area.
	Mass float64
	// Bullet turns on continuous collision detection against other balls, so that it passes through none
	// however fast it is. Against all else every ball has that.
	Bullet bool

	// Layer and Mask are the collision filter. A Mask of 0 means all layers, and not none.
	Layer, Mask Layers
	Tag         int // see [Body.Tag]
}

// AddBall adds a ball.
func (w *World) AddBall(ball Ball) Body {
	mass := cmp.Or(ball.Mass, geom.Mul(ball.Radius, ball.Radius))
	if !w.acceptMotion(ball.Position, ball.Velocity) ||
		!w.accept("Ball.Radius", geom.MinSize, limit, ball.Radius) ||
		!w.accept("Ball.Bounce", 0, 1, ball.Bounce) ||
		!w.accept("Ball.Friction", 0, limit, ball.Friction) ||
		!w.accept("Ball.Angle or Spin", -limit, limit, ball.Angle, ball.Spin) ||
		!w.accept("Ball.Mass", geom.MinMass, geom.MaxMass, mass) {
		return Body{}
	}
	core := store.BallCore{Velocity: geom.From(ball.Velocity), Mass: mass}
	detail := store.BallDetail{Angle: ball.Angle, Spin: ball.Spin, Friction: ball.Friction, Restitution: ball.Bounce, Bullet: ball.Bullet}
	return w.bodyIn(w.store.AddBall(geom.From(ball.Position), ball.Radius, core, detail, ball.Tag, filterOf(ball.Layer, ball.Mask)))
}

// Balls hands over every ball's last two positions and its radius, for gfx.Crowd.
// The slices are the world's own: read them only, and only until it next changes.
func (w *World) Balls() (previous, current []mgl64.Vec2, radii []float64) {
	b := &w.store.Balls
	return b.Previous, b.Position, b.Radius
}

// Ball returns the body at an index of [World.Balls], or the zero Body if there is none.
func (w *World) Ball(index int) Body {
	if index < 0 || index >= w.store.Balls.Len() {
		return Body{}
	}
	return w.body(w.store.BallRef(int32(index)))
}
