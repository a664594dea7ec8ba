package main

import (
	"fmt"
	"strconv"
	"time"

	"github.com/evenstep/evenstep/examples/versus/game"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
)

const (
	// chartFrames is how many frames the chart of rollbacks shows.
	chartFrames = 120
	// noticeableWait is how long the game stands still before it says why.
	noticeableWait = 300 * time.Millisecond

	margin, smallText   = 44, 17
	topLine, bottomLine = 52, 690 // baselines
)

func (v *view) drawHUD(f loop.Frame) {
	right := v.win.Size()[0] - margin
	v.drawScore()
	v.text("The arrows or WASD move. Space shoots.", vec{margin, topLine}, smallText, gfx.Left, dim)
	v.text(v.caption, vec{right, topLine}, smallText, gfx.Right, dim)
	v.drawRollbacks(f)
	status := fmt.Sprintf("Predicted ticks: %d     Speed: %.1f%%", v.peer.Session.Predicted(), 100*f.Loop.TimeScale())
	v.text(status, vec{right, bottomLine}, smallText, gfx.Right, dim)
	if message, color := v.banner(); message != "" {
		const size, height = 36, 84
		centre := vec{v.win.Size()[0] / 2, 210}
		v.win.RoundRect(centre, vec{v.win.TextWidth(message, size) + height, height}, 0, height/2, night.Fade(0.85))
		v.text(message, centre.Add(vec{0, size / 3}), size, gfx.Centre, color)
	}
}

// drawScore draws the confirmed score, which never goes back.
func (v *view) drawScore() {
	const baseline, pipSpacing = 66, 17
	middle := v.win.Size()[0] / 2
	for seat, player := range v.peer.Session.Confirmed().Players {
		side, color := game.Side(seat), seatColors[seat]
		v.text(strconv.Itoa(player.Score), vec{middle + side*42, baseline}, 56, gfx.Centre, color)
		for pip := range game.WinningScore {
			at := vec{middle + side*(92+pipSpacing*float64(pip)), baseline - 6}
			if pip < player.Score {
				v.win.Circle(at, 5.5, color)
			} else {
				v.win.Circle(at, 5.5, marking)
			}
		}
		v.text(v.nameOf(seat), vec{middle + side*126, baseline - 24}, smallText, gfx.Centre, color)
	}
	v.win.Line(vec{middle, baseline - 36}, vec{middle, baseline - 2}, 2, marking)
}

func (v *view) nameOf(seat int) string {
	if seat == v.peer.Seat {
		return "You"
	}
	return "They"
}

// drawRollbacks draws a bar for each of the latest frames, as high as the ticks that it resimulated.
func (v *view) drawRollbacks(f loop.Frame) {
	const left, barSpacing, tickHeight = margin + 96, 3, 3
	v.text("Rollbacks", vec{margin, bottomLine}, smallText, gfx.Left, dim)
	v.win.Line(vec{left, bottomLine}, vec{left + chartFrames*barSpacing, bottomLine}, 2, marking)
	for i := range int64(chartFrames) {
		if ticks := v.rollbacks[(f.Number+1+i)%chartFrames]; ticks > 0 {
			x := float64(left + i*barSpacing)
			v.win.Line(vec{x, bottomLine}, vec{x, float64(bottomLine - ticks*tickHeight)}, 2, amber)
		}
	}
}

// banner returns what to say over the rink, if anything.
func (v *view) banner() (string, gfx.Color) {
	session, scorer := v.peer.Session, v.effects.scorer
	switch {
	case session.Err() != nil:
		return session.Err().Error(), amber
	case v.stalled > noticeableWait:
		return "Waiting for the other player", gfx.White
	case v.effects.cheerLeft == 0:
		return "", gfx.White
	case session.Confirmed().Players[scorer].Score == game.WinningScore:
		return v.nameOf(scorer) + " win the round!", seatColors[scorer]
	}
	return v.nameOf(scorer) + " score!", seatColors[scorer]
}

func (v *view) text(text string, at vec, size float64, align gfx.Align, color gfx.Color) {
	v.win.StyledText(text, at, gfx.TextStyle{Size: size, Align: align}, color)
}
