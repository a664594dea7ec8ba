// Package loop runs a game: physics in fixed steps, and drawing once a refresh,
// blended between the last two steps.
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
//	choose a refresh -> wait -> poll input -> FixedUpdate x N -> Update -> frame callbacks -> Draw -> hold -> swap
//
// and the game is advanced to the instant at which that refresh shows it.
// The same loop runs on a window or, with no cgo, on a [Simulated] display.
// Nothing here is safe for concurrent use; stop a loop from outside through its context.
// docs/timing.md has the rules of time.
package loop
