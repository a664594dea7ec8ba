package main

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/examples/platformer/game"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
)

var sky = gfx.RGB(0x1b2440)

type painter struct {
	win   *gfx.Window
	sheet *gfx.Texture
	game  *game.Game

	score     int
	scoreText string
}

func (p *painter) draw(f loop.Frame) {
	g, win := p.game, p.win
	centre, zoom := g.Camera.At(f)
	p.hills(centre)

	win.SetCamera(centre, zoom)
	p.level()
	for _, platform := range g.Platforms {
		for x := -1.0; x <= 1; x++ {
			p.sprite(plank, platform.At(f).Position.Add(mgl64.Vec2{x * game.Tile, 5}), 1)
		}
	}
	for _, c := range g.Coins {
		if c.Alive() {
			p.sprite(coin, c.Position(), math.Cos(3*f.Now.Seconds()))
		}
	}
	pose := standing
	if !g.Hero.OnGround() || g.Hero.Velocity()[0] != 0 && f.Tick/6%2 == 0 {
		pose = striding
	}
	p.sprite(pose, g.Hero.At(f).Position, g.Facing)
	win.ResetCamera()

	if p.scoreText == "" || p.score != g.Score {
		p.score, p.scoreText = g.Score, fmt.Sprintf("%d / %d", g.Score, len(g.Coins))
	}
	p.sprite(coin, mgl64.Vec2{28, 14}, 1)
	win.Text(p.scoreText, mgl64.Vec2{38, 18}, 11, gfx.White)
	switch {
	case f.Loop.Paused():
		p.banner("Paused. Press P to go on.")
	case g.Won:
		p.banner("You made it! Press Enter to play again.")
	case f.Time < 4*time.Second:
		win.Text("Arrows run, Space jumps, P pauses", mgl64.Vec2{244, 17}, 8, gfx.White.Fade(0.6))
	}
}

// hills draws a parallax background: they move at a fraction of the camera's speed, which makes them look far away.
func (p *painter) hills(camera mgl64.Vec2) {
	p.win.Circle(mgl64.Vec2{300, 52}, 14, gfx.RGB(0xe9edf7).Fade(0.85))
	for layer, color := range [...]gfx.Color{gfx.RGB(0x222d50), gfx.RGB(0x2a3860)} {
		near := float64(layer + 1)
		p.win.SetCamera(game.View.Mul(0.5).Add(camera.Mul(0.15*near)), 1)
		for i := range 9 {
			p.win.Circle(mgl64.Vec2{float64(110*i) + 45*near, 190 + 40*near + float64(i*37%30)}, 90, color)
		}
	}
}

func (p *painter) level() {
	for row, line := range game.Level {
		for column, tile := range line {
			at := game.Centre(column, row)
			switch {
			case tile == '#' && row > 0 && game.Level[row-1][column] != '#' && game.Level[row-1][column] != '^':
				p.sprite(grass, at, 1)
			case tile == '#':
				p.sprite(earth, at, 1)
			case tile == '=':
				p.sprite(plank, at, 1)
			case tile == '^':
				p.sprite(spikes, at, 1)
			case tile == 'F':
				p.sprite(pennant, at, 1)
			}
		}
	}
}

// sprite draws a cell of the sheet, at a share of its width. A negative one mirrors it.
func (p *painter) sprite(c cell, at mgl64.Vec2, width float64) {
	source := c.bounds()
	size := mgl64.Vec2{2 * width * float64(source.Dx()), 2 * float64(source.Dy())}
	p.win.Sprite(p.sheet, gfx.Sprite{Source: source, Position: at, Size: size})
}

func (p *painter) banner(text string) {
	middle := game.View.Mul(0.5)
	width := p.win.TextWidth(text, 12)
	p.win.RoundRect(middle, mgl64.Vec2{width + 28, 32}, 0, 6, gfx.RGB(0x10141f).Fade(0.9))
	p.win.Text(text, middle.Add(mgl64.Vec2{-width / 2, 4}), 12, gfx.White)
}
