package scene

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// VariableStepBall is a ball with a variable timestep: it moves once a frame by the frame's
// delta (semi-implicit Euler), and then tests for overlap. A long frame makes it tunnel.
type VariableStepBall struct {
	Position, Velocity  mgl64.Vec2
	Radius, Restitution float64
}

// move reports whether the ball hit the floor of its room.
func (b *VariableStepBall) move(delta time.Duration, room mgl64.Vec2) (landed bool) {
	b.Velocity[1] += gravity * delta.Seconds()
	b.Position = b.Position.Add(b.Velocity.Mul(delta.Seconds()))
	landed = b.Position[1] > room[1]-b.Radius
	for axis, at := range b.Position {
		if inside := mgl64.Clamp(at, b.Radius, room[axis]-b.Radius); inside != at {
			b.Position[axis], b.Velocity[axis] = inside, -b.Restitution*b.Velocity[axis]
		}
	}
	return landed
}

// bounceOn bounces the ball off the top of a platform if the two overlap.
func (b *VariableStepBall) bounceOn(platform, size, velocity mgl64.Vec2) {
	offset, closing := b.Position.Sub(platform), b.Velocity[1]-velocity[1]
	if math.Abs(offset[0]) < size[0]/2 && math.Abs(offset[1]) < size[1]/2+b.Radius && closing > 0 {
		b.Position[1], b.Velocity[1] = platform[1]-size[1]/2-b.Radius, velocity[1]-b.Restitution*closing
	}
}
