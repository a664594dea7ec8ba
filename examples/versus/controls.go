package main

import (
	"slices"

	"github.com/evenstep/evenstep/examples/versus/game"
	"github.com/evenstep/evenstep/examples/versus/rollback"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

// stickThreshold is how far a stick must be pushed to count as a button.
const stickThreshold = 0.4

var bindings = [...]struct {
	action  rollback.Input
	buttons []input.Button
	stick   input.Axis
	sign    float64
}{
	{game.Left, []input.Button{input.KeyLeft, input.KeyA, input.PadLeft}, input.PadLeftX, -1},
	{game.Right, []input.Button{input.KeyRight, input.KeyD, input.PadRight}, input.PadLeftX, 1},
	{game.Up, []input.Button{input.KeyUp, input.KeyW, input.PadUp}, input.PadLeftY, -1},
	{game.Down, []input.Button{input.KeyDown, input.KeyS, input.PadDown}, input.PadLeftY, 1},
	{game.Fire, []input.Button{input.KeySpace, input.PadA}, input.PadRightTrigger, 1},
}

// controls turns a step's input into the few bits that are sent.
type controls struct {
	bot func(*input.State) rollback.Input // plays until the player does; then nil
}

func (c *controls) read(state *input.State) (in rollback.Input) {
	down := func(b input.Button) bool { return state.Held(b) || state.Pressed(b) }
	for _, b := range bindings {
		if slices.ContainsFunc(b.buttons, down) || b.sign*state.Axis(b.stick) > stickThreshold {
			in |= b.action
			c.bot = nil
		}
	}
	if c.bot != nil {
		return c.bot(state)
	}
	return in
}

func quitOnEscape(f loop.Frame) {
	if f.Input.Pressed(input.KeyEscape) {
		f.Loop.Stop()
	}
}
