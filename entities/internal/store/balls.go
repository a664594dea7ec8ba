package store

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Balls is the dynamic bodies, as flat arrays that are split by what is read together.
type Balls struct {
	Previous, Position []mgl64.Vec2
	Radius             []float64
	Core               []BallCore
	Detail             []BallDetail
	// Bullets and Inelastic count the balls that are so. Only inelastic balls form islands.
	Bullets, Inelastic int
}

// BallCore is half a cache line, and all that an elastic swarm reads.
type BallCore struct {
	Velocity   geom.Vec
	Mass       float64
	Trajectory Trajectory
	Asleep     bool
	Solved     bool // the contact solver has moved it in this step; false between steps
	Grounded   bool
	Squeezed   bool // see [solid.Set.Leave]
	// These say whether the ball's spin, layers and restitution need looking up.
	Spins, Filtered, Inelastic bool
}

// BallDetail is the rest of a ball.
type BallDetail struct {
	Angle, Spin           float64
	Turned                float64 // in the last step, however many turns
	Friction, Restitution float64
	Slot                  int32
	CalmSteps             uint16 // for how long it has all but stood still in an island
	Jams                  uint8  // how often it has been pushed in a jammed line of elastic balls
	Bullet                bool
}

// Trajectory is the shape of a ball's way through the last step.
type Trajectory uint8

// The trajectories.
const (
	Straight Trajectory = iota // from Previous to Position
	Parabola                   // one arc of free flight
	Recorded                   // the legs in [Store.Paths]
)

// Flew reports whether the ball was in ballistic flight in the last step.
func (c *BallCore) Flew() bool { return c.Trajectory != Straight }

// Collide changes two balls' relative speed along a normal. share is the part that falls to c.
func (c *BallCore) Collide(other *BallCore, normal geom.Vec, change, share float64) {
	c.Velocity = c.Velocity.Plus(geom.Mul(change, share), normal)
	other.Velocity = other.Velocity.Plus(geom.Mul(change, share-1), normal)
	c.Grounded, other.Grounded = false, false
}

// Turn sets how far the ball turns in this step.
func (d *BallDetail) Turn(by float64) {
	d.Turned = by
	d.Angle += by
	if math.Abs(d.Angle) > math.Pi {
		d.Angle = math.Remainder(d.Angle, 2*math.Pi)
	}
}

// Len returns the number of balls.
func (b *Balls) Len() int { return len(b.Core) }

// Restitution returns the lower of two balls' restitutions.
func (b *Balls) Restitution(i, j int32) float64 {
	if !b.Core[i].Inelastic && !b.Core[j].Inelastic {
		return 1
	}
	return min(b.Detail[i].Restitution, b.Detail[j].Restitution)
}

// Overlap returns the direction from ball j to ball i, and how deep they are in each other.
func (b *Balls) Overlap(i, j int32) (normal geom.Vec, depth float64) {
	offset := geom.V(b.Position[i][0]-b.Position[j][0], b.Position[i][1]-b.Position[j][1])
	distance := offset.Length()
	normal = geom.Vec{X: 1}
	if distance > geom.Touching {
		normal = offset.Scale(1 / distance)
	}
	return normal, b.Radius[i] + b.Radius[j] - distance
}

// ImpactShare returns how far through the last step two balls that touch now came to do so, had they gone straight.
func (b *Balls) ImpactShare(i, j int32) float64 {
	before := geom.From(b.Previous[i]).Sub(geom.From(b.Previous[j]))
	ray := geom.Ray{Origin: before, Way: geom.From(b.Position[i]).Sub(geom.From(b.Position[j])).Sub(before)}
	share, _, _ := ray.Enters(&geom.Shape{Radius: b.Radius[i] + b.Radius[j] + 2*geom.Sunk}, geom.Vec{})
	return min(share, 1)
}

// Bounds returns a ball's bounding box.
func (b *Balls) Bounds(i int32) geom.Bounds { return discBounds(b.Position[i], b.Radius[i]) }

func discBounds(at mgl64.Vec2, radius float64) geom.Bounds {
	return geom.Around(geom.From(at), geom.V(radius, radius))
}

func (b *Balls) add(at mgl64.Vec2, radius float64, core BallCore, detail BallDetail) {
	b.Previous, b.Position = append(b.Previous, at), append(b.Position, at)
	b.Radius, b.Core, b.Detail = append(b.Radius, radius), append(b.Core, core), append(b.Detail, detail)
	if detail.Bullet {
		b.Bullets++
	}
	if core.Inelastic {
		b.Inelastic++
	}
}

// remove returns the slot of the ball that takes the removed one's place.
func (b *Balls) remove(i int32) int32 {
	if b.Detail[i].Bullet {
		b.Bullets--
	}
	if b.Core[i].Inelastic {
		b.Inelastic--
		b.forgetIslands()
	}
	moved := b.Detail[b.Len()-1].Slot
	b.Previous, b.Position = swapRemove(b.Previous, i), swapRemove(b.Position, i)
	b.Radius, b.Core, b.Detail = swapRemove(b.Radius, i), swapRemove(b.Core, i), swapRemove(b.Detail, i)
	return moved
}

// forgetIslands leaves no ball waiting for its island to sleep, once there can be no islands.
func (b *Balls) forgetIslands() {
	for i := 0; i < b.Len() && b.Inelastic == 0; i++ {
		b.Detail[i].CalmSteps = 0
	}
}

func swapRemove[T any](list []T, i int32) []T {
	list[i] = list[len(list)-1]
	return list[:len(list)-1]
}

func (b *Balls) copyFrom(from *Balls) {
	b.Previous = append(b.Previous[:0], from.Previous...)
	b.Position = append(b.Position[:0], from.Position...)
	b.Radius = append(b.Radius[:0], from.Radius...)
	b.Core = append(b.Core[:0], from.Core...)
	b.Detail = append(b.Detail[:0], from.Detail...)
	b.Bullets, b.Inelastic = from.Bullets, from.Inelastic
}
