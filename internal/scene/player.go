package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// Field is the size of the player's field, in its own units.
var Field = mgl64.Vec2{300, 150}

// Player is a square that the keyboard moves.
type Player struct {
	Stage
	speed float64
}

func newPlayer(s Settings) Scene {
	world := entities.NewWorld(entities.Options{Size: Field})
	square := world.AddCharacter(entities.Character{Position: Field.Mul(0.5), Size: mgl64.Vec2{10, 10}})
	return &Player{Stage{world, square}, s.Speed}
}

// Step implements Scene.
func (p *Player) Step(step loop.Step) {
	// A tap too short to be held still moves one step.
	way := func(letter, arrow input.Button) float64 {
		if in := step.Input; in.Held(letter) || in.Pressed(letter) || in.Held(arrow) || in.Pressed(arrow) {
			return 1
		}
		return 0
	}
	x := way(input.KeyD, input.KeyRight) - way(input.KeyA, input.KeyLeft)
	y := way(input.KeyS, input.KeyDown) - way(input.KeyW, input.KeyUp)
	speed := p.speed
	if x != 0 && y != 0 {
		speed /= math.Sqrt2
	}
	p.Body.SetVelocity(mgl64.Vec2{x, y}.Mul(speed))
	p.Stage.Step(step)
}
