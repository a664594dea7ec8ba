package scene

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
)

const (
	// MaxBalls is the largest swarm.
	MaxBalls = 2_000_000
	// maxSwarmSpeed keeps a swarm's wall collisions, which are all stored for a step, within memory.
	maxSwarmSpeed = 2000
	// crowded is the number of colliding balls past which they shrink.
	crowded = 10_000
)

// Swarm is a box of small, perfectly elastic balls.
type Swarm struct{ Stage }

func newSwarm(s Settings) Scene {
	n := float64(s.Balls)
	scale := 1.0
	if s.Collide && s.Balls > crowded {
		scale = math.Sqrt(crowded / n)
	}
	columns := int(math.Ceil(math.Sqrt(n * Size[0] / Size[1])))
	rows := (s.Balls + columns - 1) / columns
	random := rand.NewPCG(s.Seed, 0)

	swarm := &Swarm{Stage{World: entities.NewWorld(entities.Options{Size: Size, GhostBalls: !s.Collide})}}
	for i := range s.Balls {
		ball := swarm.World.AddBall(entities.Ball{
			Position: mgl64.Vec2{(float64(i%columns) + 0.5) * Size[0] / float64(columns), (float64(i/columns) + 0.5) * Size[1] / float64(rows)},
			Velocity: mgl64.Vec2{spread(random, s.Speed*scale), spread(random, s.Speed*scale)},
			Radius:   3 * scale, Bounce: 1,
		})
		if i == min(rows/2*columns+columns/2, s.Balls-1) {
			swarm.Body = ball
		}
	}
	return swarm
}
