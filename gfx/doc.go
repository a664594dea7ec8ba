// Package gfx opens a window with an OpenGL 4.1 core context and draws in it.
// A [Window] is a loop.Display, and has a [Canvas].
//
//	win.SetCamera(camera.At(f))
//	win.Sprite(sheet, gfx.Sprite{Position: hero.At(f).Position, Source: sheet.Cell(16, 16, pose)})
//	win.ResetCamera()
//	win.Text("Score", mgl64.Vec2{20, 40}, 24, gfx.White)
//
// The canvas has a fixed size, with y down, and is scaled to fit the window. Calls appear in
// order, anti-aliased and placed to a fraction of a pixel, and are batched. Each frame starts
// cleared. A [Target] and a [PixelView] are drawn on in the same way. docs/drawing.md has the limits.
//
// Call everything from the main goroutine, as macOS demands. One window can be open at a time.
package gfx
