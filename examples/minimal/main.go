// Minimal is a whole program: one ball, smooth at any refresh rate.
package main

import (
	"context"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
	"log"
)

func main() {
	win, err := gfx.Open(gfx.Options{Title: "Ball"})
	if err != nil {
		log.Fatal(err)
	}
	defer win.Close()
	world := entities.NewWorld(entities.Options{Gravity: mgl64.Vec2{0, 900}, Size: win.Size()})
	ball := world.AddBall(entities.Ball{Position: mgl64.Vec2{200, 100}, Velocity: mgl64.Vec2{300, 0}, Radius: 40, Bounce: 1})
	_ = loop.Run(context.Background(), win, loop.Game{ // With the default options it cannot fail.
		FixedUpdate: func(s loop.Step) { world.Step(s.Delta) },
		Draw:        func(f loop.Frame) { win.Circle(ball.At(f).Position, 40, gfx.White) },
	})
}
