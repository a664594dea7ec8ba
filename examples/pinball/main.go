// Pinball has a curved wall of capsules, bumpers that kick, flippers that turn, and sensors.
// The arrows, or A and D, flip. Until one is pressed the table plays itself.
package main

import (
	"context"
	"log"
	"strconv"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
)

// glowTicks is how long what was hit glows.
const glowTicks = 30

var (
	felt, dim = gfx.RGB(0x1a2342), gfx.RGB(0x8793b2)
	colors    = [...]gfx.Color{
		rail: gfx.RGB(0x56679c), flipper: gfx.RGB(0xffc45c), bumper: gfx.RGB(0xff7a85),
		slingshot: gfx.RGB(0x6ea8ff), target: gfx.RGB(0x5fe0b0), ball: gfx.White,
	}
)

func (t *table) draw(win *gfx.Window, f loop.Frame) {
	win.SetCamera(vec{0, 355}, 1)
	win.RoundRect(vec{0, 500}, vec{2 * halfWidth, 960}, 0, halfWidth, felt)
	for body := range t.world.Bodies() {
		t.drawBody(win, f, body)
	}
	win.ResetCamera()
	win.Text("SCORE", vec{130, 300}, 18, dim)
	win.Text(strconv.Itoa(t.score), vec{130, 356}, 56, gfx.White)
	win.Text("BEST", vec{980, 300}, 18, dim)
	win.Text(strconv.Itoa(max(t.best, t.score)), vec{980, 356}, 56, colors[flipper])
	win.Text("The arrows, or A and D, flip.", vec{28, 40}, 18, dim)
}

func (t *table) drawBody(win *gfx.Window, f loop.Frame, body entities.Body) {
	from, to := body.Ends(body.At(f))
	width, color, glow := body.Size()[1], colors[body.Tag()], 0.0
	if tick, hit := t.lastHit[body]; hit && points[body.Tag()] > 0 {
		glow = max(0, 1-(float64(f.Tick-tick)+f.Alpha)/glowTicks)
	}
	if glow > 0 {
		win.Line(from, to, width+44*(1-glow), color.Fade(0.5*glow))
		color = entities.BlendColor(color, gfx.White, 0.7*glow)
	}
	switch body.Tag() {
	case target:
		win.Ring(from, width/2, 3, color)
		win.Circle(from, 4, color)
	case bumper:
		win.Circle(from, width/2, color)
		win.Ring(from, width/3, 4, felt)
	default:
		win.Line(from, to, width, color)
	}
}

func run() error {
	win, err := gfx.Open(gfx.Options{Title: "Pinball"})
	if err != nil {
		return err
	}
	defer win.Close()
	t := newTable()
	return loop.Run(context.Background(), win, loop.Game{FixedUpdate: t.step, Draw: func(f loop.Frame) { t.draw(win, f) }})
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
