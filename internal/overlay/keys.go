package overlay

import (
	"math"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/loop"
)

// drawKeys draws as many keys as fit. A switch is lit while it is on, and a setting while it is not the default.
func (o *Overlay) drawKeys(l *loop.Loop, s Switches) {
	win, size, at := o.win, o.layout.keys, vec{margin, Height - 13}
	key := func(name string, meaning *Label, lit bool) {
		split := at[0] + win.TextWidth(name, size) + size/3
		end := split + win.TextWidth(meaning.String(), size)
		color := palette.Muted
		if lit {
			color = palette.Amber
		}
		if end < win.Size()[0]-margin/2 {
			win.Text(name, at, size, palette.Teal)
			win.Text(meaning.String(), vec{split, at[1]}, size, color)
		}
		at[0] = end + size
	}
	label := &o.label
	key("?", label.Reset("help"), false)
	key("0–9", label.Reset("scene"), false)
	key("I", label.Reset("interpolation: ").Add(s.Interpolation.String()), s.Interpolation != entities.Linear)
	key("T", label.Reset("steps: ").Number(l.Rate(), -1), l.Rate() != 60)
	key("P", label.Reset("pacing: ").Add(l.Pacing().String()), l.Pacing() != loop.VSync)
	label.Reset("cap")
	if l.MaxFPS() > 0 {
		label.Add(": ").Number(math.Round(l.MaxFPS()), 0)
	}
	key("K", label, l.MaxFPS() > 0)
	key("L", label.Reset("lag"), s.Lagging)
	key("J", label.Reset("aiming"), l.Aiming())
	key("C", label.Reset("clearing"), s.Clearing)
	key("G", label.Reset("ghosts"), s.Ghosts)
	if s.CanPause {
		key("Space", label.Reset("pause"), l.Paused())
	}
	key("– =", label.Reset("time: ").Number(l.TimeScale(), -1).Add("×"), l.TimeScale() != 1)
	key("F", label.Reset("freeze"), false)
	key("R", label.Reset("restart"), false)
	key("H", label.Reset("hide"), false)
}
