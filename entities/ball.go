package entities

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// Ball describes a ball to add.
type Ball struct {
	Position, Velocity mgl64.Vec2
	Radius             float64
	// Bounce is the share of speed kept in a hit, from 0 to 1. Two balls use the lower.
	Bounce float64
	// Friction against all but other balls makes the ball roll, and in the end stop. 0.5 is rubbery.
	Friction float64
	// Angle is in radians, and Spin in radians a second.
	Angle, Spin float64

	// Mass is by default the radius squared, and so in proportion to area.
	Mass float64
	// Bullet keeps the ball from passing through other balls, however fast it is.
	Bullet bool

	Layer, Mask Layers
	Tag         int // see [Body.Tag]
}

// balls is flat arrays, split by what is read together.
type balls struct {
	previous, position []mgl64.Vec2
	radius             []float64
	core               []ballCore
	detail             []ballDetail
	bullets            int // how many are
}

// ballCore is half a cache line, and all that an elastic swarm reads.
type ballCore struct {
	velocity geom.Vec
	mass     float64
	course   course
	grounded bool
	squeezed bool // see [solid.Set.Leave]
	bullet   bool
	// These say whether the ball's spin, layers and bounce need looking up.
	spins, filtered, inelastic bool
}

type ballDetail struct {
	angle, turned, spin float64 // turned is the last step's, however many turns
	friction, bounce    float64
	slot                int32
	calm                uint16 // for how many steps it has all but stood still in a pile
	jams                uint8  // see [balls.jammedInLine]
}

// course is how a ball went through the last step.
type course uint8

const (
	placed   course = iota // it has been put or woken where it is
	arced                  // along one parabola
	detoured               // along its path in state.paths
	leaned                 // as the solver moved it
	asleep
)

func (c course) flew() bool { return c == arced || c == detoured }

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
	i, filter := int32(len(w.balls.core)), filterOf(ball.Layer, ball.Mask)
	body := w.newBody(i, ball.Tag, filter)
	w.inelastic = w.inelastic || ball.Bounce < 1
	w.balls.add(ball.Position, ball.Radius, ballCore{
		velocity: geom.From(ball.Velocity), mass: mass, inelastic: ball.Bounce < 1, bullet: ball.Bullet,
		spins: ball.Spin != 0 || ball.Friction != 0, filtered: filter != defaultFilter,
	}, ballDetail{angle: ball.Angle, spin: ball.Spin, friction: ball.Friction, bounce: ball.Bounce, slot: body.slot})
	w.placeBall(i, geom.From(ball.Position))
	w.reindexBall(i)
	return body
}

// Balls hands over every ball's last two positions and its radius, for gfx.Crowd.
// The slices are the world's own: read them only, and only until it next changes.
func (w *World) Balls() (previous, current []mgl64.Vec2, radii []float64) {
	return w.balls.previous, w.balls.position, w.balls.radius
}

// Ball returns the body at an index of [World.Balls], or the zero Body if there is none.
func (w *World) Ball(index int) Body {
	if index < 0 || index >= len(w.balls.detail) {
		return Body{}
	}
	return w.body(w.ref(w.balls.detail[index].slot))
}

func (w *World) placeBall(i int32, at geom.Vec) {
	b, core := &w.balls, &w.balls.core[i]
	b.position[i] = w.solids.Confine(at, geom.V(b.radius[i], b.radius[i])).Public()
	b.previous[i] = b.position[i]
	core.course, core.grounded, core.squeezed, b.detail[i].calm, b.detail[i].turned = placed, false, false, 0, 0
}

func (s *state) mover(i int32) solid.Mover {
	return solid.Mover{Radius: s.balls.radius[i], Filter: s.ballFilter(i)}
}

func (b *balls) add(at mgl64.Vec2, radius float64, core ballCore, detail ballDetail) {
	b.previous, b.position = append(b.previous, at), append(b.position, at)
	b.radius, b.core, b.detail = append(b.radius, radius), append(b.core, core), append(b.detail, detail)
	if core.bullet {
		b.bullets++
	}
}

// remove returns the slot of the ball that takes the removed one's place.
func (b *balls) remove(i int32) int32 {
	if b.core[i].bullet {
		b.bullets--
	}
	moved := b.detail[len(b.detail)-1].slot
	b.previous, b.position = swapRemove(b.previous, i), swapRemove(b.position, i)
	b.radius, b.core, b.detail = swapRemove(b.radius, i), swapRemove(b.core, i), swapRemove(b.detail, i)
	return moved
}

func swapRemove[T any](list []T, i int32) []T {
	list[i] = list[len(list)-1]
	return list[:len(list)-1]
}

func (b *balls) copyFrom(from *balls) {
	b.previous = append(b.previous[:0], from.previous...)
	b.position = append(b.position[:0], from.position...)
	b.radius = append(b.radius[:0], from.radius...)
	b.core = append(b.core[:0], from.core...)
	b.detail = append(b.detail[:0], from.detail...)
	b.bullets = from.bullets
}

func ballBounds(at mgl64.Vec2, radius float64) geom.Bounds {
	return geom.Around(geom.From(at), geom.V(radius, radius))
}

func (d *ballDetail) turn(by float64) {
	d.turned = by
	if d.angle += by; math.Abs(d.angle) > math.Pi {
		d.angle = math.Remainder(d.angle, 2*math.Pi)
	}
}
