// Package game is the platformer's rules. It draws nothing, so it is tested with no display and no cgo.
package game

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

const (
	runSpeed, jumpSpeed = 130, 380
	// grace is how many steps a jump may come before landing (jump buffering), or after leaving a ledge (coyote time).
	grace = 5
	// tripSteps is how many steps a platform takes one way.
	tripSteps = 150
)

// View is the size of the canvas.
var View = mgl64.Vec2{384, 216}

// Game is the whole state of play.
type Game struct {
	Hero      entities.Body
	Facing    float64
	Coins     []entities.Body // stale once collected
	Platforms []Platform
	Camera    *entities.Camera
	Score     int
	Falls     int
	Won       bool

	world                  *entities.World
	spikes                 map[entities.Body]bool
	flag                   entities.Body
	start                  mgl64.Vec2
	steps                  int
	coyoteTime, jumpBuffer int // steps left of each grace
}

// New sets up the level.
func New() *Game {
	g := &Game{
		world:  entities.NewWorld(entities.Options{Gravity: mgl64.Vec2{0, 1100}}),
		spikes: map[entities.Body]bool{}, Camera: entities.NewCamera(View), Facing: 1,
	}
	g.build()
	g.Hero = g.world.AddCharacter(entities.Character{Position: g.start, Size: mgl64.Vec2{10, 14}})
	g.Camera.Teleport(g.focus())
	g.world.OnContact = g.touch
	return g
}

// Step is the game's FixedUpdate.
func (g *Game) Step(s loop.Step) {
	if g.Won && s.Input.Pressed(input.KeyEnter) {
		*g = *New()
		g.world.OnContact = g.touch
	}
	g.steer(s.Input)
	for _, p := range g.Platforms {
		p.SetVelocity(p.velocity.Mul(float64(1 - g.steps/tripSteps%2*2)))
	}
	g.steps++
	g.world.Step(s.Delta)
	if g.Hero.Position()[1] > float64(Tile*(len(Level)+4)) {
		g.respawn()
	}
	g.Camera.Follow(s, g.focus(), 150*time.Millisecond)
}

func (g *Game) steer(in *input.State) {
	run := in.Direction(input.KeyA, input.KeyD) + in.Direction(input.KeyLeft, input.KeyRight) + in.Axis(input.PadLeftX)
	run = mgl64.Clamp(run, -1, 1)
	if g.Won {
		run = 0
	}
	if run != 0 {
		g.Facing = math.Copysign(1, run)
	}
	g.coyoteTime, g.jumpBuffer = max(g.coyoteTime-1, 0), max(g.jumpBuffer-1, 0)
	if g.Hero.OnGround() {
		g.coyoteTime = grace
	}
	if in.Pressed(input.KeySpace) || in.Pressed(input.PadA) {
		g.jumpBuffer = grace
	}
	fall := g.Hero.Velocity()[1]
	if g.coyoteTime > 0 && g.jumpBuffer > 0 {
		fall, g.coyoteTime, g.jumpBuffer = -jumpSpeed, 0, 0
	}
	g.Hero.SetVelocity(mgl64.Vec2{run * runSpeed, fall})
}

func (g *Game) touch(c entities.Contact) {
	switch other, _ := c.Other(g.Hero); {
	case slices.Contains(g.Coins, other):
		other.Remove()
		g.Score++
	case g.spikes[other] && g.Hero.Position() != g.start:
		g.respawn()
	case other == g.flag:
		g.Won = true
	}
}

func (g *Game) respawn() {
	g.Falls++
	g.Hero.Teleport(g.start)
	g.Hero.SetVelocity(mgl64.Vec2{})
	g.Camera.Teleport(g.focus())
}

// focus is a little below the hero, or as near as keeps the view inside the level.
func (g *Game) focus() mgl64.Vec2 {
	at, size := g.Hero.Position(), mgl64.Vec2{float64(Tile * len(Level[0])), float64(Tile * len(Level))}
	return mgl64.Vec2{mgl64.Clamp(at[0], View[0]/2, size[0]-View[0]/2), min(at[1]+45, size[1]-View[1]/2)}
}

// Hash returns a checksum of the state, for replays.
func (g *Game) Hash() uint64 {
	return entities.Hash(g.world.Hash(), float64(g.Score), float64(g.Falls), float64(g.coyoteTime), float64(g.jumpBuffer))
}
