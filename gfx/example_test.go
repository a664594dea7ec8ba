package gfx_test

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
)

// A crowd is loaded when a step has run, and interpolated on the GPU in every frame.
func ExampleCrowd() {
	win, err := gfx.Open(gfx.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer win.Close()
	crowd, err := win.NewCrowd()
	if err != nil {
		fmt.Println(err)
		return
	}
	world := entities.NewWorld(entities.Options{Size: win.Size()})
	for i := range 5000 {
		at := mgl64.Vec2{float64(i%100) * 12, float64(i/100) * 14}
		world.AddBall(entities.Ball{Position: at, Velocity: mgl64.Vec2{80, 50}, Radius: 3, Bounce: 1})
	}
	_ = loop.Run(context.Background(), win, loop.Game{
		FixedUpdate: func(s loop.Step) { world.Step(s.Delta) },
		Draw: func(f loop.Frame) {
			if f.Steps > 0 {
				crowd.Load(world.Balls())
			}
			crowd.Draw(f.Alpha, gfx.White)
		},
	})
}
