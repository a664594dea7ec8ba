// Package game is the shooter's rules. It has no window and no sound, so tests can play it.
package game

import (
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// View is the canvas. A unit is one of the game's large pixels.
var View = mgl64.Vec2{384, 216}

// What each body is.
const (
	Rock entities.Layers = 1 << iota
	Hero
	Crawler // runs at the hero
	Spitter // stays, and spits rings of spores
	Shot
	Spore

	Enemies = Crawler | Spitter
)

// FullHealth is the hits that the hero can take.
const FullHealth = 12

// Speeds are in units a second, and pauses in steps.
const (
	enemyCount           = 900
	heroSpeed, shotSpeed = 75, 260
	shotPause, hurtPause = 4, 45
	safeTiles            = 20 // from the hero's start to the nearest enemy
	cameraLag            = 150 * time.Millisecond
)

// Event is something that is worth an effect or a sound. The rules never depend on how it is handled.
type Event int

// The events.
const (
	Fired Event = iota
	Missed
	Hit
	Killed
	Hurt
)

// Progress is all that a save game needs besides the world.
type Progress struct {
	Name          string
	Seed          uint64
	Steps, HurtAt int64
	Score, Health int
	Hero          entities.ID
}

// Game is one descent into a cave.
type Game struct {
	Progress
	Cave   *Cave
	World  *entities.World
	Camera *entities.Camera
	// Tell is the event callback. If set, it is called with each event, its body and its position.
	Tell func(Event, entities.Body, mgl64.Vec2)

	near []entities.Body
}

// New makes the cave that a seed stands for.
func New(name string, seed uint64) *Game {
	random := rand.New(rand.NewPCG(seed, 0))
	g := &Game{
		Progress: Progress{Name: name, Seed: seed, Health: FullHealth, HurtAt: -hurtPause},
		Cave:     dig(random), World: entities.NewWorld(entities.Options{}), Camera: entities.NewCamera(View),
	}
	g.World.OnBegin = g.touch
	var lairs []mgl64.Vec2
	for i := range Side * Side {
		switch column, row := i%Side, i/Side; {
		case g.Cave.Rock(column, row) && g.Cave.RockAround(column, row) < 9:
			g.World.AddBox(entities.Box{Position: Centre(column, row), Size: mgl64.Vec2{Tile, Tile}, Layer: Rock})
		case g.Cave.RockAround(column, row) == 0 && !within(column, row, safeTiles):
			lairs = append(lairs, Centre(column, row))
		}
	}
	for i, lair := range random.Perm(len(lairs))[:min(enemyCount, len(lairs))] {
		g.addEnemy(i, lairs[lair])
	}
	start := Centre(Side/2, Side/2)
	g.Hero = g.World.AddBall(entities.Ball{Position: start, Radius: 3.5, Mass: 1000, Layer: Hero, Mask: Rock | Enemies | Spore}).ID()
	g.Camera.Confine(mgl64.Vec2{}, mgl64.Vec2{Side * Tile, Side * Tile})
	g.Camera.Teleport(start)
	return g
}

// Is reports whether a body is any of some kinds.
func Is(b entities.Body, kinds entities.Layers) bool {
	layer, _ := b.Layers()
	return layer&kinds != 0
}

// Step is the loop's FixedUpdate.
func (g *Game) Step(s loop.Step) {
	g.Steps++
	hero := g.World.Body(g.Hero)
	hero.SetVelocity(mgl64.Vec2{})
	if g.Health > 0 {
		g.control(hero, s.Input)
		g.hunt(hero.Position())
	}
	g.World.Step(s.Delta)
	g.Camera.Follow(s, hero.Position(), cameraLag)
}

func (g *Game) control(hero entities.Body, in *input.State) {
	way := mgl64.Vec2{in.Direction(input.KeyA, input.KeyD), in.Direction(input.KeyW, input.KeyS)}
	hero.SetVelocity(entities.Scale(entities.Normalize(way), heroSpeed))

	aim := entities.Normalize(g.Camera.ToWorld(in.Cursor()).Sub(hero.Position()))
	firing := in.Pressed(input.MouseLeft) || in.Held(input.MouseLeft) && g.Steps%shotPause == 0
	if !firing || aim == (mgl64.Vec2{}) {
		return
	}
	for _, spread := range [...]float64{-0.09, 0, 0.09} {
		g.World.AddBall(entities.Ball{
			Position: hero.Position(), Velocity: entities.Scale(entities.Rotate(aim, spread), shotSpeed),
			Radius: 1, Bullet: true, Layer: Shot, Mask: Rock | Enemies | Spore,
		})
	}
	g.emit(Fired, hero, entities.AddScaled(hero.Position(), aim, 6))
}

func (g *Game) touch(c entities.Contact) {
	g.strike(c.A, c.B, c.Point)
	g.strike(c.B, c.A, c.Point)
	for _, b := range [...]entities.Body{c.A, c.B} {
		if Is(b, Shot|Spore) {
			b.Remove()
		}
	}
}

// strike is what one body does to another that it touches.
func (g *Game) strike(striker, struck entities.Body, at mgl64.Vec2) {
	switch {
	case Is(striker, Shot) && Is(struck, Enemies):
		g.wound(struck, at)
	case Is(striker, Shot) && struck.Alive():
		g.emit(Missed, struck, at)
	case Is(striker, Spore|Crawler) && Is(struck, Hero) && g.Health > 0 && !g.Reeling():
		g.Health, g.HurtAt = g.Health-1, g.Steps
		g.emit(Hurt, struck, at)
	}
}

// Reeling reports whether the hero is in the invincibility frames that follow a hit.
func (g *Game) Reeling() bool { return g.Steps < g.HurtAt+hurtPause }

func (g *Game) emit(e Event, b entities.Body, at mgl64.Vec2) {
	if g.Tell != nil {
		g.Tell(e, b, at)
	}
}

// Hash returns a checksum of the state, for loop.Game.Hash.
func (g *Game) Hash() uint64 {
	return entities.Hash(g.World.Hash(), float64(g.Score), float64(g.Health))
}
