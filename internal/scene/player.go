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

const (
	squareSide = 10
	// rivalRate is the only frame rate at which the rival moves at the right speed.
	rivalRate = 60
)

// Player is a square that the keyboard moves, and its rival.
type Player struct {
	Stage
	// Rival has the classic bug: it moves a fixed amount in each frame. No step reads it.
	Rival mgl64.Vec2

	speed float64
}

func newPlayer(s Settings) Scene {
	world := entities.NewWorld(entities.Options{Size: Field})
	square := world.AddCharacter(entities.Character{Position: Field.Mul(0.5), Size: mgl64.Vec2{squareSide, squareSide}})
	return &Player{Stage{world, square}, Field.Mul(0.5).Add(mgl64.Vec2{0, 2 * squareSide}), s.Speed}
}

// Step implements Scene.
func (p *Player) Step(step loop.Step) {
	p.Body.SetVelocity(p.velocity(step.Input))
	p.Stage.Step(step)
}

// Update moves the rival.
func (p *Player) Update(f loop.Frame, mode entities.Interpolation) {
	p.Stage.Update(f, mode)
	if f.Delta == 0 {
		return
	}
	for axis, speed := range p.velocity(f.Input) {
		p.Rival[axis] = mgl64.Clamp(p.Rival[axis]+speed/rivalRate, squareSide/2, Field[axis]-squareSide/2)
	}
}

func (p *Player) velocity(in *input.State) mgl64.Vec2 {
	// A tap too short to be held still counts once.
	way := func(letter, arrow input.Button) float64 {
		if in.Held(letter) || in.Pressed(letter) || in.Held(arrow) || in.Pressed(arrow) {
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
	return mgl64.Vec2{x, y}.Mul(speed)
}
