package overlay

import (
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
)

type entry struct{ name, meaning string }

var timeKeys = []entry{
	{"I", "next way to blend"}, {"T", "next step rate"}, {"P", "next pacing"}, {"K", "next frame cap"}, {"L", "lag in each frame"},
	{"J", "aiming, under lag"}, {"F", "freeze for a second"}, {"– =", "slower, faster"}, {"Space", "pause"}, {"N", "one step"},
}

var viewKeys = []entry{
	{"R", "restart the scene"}, {"G", "ghosts: the last two steps"}, {"C", "clearing, or a trail"}, {"H", "hide the panel"},
	{"M", "next monitor"}, {"F11", "fullscreen; Alt-Enter too"}, {"? F1", "this help"}, {"Esc", "close it, or quit"},
}

var words = []entry{
	{"step", "One advance of the physics. All are equally long, so the result is the same on every machine."},
	{"alpha", "Time that is left over after the last step, as a share of one. A frame blends the last two steps by it."},
	{"dropped", "Time that was never simulated: a freeze of over 2 s, a hidden window, or steps that could not keep up."},
	{"latency", "From reading the keys until that frame is on the screen. It is estimated if the desktop does not tell."},
	{"aiming", "Drawing a slow frame for the refresh that will show it, so that motion stays even."},
	{"vsync", "holds: the monitor paces the frames.   checking: not known yet.   off: the pacing does not ask for it.\n" +
		"fails: the driver ignores it, so a timer stands in.   not waiting: it is asked for, and no frame waits on it."},
}

// DrawHelp covers the canvas with the scenes, the keys, and what the panel's words mean. It suits a window of any size.
func (o *Overlay) DrawHelp(current scene.Kind) {
	const left, top, pitch, wordsTop = 48, 84, 32, 452
	win, size := o.win, compact.small
	win.Block(gfx.Bounds{Max: win.Size()}, palette.Night)
	heading := func(text string, x, y float64) { win.Text(text, vec{x, y}, compact.title, palette.Amber) }
	row := func(e entry, x, indent, y float64) {
		win.Text(e.name, vec{x, y}, size, palette.Teal)
		win.Text(e.meaning, vec{x + indent, y}, size, palette.Text)
	}

	heading("Scenes", left, top-38)
	for i, kind := range scene.Kinds {
		y, color := top+pitch*float64(i), palette.Text
		if kind.Name == current.Name {
			color = palette.Amber
		}
		win.Text(o.label.Reset("").Number(float64(scene.Digit(i)), 0).String(), vec{left, y}, size, palette.Teal)
		win.Text(kind.Name, vec{left + 28, y}, size, color)
		win.Text(kind.Summary, vec{left + 118, y}, size, palette.Muted)
	}
	heading("Keys", 590, top-38)
	for i, key := range timeKeys {
		row(key, 590, 74, top+pitch*float64(i))
	}
	for i, key := range viewKeys {
		row(key, 910, 58, top+pitch*float64(i))
	}
	win.Rect(vec{win.Size()[0] / 2, wordsTop - 50}, vec{win.Size()[0] - 2*left, 2}, 0, palette.Line)
	heading("Words", left, wordsTop-8)
	for i, word := range words {
		row(word, left, 118, wordsTop+34*float64(i+1))
	}
}
