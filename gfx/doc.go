// Package gfx opens a window with an OpenGL 4.1 core context and draws in it.
// A [Window] is a loop.Display.
//
// Drawing is on a canvas of a fixed size, with y down, which is scaled to fit the
// window. Calls appear in order, anti-aliased and placed to a fraction of a pixel,
// and are batched. Each frame starts cleared.
//
// Call everything from the main goroutine, as macOS demands. One window can be open at a time.
package gfx
