package entities_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
)

func ExampleTracked() {
	health := entities.Track(100, entities.BlendNumber)
	health.Set(loop.Step{Tick: 1}, 60)
	fmt.Println(health.At(loop.Frame{Tick: 1, Alpha: 0.25}), health.At(loop.Frame{Tick: 2, Alpha: 0.25}))
	// Output: 90 60
}

func ExampleWorld_AddCharacter() {
	world := entities.NewWorld(entities.Options{Gravity: mgl64.Vec2{0, 900}, Size: mgl64.Vec2{200, 100}})
	hero := world.AddCharacter(entities.Character{Position: mgl64.Vec2{50, 50}, Size: mgl64.Vec2{10, 20}})
	for range 60 {
		hero.SetVelocity(mgl64.Vec2{300, hero.Velocity().Y()})
		world.Step(time.Second / 60)
	}
	fmt.Printf("%.1f %v\n", hero.Position(), hero.OnGround())
	// Output: [195.0 90.0] true
}

func ExampleWorld_Restore() {
	world := entities.NewWorld(entities.Options{Gravity: mgl64.Vec2{0, 900}})
	world.AddBall(entities.Ball{Radius: 5})
	var snapshot entities.Snapshot
	world.Save(&snapshot)
	world.Step(time.Second)
	first := world.Hash()

	world.Restore(&snapshot)
	world.Step(time.Second)
	fmt.Println(world.Hash() == first)
	// Output: true
}
