package overlay

import (
	"strings"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
)

type entry struct{ name, meaning string }

var timeKeys = []entry{
	{"I", "next interpolation"}, {"T", "fewer steps; Shift: more"}, {"P", "next pacing"}, {"K", "next frame cap"}, {"L", "lag in each frame"},
	{"J", "aiming, under lag"}, {"F", "freeze for a second"}, {"– =", "slower, faster"},
}

var pauseKeys = []entry{{"Space", "pause"}, {"N", "one step"}}

var viewKeys = []entry{
	{"Enter", "take the tour"}, {"R", "restart the scene"}, {"G", "ghosts: the last two steps"}, {"C", "clearing, or a trail"},
	{"H", "hide the panel"}, {"M", "next monitor"}, {"F11", "fullscreen; Alt-Enter too"}, {"? F1", "this help"}, {"Esc", "close it, or quit"},
}

var words = []entry{
	{"frame", "One picture. Update runs once for each, so how often depends on the monitor and the computer."},
	{"step", "One run of FixedUpdate. All steps are equally long, so the physics is the same on every machine."},
	{"accumulator", "Time that is not simulated yet. Each frame adds its time, and each step takes a fixed amount out."},
	{"alpha", "What is left in the accumulator, as a share of one step."},
	{"interpolation", "Drawing things between their last two steps, alpha of the way. Without it motion is uneven: judder."},
	{"pacing", "What starts each frame: vsync, a timer, the end of the last frame (uncapped), or vsync with low latency."},
	{"vsync", "Waiting for the monitor's next refresh to show a frame. The panel says on, off, checking,\n" +
		"fails (the driver ignores it, so a timer stands in) or not waiting (no frame waits for it)."},
	{"aiming", "Drawing a frame for the time when it is predicted to appear, so that a slow game moves evenly."},
	{"latency", "The time from reading the keys until that frame appears. It is an estimate on some desktops."},
	{"dropped time", "Time that was never simulated: a freeze of over 2 s, a hidden window, or steps that fell behind."},
}

// DrawHelp covers the canvas with the scenes, the keys, and what the panel's words mean. It suits a window of any size.
func (o *Overlay) DrawHelp(s Switches) {
	const left, top, pitch, wordsTop, wordPitch = 48, 76, 27.5, 384, 28
	win, size := o.win, compact.small
	win.Block(gfx.Bounds{Max: win.Size()}, palette.Night)
	heading := func(text string, x, y float64) { win.Text(text, vec{x, y}, compact.title, palette.Amber) }
	row := func(e entry, x, indent, y float64) {
		win.Text(e.name, vec{x, y}, size, palette.Teal)
		win.Text(e.meaning, vec{x + indent, y}, size, palette.Text)
	}

	heading("Scenes", left, top-34)
	for i, kind := range scene.Kinds {
		y, color := top+pitch*float64(i), palette.Text
		if kind.Name == s.Scene.Name {
			color = palette.Amber
		}
		win.Text(o.label.Reset("").Number(float64(scene.Digit(i)), 0).String(), vec{left, y}, size, palette.Teal)
		win.Text(kind.Name, vec{left + 28, y}, size, color)
		win.Text(kind.Summary, vec{left + 118, y}, size, palette.Muted)
	}
	heading("Keys", 590, top-34)
	for i, key := range timeKeys {
		row(key, 590, 74, top+pitch*float64(i))
	}
	if s.CanPause {
		for i, key := range pauseKeys {
			row(key, 590, 74, top+pitch*float64(len(timeKeys)+i))
		}
	}
	for i, key := range viewKeys {
		row(key, 930, 68, top+pitch*float64(i))
	}
	win.Rect(vec{win.Size()[0] / 2, wordsTop - 40}, vec{win.Size()[0] - 2*left, 2}, 0, palette.Line)
	heading("Words", left, wordsTop-4)
	y := float64(wordsTop + wordPitch)
	for _, word := range words {
		row(word, left, 150, y)
		y += wordPitch * float64(1+strings.Count(word.meaning, "\n"))
	}
}
