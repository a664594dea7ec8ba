package main

import (
	"cmp"
	"embed"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font/gofont/gomonobold"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/shooter/game"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
)

//go:embed lamp.frag
var files embed.FS

type painter struct {
	win         *gfx.Window
	view, light *gfx.PixelView
	sheet       *gfx.Texture
	lamp        *gfx.Effect
	font        *gfx.Font

	tiles   gfx.Drawing
	effects effects
	seen    []entities.Body
	sight   [240]mgl64.Vec2
}

func newPainter(win *gfx.Window) (*painter, error) {
	p := &painter{win: win}
	var errs [5]error
	p.view, errs[0] = win.NewPixelView(1)
	p.light, errs[1] = win.NewPixelView(1)
	p.sheet, errs[2] = win.NewTexture(spriteSheet(), gfx.Nearest)
	p.lamp, errs[3] = win.NewEffect(files, "lamp.frag")
	p.font, errs[4] = gfx.NewFont(gomonobold.TTF)
	return p, cmp.Or(errs[:]...)
}

func (p *painter) cell(index int, at mgl64.Vec2) gfx.Sprite {
	return gfx.Sprite{Position: at, Source: p.sheet.Cell(game.Tile, game.Tile, index)}
}

// show builds a cave's 40,000 tiles once. A frame pays only for those in sight.
func (p *painter) show(cave *game.Cave) {
	p.tiles, p.effects = gfx.Drawing{}, effects{hitAt: map[entities.Body]float64{}}
	for i := range game.Side * game.Side {
		column, row := i%game.Side, i/game.Side
		cell := floorCell
		switch scatter := (column*column*7 + row*row*13 + column*row) % 23; {
		case cave.RockAround(column, row) == 9:
			cell = rockCell
		case cave.Rock(column, row) && cave.Rock(column, row+1):
			cell = rimCell
		case cave.Rock(column, row):
			cell = cliffCell
		case scatter == 1:
			cell = pebbleCell
		case scatter < 8 && cave.RockAround(column, row) > 0:
			cell = mossCell
		}
		p.tiles.Sprite(p.sheet, p.cell(cell, game.Centre(column, row)))
	}
}

func (p *painter) draw(f loop.Frame, g *game.Game) {
	hero := g.World.Body(g.Hero).At(f).Position
	centre, zoom := g.Camera.At(f)
	centre = centre.Add(p.effects.shake())
	view := p.view
	view.Clear(night)
	view.SetCamera(centre, zoom)
	view.Drawing(&p.tiles)
	p.seen = g.World.QueryBox(p.seen[:0], centre, view.Visible().Size(), game.Enemies|game.Shot|game.Spore)
	p.enemies(f, g, hero)

	p.drawLight(f, g, hero, centre)
	view.ResetCamera()
	view.SetBlend(gfx.Multiply)
	view.Sprite(p.light.Texture(), gfx.Sprite{Position: game.View.Mul(0.5), Effect: p.lamp})

	view.SetCamera(centre, zoom)
	view.SetBlend(gfx.Add)
	view.Glow(hero, 30, amber.Fade(0.3))
	p.bullets(f)
	view.Particles(&p.effects.sparks)
	view.Draw()

	// The camera follows the hero, who would wobble against it if snapped to the large pixels.
	p.win.SetCamera(centre, zoom)
	sprite := p.cell(heroCell, hero)
	if g.Reeling() {
		sprite.Flash = gfx.White.Fade(0.7)
	}
	p.win.Sprite(p.sheet, sprite)
	p.win.ResetCamera()
	if !f.Loop.Paused() {
		p.status(f, g)
	}
}

func (p *painter) enemies(f loop.Frame, g *game.Game, hero mgl64.Vec2) {
	const stepsAPose = 10
	for _, b := range p.seen {
		if at := b.At(f).Position; game.Is(b, game.Enemies) {
			cell := crawlerCell
			if game.Is(b, game.Spitter) {
				cell = spitterCell
			}
			sprite := p.cell(cell+int((uint64(g.Steps)+uint64(b.ID()))/stepsAPose%2), at)
			sprite.Flash = gfx.White.Fade(p.effects.flash(b))
			if !g.Sees(hero, at) {
				sprite.Opacity = gfx.Times(0.4)
			}
			p.view.Sprite(p.sheet, sprite)
		}
	}
}

// drawLight fills what the hero can see, and a little of the rock beyond.
func (p *painter) drawLight(f loop.Frame, g *game.Game, hero, centre mgl64.Vec2) {
	const intoRock = 6
	for i := range p.sight {
		way := entities.Rotate(mgl64.Vec2{1, 0}, 2*math.Pi*float64(i)/float64(len(p.sight)))
		p.sight[i] = hero.Add(way.Mul(game.Sight))
		if hit, blocked := g.World.CastRay(hero, p.sight[i], game.Rock); blocked {
			p.sight[i] = hit.Point.Add(way.Mul(intoRock))
		}
	}
	p.light.Clear(gfx.Color{A: 1})
	p.light.SetCamera(centre, 1)
	p.light.Polygon(p.sight[:], gfx.RGB(0xd8b684))
	p.lamp.Set("lamp", hero[0]-centre[0], hero[1]-centre[1])
	p.lamp.Set("flicker", 8*math.Sin(2*f.Now.Seconds()))
}

func (p *painter) bullets(f loop.Frame) {
	for _, b := range p.seen {
		switch at := b.At(f).Position; {
		case game.Is(b, game.Shot):
			p.view.Glow(at, 7, amber.Fade(0.6))
			p.view.Line(at, at.Sub(b.Velocity().Mul(0.015)), 1, gfx.White)
		case game.Is(b, game.Spore):
			p.view.Glow(at, 8, rose.Fade(0.7))
			p.view.Circle(at, 1.3, gfx.RGB(0xffb0c8))
		}
	}
}

func (p *painter) status(f loop.Frame, g *game.Game) {
	win, style := p.win, gfx.TextStyle{Font: p.font, Size: 8}
	win.Block(gfx.Bounds{Max: mgl64.Vec2{game.View[0], 15}}, night.Fade(0.7))
	win.StyledText(g.Name, mgl64.Vec2{6, 10.5}, style, gfx.White)
	for i := range game.FullHealth {
		color := rose
		if i >= g.Health {
			color = mist.Fade(0.25)
		}
		win.RoundRect(mgl64.Vec2{game.View[0]/2 + 7*(float64(i)-5.5), 7.5}, mgl64.Vec2{5, 5}, 0, 1, color)
	}
	style.Align = gfx.Right
	win.StyledText(strconv.Itoa(g.Score), mgl64.Vec2{game.View[0] - 6, 10.5}, style, amber)
	if win.Cursor() == gfx.CursorHidden {
		win.Ring(f.Input.Cursor(), 3.5, 0.7, gfx.White)
	}
}
