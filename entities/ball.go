package entities

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// minSize is the smallest radius or side: well above the tolerances of collision.
const minSize = 0.01

// Ball describes a ball to add. Its mass is in proportion to its area.
type Ball struct {
	Position, Velocity mgl64.Vec2
	Radius             float64
	// Bounce is the share of speed kept in a hit, from 0 to 1. Two balls use the lower.
	Bounce float64
	// Friction against walls and boxes makes the ball roll, and in the end stop. 0.5 is rubbery.
	Friction float64
	// Angle is in radians, and Spin in radians a second.
	Angle, Spin float64
}

// balls is flat arrays, split by what is read together.
type balls struct {
	previous, position []mgl64.Vec2
	radius             []float64
	core               []ballCore
	turning            []ballTurning
}

type ballCore struct {
	velocity geom.Vec
	bounce   float64
	firstLeg int32 // in state.legs, if the ball has the flag detoured
	flags    ballFlags
}

type ballTurning struct {
	angle, turned, spin, friction float64 // turned is the last step's, however many turns
	slot                          int32
}

type ballFlags uint8

const (
	spins     ballFlags = 1 << iota // it has spin or friction
	resting                         // on a box or wall, in the last step
	supported                       // in a pile, which has settled its gravity for the next step
	arced                           // the last step was one parabola
	detoured                        // the last step is in state.legs
)

// AddBall adds a ball.
func (w *World) AddBall(ball Ball) Body {
	if !w.acceptMotion(ball.Position, ball.Velocity) ||
		!w.accept("Ball.Radius", minSize, limit, ball.Radius) ||
		!w.accept("Ball.Bounce", 0, 1, ball.Bounce) ||
		!w.accept("Ball.Friction", 0, limit, ball.Friction) ||
		!w.accept("Ball.Angle or Spin", -limit, limit, ball.Angle, ball.Spin) {
		return Body{}
	}
	b, i := &w.balls, len(w.balls.position)
	body := w.newBody(i, true)
	w.inelastic = w.inelastic || ball.Bounce < 1
	core := ballCore{velocity: geom.From(ball.Velocity), bounce: ball.Bounce}
	if ball.Spin != 0 || ball.Friction != 0 {
		core.flags = spins
	}
	b.previous, b.position = append(b.previous, ball.Position), append(b.position, ball.Position)
	b.radius, b.core = append(b.radius, ball.Radius), append(b.core, core)
	b.turning = append(b.turning, ballTurning{angle: ball.Angle, spin: ball.Spin, friction: ball.Friction, slot: body.slot})
	w.placeBall(i, geom.From(ball.Position))
	return body
}

func (w *World) acceptMotion(position, velocity mgl64.Vec2) bool {
	return w.accept("a position", -limit, limit, position[:]...) && w.accept("a velocity", -limit, limit, velocity[:]...)
}

// Balls hands over every ball's last two positions and its radius, for gfx.Crowd.
// The slices are the world's own: read them only, and only until it next changes.
func (w *World) Balls() (previous, current []mgl64.Vec2, radii []float64) {
	return w.balls.previous, w.balls.position, w.balls.radius
}

func (w *World) placeBall(i int, at geom.Vec) {
	b := &w.balls
	b.position[i] = w.confine(at, geom.V(b.radius[i], b.radius[i])).Public()
	b.previous[i] = b.position[i]
	b.core[i].flags &= spins
	b.turning[i].turned = 0
}

// remove returns the slot of the ball that takes the removed one's place.
func (b *balls) remove(i int) int32 {
	moved := b.turning[len(b.turning)-1].slot
	b.previous, b.position = swapRemove(b.previous, i), swapRemove(b.position, i)
	b.radius, b.core, b.turning = swapRemove(b.radius, i), swapRemove(b.core, i), swapRemove(b.turning, i)
	return moved
}

func (b *balls) copyFrom(from *balls) {
	b.previous = append(b.previous[:0], from.previous...)
	b.position = append(b.position[:0], from.position...)
	b.radius = append(b.radius[:0], from.radius...)
	b.core = append(b.core[:0], from.core...)
	b.turning = append(b.turning[:0], from.turning...)
}

// moveBalls flies each ball through the step. Most are near nothing, and take the short way.
func (w *World) moveBalls() {
	b := &w.balls
	b.previous, b.position = b.position, b.previous
	w.inHalves(true, (*World).moveFreeBalls)
	w.legs = w.legs[:0]
	for _, near := range w.near {
		for _, i := range near {
			w.fly(int(i))
		}
	}
}

func (w *World) moveFreeBalls(half int) {
	b, dt, near := &w.balls, w.dt, w.near[half][:0]
	gain, fall := w.gravity.Scale(dt), w.gravity.Scale(geom.Mul(dt, dt)/2)
	middle, room := w.size.Scale(0.5), w.size.Scale(0.5).Sub(fall.Abs())
	if w.walls == 0 {
		room = geom.V(math.Inf(1), math.Inf(1))
	}
	boxes := w.boxes[w.walls:]
	previous, position, radius := b.previous[:len(b.core)], b.position[:len(b.core)], b.radius[:len(b.core)]
	for i, end := half*len(b.core)/2, (half+1)*len(b.core)/2; i < end; i++ {
		core, from := &b.core[i], geom.V(previous[i][0], previous[i][1])
		move := core.velocity.Scale(dt)
		reach := move.Abs().Grown(radius[i])
		if core.flags&supported != 0 || !from.Sub(middle).Within(room.Sub(reach)) ||
			len(boxes) > 0 && nearAny(boxes, from, reach.Add(fall.Abs())) {
			near = append(near, int32(i))
			continue
		}
		to := from.Add(move).Add(fall)
		position[i][0], position[i][1] = to.X, to.Y
		core.velocity = core.velocity.Add(gain)
		core.flags = core.flags&spins | arced
		if core.flags&spins != 0 {
			b.turning[i].turn(geom.Mul(b.turning[i].spin, dt))
		}
	}
	w.near[half] = near
}

func (t *ballTurning) turn(by float64) {
	t.turned = by
	if t.angle += by; math.Abs(t.angle) > math.Pi {
		t.angle = math.Remainder(t.angle, 2*math.Pi)
	}
}
