package main

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
)

func disc(radius int) image.Image {
	size := 2*radius + 2
	pixels := image.NewAlpha(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			distance := math.Hypot(float64(x-size/2)+0.5, float64(y-size/2)+0.5)
			pixels.SetAlpha(x, y, color.Alpha{uint8(255 * max(0, min(1, float64(radius)+0.5-distance)))})
		}
	}
	return pixels
}

// balls bounce about the canvas.
type balls []struct{ at, velocity mgl64.Vec2 }

var canvas = mgl64.Vec2{1280, 720}

func scatter(count int) balls {
	all, r := make(balls, count), rand.New(rand.NewPCG(1, 2))
	for i := range all {
		all[i].at = mgl64.Vec2{canvas[0] * r.Float64(), canvas[1] * r.Float64()}
		all[i].velocity = mgl64.Vec2{400*r.Float64() - 200, 400*r.Float64() - 200}
	}
	return all
}

func (all balls) step(s loop.Step) {
	seconds := s.Delta.Seconds()
	for i := range all {
		for axis, b := 0, &all[i]; axis < 2; axis++ {
			b.at[axis] += b.velocity[axis] * seconds
			if b.at[axis] < 0 || b.at[axis] > canvas[axis] {
				b.velocity[axis] = -b.velocity[axis]
			}
		}
	}
}

func sprites(win *gfx.Window) (loop.Game, error) {
	all := scatter(20_000)
	texture, err := win.NewTexture(disc(3), gfx.Linear)
	return loop.Game{FixedUpdate: all.step, Draw: func(loop.Frame) {
		for i := range all {
			win.Sprite(texture, gfx.Sprite{Position: all[i].at})
		}
	}}, err
}

func mixture(byTurns bool) work {
	const kinds, count = 4, 20_000
	return func(win *gfx.Window) (loop.Game, error) {
		all := scatter(count)
		small, smallErr := win.NewTexture(disc(3), gfx.Linear)
		large, largeErr := win.NewTexture(disc(4), gfx.Linear)
		return loop.Game{FixedUpdate: all.step, Draw: func(loop.Frame) {
			for i := range all {
				kind := i * kinds / count
				if byTurns {
					kind = i % kinds
				}
				switch at := all[i].at; kind {
				case 0:
					win.Sprite(small, gfx.Sprite{Position: at})
				case 1:
					win.Sprite(large, gfx.Sprite{Position: at})
				case 2:
					win.Circle(at, 3, gfx.White)
				default:
					win.Text("8", at, 12, gfx.White)
				}
			}
		}}, cmp.Or(smallErr, largeErr)
	}
}

func tiles(columns, rows int) work {
	const side = 16
	return func(win *gfx.Window) (loop.Game, error) {
		texture, err := win.NewTexture(disc(side/2-1), gfx.Nearest)
		var level gfx.Drawing
		for i := range columns * rows {
			level.Sprite(texture, gfx.Sprite{Position: mgl64.Vec2{float64(i%columns - columns/2), float64(i/columns - rows/2)}.Mul(side)})
		}
		return loop.Game{Draw: func(f loop.Frame) {
			win.SetCamera(mgl64.Vec2{math.Sin(f.Now.Seconds()), 0}, 1)
			win.Drawing(&level)
		}}, err
	}
}

// largePixel is in canvas units, and scrollSpeed in large pixels a second: it is no multiple of a refresh rate.
const largePixel, scrollSpeed = 8, 37

// scroll draws a block that stands still, under a camera that moves left.
func scroll(c *gfx.Canvas, f loop.Frame, zoom float64) {
	const way = 140
	seconds := f.Time.Seconds() + f.Alpha/f.Loop.Rate()
	c.Clear(gfx.Color{A: 1})
	c.SetCamera(mgl64.Vec2{way/2 - math.Mod(scrollSpeed*seconds, way), 0}, zoom)
	c.Block(gfx.Bounds{Max: mgl64.Vec2{6, 6}}, gfx.White)
}

func scrollingView(win *gfx.Window) (loop.Game, error) {
	view, err := win.NewPixelView(largePixel)
	return loop.Game{Draw: func(f loop.Frame) {
		scroll(&view.Canvas, f, largePixel)
		view.Draw()
	}}, err
}

// scrollingTarget is the usual way to a low resolution.
func scrollingTarget(win *gfx.Window) (loop.Game, error) {
	target, err := win.NewTarget(int(canvas[0]/largePixel), int(canvas[1]/largePixel), gfx.Nearest)
	return loop.Game{Draw: func(f loop.Frame) {
		scroll(&target.Canvas, f, 1)
		win.Sprite(target.Texture(), gfx.Sprite{Position: canvas.Mul(0.5), Size: canvas})
	}}, err
}
