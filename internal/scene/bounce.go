package scene

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
)

// Bounce is one ball in a box, which never loses height.
type Bounce struct{ Stage }

func newBounce(s Settings) Scene {
	world := entities.NewWorld(entities.Options{Gravity: mgl64.Vec2{0, gravity}, Size: Size})
	ball := world.AddBall(entities.Ball{
		Position: mgl64.Vec2{200, 340}, Velocity: mgl64.Vec2{0.8, -0.6}.Mul(s.Speed), Radius: 36, Bounce: 1, Spin: 3,
	})
	return &Bounce{Stage{world, ball}}
}
