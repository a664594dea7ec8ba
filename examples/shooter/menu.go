package main

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/examples/shooter/game"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

const longestName = 14

type item struct {
	label string
	do    func() error
}

type menu struct {
	name, notice string
	items        []item
	chosen       int
	cursor       mgl64.Vec2
}

func button(index int) gfx.Bounds {
	return gfx.Around(mgl64.Vec2{game.View[0] / 2, 104 + 16*float64(index)}, mgl64.Vec2{110, 14})
}

func (m *menu) update(in *input.State) {
	m.name = in.Edit(m.name, longestName)
	if in.Repeated(input.KeyDown) {
		m.chosen = (m.chosen + 1) % len(m.items)
	}
	if in.Repeated(input.KeyUp) {
		m.chosen = (m.chosen + len(m.items) - 1) % len(m.items)
	}
	// A press that is consumed never reaches a step, so the click on "Resume" does not fire.
	confirmed, moved := in.Consume(input.KeyEnter), m.cursor != in.Cursor()
	m.cursor = in.Cursor()
	for i := range m.items {
		if !button(i).Contains(m.cursor) {
			continue
		}
		if clicked := in.Consume(input.MouseLeft); clicked || moved {
			m.chosen, confirmed = i, confirmed || clicked
		}
	}
	if in.Pressed(input.KeyEscape) && m.items[0].label == "Resume" {
		m.chosen, confirmed = 0, true
	}
	if !confirmed {
		return
	}
	if err := m.items[m.chosen].do(); err != nil {
		m.notice = err.Error()
	}
}

func (m *menu) draw(p *painter, f loop.Frame) {
	win, middle := p.win, game.View[0]/2
	write := func(text string, y, size float64, color gfx.Color) gfx.Bounds {
		style := gfx.TextStyle{Font: p.font, Size: size, Align: gfx.Centre, Wrap: 170}
		win.StyledText(text, mgl64.Vec2{middle, y}, style, color)
		return win.TextBounds(text, mgl64.Vec2{middle, y}, style)
	}
	win.RoundRect(game.View.Mul(0.5), mgl64.Vec2{184, 200}, 0, 6, night.Fade(0.88))
	win.Glow(mgl64.Vec2{middle, 36}, 70, amber.Fade(0.22))
	write("GLOWWORM", 42, 24, amber)
	keys := win.KeyName(input.KeyW) + win.KeyName(input.KeyA) + win.KeyName(input.KeyS) + win.KeyName(input.KeyD)
	write(keys+" moves, the mouse aims and fires", 55, 6, mist)
	write("Page Up and Page Down resize the window", 63, 6, mist.Fade(0.6))

	win.RoundRect(mgl64.Vec2{middle, 78}, mgl64.Vec2{110, 16}, 0, 3, mist.Fade(0.15))
	if m.name == "" {
		write("Type your name", 81, 8, mist.Fade(0.6))
	} else if typed := write(m.name, 81, 9, gfx.White); f.Now%time.Second < time.Second/2 {
		win.Rect(mgl64.Vec2{typed.Max[0] + 1, 78}, mgl64.Vec2{1, 10}, 0, amber)
	}

	for i, item := range m.items {
		bounds, ink := button(i), gfx.White
		if i == m.chosen {
			win.RoundRect(bounds.Centre(), bounds.Size(), 0, 3, amber)
			ink = night
		}
		write(item.label, bounds.Centre()[1]+3, 9, ink)
	}
	write(m.notice, 188, 6, rose)
}
