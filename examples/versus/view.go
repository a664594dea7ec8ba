package main

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/versus/game"
	"github.com/evenstep/evenstep/examples/versus/peer"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
)

type vec = mgl64.Vec2

var (
	night, ice, marking = gfx.RGB(0x0b0f1c), gfx.RGB(0x141c38), gfx.RGB(0x27335e)
	dim, amber          = gfx.RGB(0x8793b2), gfx.RGB(0xffc45c)
	seatColors          = [...]gfx.Color{gfx.RGB(0x4fd8f0), gfx.RGB(0xff6f91)}
)

func colorOf(tag game.Tag) gfx.Color {
	if seat, owned := tag.Seat(); owned {
		return seatColors[seat]
	}
	return amber
}

// view draws one peer's game.
type view struct {
	win     *gfx.Window
	peer    *peer.Peer
	caption string
	outline []vec
	effects effects

	rollbacks [chartFrames]int // how many ticks each of the latest frames resimulated, by its number
	stalled   time.Duration    // since the last step
}

func newView(win *gfx.Window, p *peer.Peer, caption string) *view {
	return &view{win: win, peer: p, caption: caption, outline: game.Outline()}
}

func (v *view) update(f loop.Frame) {
	v.effects.advance(f.Real)
	v.effects.extendTrail(v.peer.At(v.peer.Game.Puck, f), f.Now)
	v.rollbacks[f.Number%chartFrames] = v.peer.Resimulated
	v.stalled += f.Real
	if f.Steps > 0 {
		v.stalled = 0
	}
}

func (v *view) draw(f loop.Frame) {
	const roomForScore = 10 // The rink is this far below the middle of the canvas.
	v.win.SetCamera(vec{0, -roomForScore}, 1)
	v.drawRink()
	v.drawTrail(f)
	for body := range v.peer.Game.World.Bodies() {
		if game.TagOf(body).IsShot() {
			v.drawShot(body, f)
		}
	}
	v.drawPuck(f)
	for seat := range seatColors {
		v.drawStriker(seat, f)
	}
	v.win.SetBlend(gfx.Add)
	v.win.Particles(&v.effects.sparks)
	v.win.SetBlend(gfx.Over)
	v.win.ResetCamera()
	v.drawHUD(f)
}

func (v *view) drawRink() {
	const lineWidth, wallWidth, centreCircle = 3, 6, 80
	win := v.win
	win.RoundRect(vec{}, vec{2 * game.HalfLength, 2 * game.HalfWidth}, 0, game.CornerRadius, ice)
	const dotSpacing, lastColumn, lastRow = 45, 11.0, 5.0
	for x := -lastColumn; x <= lastColumn; x++ {
		for y := -lastRow; y <= lastRow; y++ {
			if inCorner := math.Abs(x) == lastColumn && math.Abs(y) == lastRow; !inCorner {
				win.Circle(vec{x, y}.Mul(dotSpacing), 1.5, marking)
			}
		}
	}
	win.Line(vec{0, -game.HalfWidth}, vec{0, game.HalfWidth}, lineWidth, marking)
	win.Circle(vec{}, centreCircle, ice)
	win.Ring(vec{}, centreCircle, lineWidth, marking)

	for seat, color := range seatColors {
		side := game.Side(seat)
		win.Glow(vec{side * game.HalfLength, 0}, 220, color.Fade(0.22))
		win.Rect(vec{side * (game.HalfLength + game.GoalDepth/2), 0}, vec{game.GoalDepth, 2 * game.HalfGoal}, 0, color.Fade(0.16))
		win.Line(vec{side * game.HalfLength, -game.HalfGoal}, vec{side * game.HalfLength, game.HalfGoal}, lineWidth, color.Fade(0.35))
		wall := entities.BlendColor(color, seatColors[v.effects.scorer], v.effects.cheer())
		for _, vertical := range [...]float64{-1, 1} {
			for i := range v.outline[1:] {
				win.Line(game.Mirrored(v.outline[i], seat, vertical), game.Mirrored(v.outline[i+1], seat, vertical), wallWidth, wall)
			}
		}
	}
}

// drawTrail draws opaque lines that fade into the ice, as translucent ones would show where they overlap.
func (v *view) drawTrail(f loop.Frame) {
	trail, width := v.effects.trail, v.peer.Game.Puck.Size()[0]
	for i := 1; i < len(trail); i++ {
		fresh := 1 - float64(f.Now-trail[i].at)/float64(trailTime)
		v.win.Line(trail[i-1].position, trail[i].position, 0.8*width*fresh, entities.BlendColor(ice, amber, 0.4*fresh))
	}
}

func (v *view) drawPuck(f loop.Frame) {
	puck := v.peer.Game.Puck
	at, radius := v.peer.At(puck, f), puck.Size()[0]/2
	v.win.Glow(at, 4*radius, amber.Fade(0.6))
	v.win.Circle(at, radius, amber)
	v.win.Circle(at, 0.6*radius, gfx.White)
}

func (v *view) drawShot(shot entities.Body, f loop.Frame) {
	const streak = 0.035 // seconds of travel
	at, width, color := v.peer.At(shot, f), shot.Size()[0], colorOf(game.TagOf(shot))
	v.win.Line(at.Sub(shot.Velocity().Mul(streak)), at, 0.7*width, color.Fade(0.6))
	v.win.Glow(at, 3*width, color)
	v.win.Circle(at, width/2, gfx.White)
}

func (v *view) drawStriker(seat int, f loop.Frame) {
	striker, player, color := v.peer.Game.Strikers[seat], &v.peer.Game.Players[seat], seatColors[seat]
	at, radius := v.peer.At(striker, f), striker.Size()[0]/2
	gun := entities.Rotate(vec{radius, 0}, player.Aim.At(f))
	v.win.Glow(at, 3*radius, color.Fade(0.55))
	v.win.Circle(at, radius, night)
	v.win.Ring(at, radius, 5, color)
	v.win.Line(at, at.Add(gun.Mul(1.15)), 9, color)
	v.win.Circle(at, 0.45*radius, color)
	v.win.Circle(at, 0.25*radius, entities.BlendColor(night, gfx.White, player.Loaded()))
}
