// Package entities holds what moves: bodies and their physics, a game's own
// values, and a camera. Each keeps its previous and current state, and has an At
// method that gives what to draw in a frame.
//
//	world := entities.NewWorld(entities.Options{Gravity: mgl64.Vec2{0, 900}, Size: mgl64.Vec2{1280, 720}})
//	ball := world.AddBall(entities.Ball{Position: mgl64.Vec2{200, 100}, Radius: 20, Bounce: 1})
//
//	world.Step(s.Delta)  // in FixedUpdate
//	ball.At(f).Position  // in Draw
//
// Y points down, and angles are in radians, clockwise. Steps give the same bits on
// every CPU. Nothing here is safe for concurrent use. docs/physics.md has the limits.
package entities
