package main

import (
	"image"

	"golang.org/x/image/draw"

	"github.com/evenstep/evenstep/examples/shooter/game"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop/input"
)

const title = "Glowworm"

// A zoom is the window's size, as a multiple of the canvas's.
const leastZoom, firstZoom, mostZoom = 1, 3, 10

func sizeAt(zoom int) (width, height int) { return zoom * int(game.View[0]), zoom * int(game.View[1]) }

func openWindow() (*gfx.Window, error) {
	width, height := sizeAt(firstZoom)
	return gfx.Open(gfx.Options{
		Title: title, AppID: "org.example.Glowworm", Icon: icon(),
		Size: game.View, Width: width, Height: height, WholePixels: true, Background: night,
	})
}

// icon is the hero, magnified here, as a desktop would blur it.
func icon() image.Image {
	large := image.NewRGBA(image.Rect(0, 0, 64, 64))
	hero := image.Rect(heroCell*game.Tile, 0, (heroCell+1)*game.Tile, game.Tile)
	draw.NearestNeighbor.Scale(large, large.Rect, spriteSheet(), hero, draw.Src, nil)
	return large
}

func (a *app) updateWindow(in *input.State) {
	if focused := a.win.Focused(); focused != a.focused {
		a.focused = focused
		a.setAway(!focused)
	}
	if in.Pressed(input.KeyPageUp) {
		a.setZoom(a.zoom + 1)
	}
	if in.Pressed(input.KeyPageDown) {
		a.setZoom(a.zoom - 1)
	}
}

func (a *app) setZoom(zoom int) {
	a.zoom = min(max(zoom, leastZoom), mostZoom)
	if err := a.win.SetWindowSize(sizeAt(a.zoom)); err != nil {
		a.menu.notice = err.Error()
	}
}

// setAway stops the music and the game when the player leaves. The game then waits in its menu.
func (a *app) setAway(away bool) {
	a.sounds.setMusic(!away && a.win.Focused())
	if away && *replayPath == "" && !a.loop.Paused() {
		a.openMenu()
	}
}
