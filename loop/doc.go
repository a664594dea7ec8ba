// Package loop is a game loop with a fixed timestep. The simulation advances in steps of equal length,
// whatever the frame rate, and each frame is drawn by interpolating between the last two steps.
//
//	win, err := gfx.Open(gfx.Options{Title: "Ball"})
//	if err != nil {
//		log.Fatal(err)
//	}
//	defer win.Close()
//
//	world := entities.NewWorld(entities.Options{Gravity: mgl64.Vec2{0, 900}, Size: win.Size()})
//	ball := world.AddBall(entities.Ball{Position: mgl64.Vec2{200, 100}, Radius: 20, Bounce: 1})
//
//	err = loop.Run(ctx, win, loop.Game{
//		FixedUpdate: func(s loop.Step) { world.Step(s.Delta) },
//		Draw:        func(f loop.Frame) { win.Circle(ball.At(f).Position, 20, gfx.White) },
//	})
//
// Each frame is:
//
//	choose a vblank -> wait -> poll input -> FixedUpdate x N -> Update -> frame callbacks -> Draw -> hold -> swap
//
// A vblank is the instant at which the monitor can begin to show a new frame. The game is advanced
// to that predicted presentation time, and not to the time at which the frame starts: this package
// calls that aiming. A frame that is ready too early for its vblank is held: its swap is delayed.
//
// The same loop runs on a window or, with no cgo, on a [Simulated] display.
// Nothing here is safe for concurrent use; stop a loop from outside through its context.
// docs/timing.md explains why the loop works this way.
package loop
