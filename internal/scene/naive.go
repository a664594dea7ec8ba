package scene

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"
)

// Naive is a ball with the physics that fixed steps replace: it moves once a
// frame by the frame's delta, and then looks whether it is in anything.
type Naive struct {
	Position, Velocity mgl64.Vec2
	Radius, Bounce     float64
}

// move reports whether the ball hit the floor of its room.
func (n *Naive) move(delta time.Duration, room mgl64.Vec2) (landed bool) {
	n.Velocity[1] += gravity * delta.Seconds()
	n.Position = n.Position.Add(n.Velocity.Mul(delta.Seconds()))
	landed = n.Position[1] > room[1]-n.Radius
	for axis, at := range n.Position {
		if inside := mgl64.Clamp(at, n.Radius, room[axis]-n.Radius); inside != at {
			n.Position[axis], n.Velocity[axis] = inside, -n.Bounce*n.Velocity[axis]
		}
	}
	return landed
}

// bounceOn bounces the ball off the top of a platform if it is in it just now.
func (n *Naive) bounceOn(platform, size, velocity mgl64.Vec2) {
	offset, closing := n.Position.Sub(platform), n.Velocity[1]-velocity[1]
	if math.Abs(offset[0]) < size[0]/2 && math.Abs(offset[1]) < size[1]/2+n.Radius && closing > 0 {
		n.Position[1], n.Velocity[1] = platform[1]-size[1]/2-n.Radius, velocity[1]-n.Bounce*closing
	}
}
