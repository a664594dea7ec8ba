package trajectory

import (
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/stage"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// FlyBall takes the ball at an index through the rest of the step, after the legs that it has already flown.
func (f *Flight) FlyBall(c *stage.Context, i int32, flown geom.Path, from geom.Leg) {
	core, detail := &c.Balls.Core[i], &c.Balls.Detail[i]
	f.Ball = Ball{Leg: from, Mover: c.Mover(i), Restitution: detail.Restitution, Friction: detail.Friction, Grounded: core.Grounded}
	f.Fly(&c.Solids, c.Gravity)
	path := f.Path
	if len(flown) > 0 {
		f.joined = append(append(f.joined[:0], flown...), path...)
		path = f.joined
	}
	c.Paths.Set(detail.Slot, path)
	c.LogTouches(detail.Slot, f.Touches)

	turned := f.Turned
	for leg := range flown {
		turned += geom.Mul(path[leg].Spin, path.Span(leg, c.Timestep))
	}
	detail.Spin = f.Spin
	detail.Turn(turned)
	core.Velocity, core.Grounded, core.Trajectory = f.Velocity, f.Grounded, store.Recorded
	c.Arrive(i, f.Position)
}
