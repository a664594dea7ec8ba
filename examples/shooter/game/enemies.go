package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
)

// Sight is how far enemies and the hero see.
const Sight = 200

const (
	crawlerSpeed, sporeSpeed = 42, 38
	agility                  = 0.08 // the share of the way to its wanted velocity that an enemy goes in a step
	spitPause, sporesInRing  = 70, 24
	killsToHeal              = 4
	spitterEvery             = 3
)

// An enemy's tag is its health, so a snapshot of the world holds it.
func (g *Game) addEnemy(number int, at mgl64.Vec2) {
	enemy := entities.Ball{Position: at, Radius: 3.5, Layer: Crawler, Tag: 3}
	if number%spitterEvery == 0 {
		enemy.Mass, enemy.Layer, enemy.Tag = 200, Spitter, 8
	}
	g.World.AddBall(enemy)
}

// Sees reports whether two points are near enough, and have no rock between them.
func (g *Game) Sees(from, to mgl64.Vec2) bool {
	if entities.Length(to.Sub(from)) > Sight {
		return false
	}
	_, hidden := g.World.CastRay(from, to, Rock)
	return !hidden
}

func (g *Game) hunt(prey mgl64.Vec2) {
	g.near = g.World.QueryCircle(g.near[:0], prey, 2*Sight, Enemies)
	for _, enemy := range g.near {
		var wanted mgl64.Vec2
		switch at := enemy.Position(); {
		case !g.Sees(at, prey):
		case Is(enemy, Crawler):
			wanted = entities.Scale(entities.Normalize(prey.Sub(at)), crawlerSpeed)
		case (uint64(g.Steps)+uint64(enemy.ID()))%spitPause == 0:
			g.spit(at, entities.Normalize(prey.Sub(at)))
		}
		enemy.SetVelocity(entities.BlendVec2(enemy.Velocity(), wanted, agility))
	}
}

func (g *Game) spit(from, way mgl64.Vec2) {
	for range sporesInRing {
		g.World.AddBall(entities.Ball{Position: from, Velocity: entities.Scale(way, sporeSpeed), Radius: 1.5, Layer: Spore, Mask: Rock | Hero | Shot})
		way = entities.Rotate(way, 2*math.Pi/sporesInRing)
	}
}

func (g *Game) wound(enemy entities.Body, at mgl64.Vec2) {
	enemy.SetTag(enemy.Tag() - 1)
	if enemy.Tag() > 0 {
		g.emit(Hit, enemy, at)
		return
	}
	g.Score++
	if g.Score%killsToHeal == 0 && g.Health > 0 {
		g.Health = min(g.Health+1, FullHealth)
	}
	g.emit(Killed, enemy, enemy.Position())
	enemy.Remove()
}
