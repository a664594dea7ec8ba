package view

import (
	"image"
	"math"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

// stripHeight, in canvas units, is that of the two lines of text under a pattern.
const stripHeight = 76

// pixels rounds a length on the canvas to whole pixels, and to one at least.
func (v *View) pixels(units float64) int { return max(1, int(math.Round(units*v.win.PixelsPerUnit()))) }

// exact switches drawing to pixel coordinates, and returns the area that a pattern has.
func (v *View) exact() image.Rectangle {
	v.place(vec{}, 1/v.win.PixelsPerUnit())
	return image.Rect(0, int(v.Top*v.win.PixelsPerUnit()), v.pixels(scene.Size[0]), v.pixels(scene.Size[1]-stripHeight))
}

// fill covers whole pixels, and so has no soft edge.
func (v *View) fill(r image.Rectangle, color gfx.Color) {
	v.win.Rect(vec{float64(r.Min.X+r.Max.X) / 2, float64(r.Min.Y+r.Max.Y) / 2}, vec{float64(r.Dx()), float64(r.Dy())}, 0, color)
}

// repeated calls draw with the left of each of a row of things that has moved by an offset. One comes in as another leaves.
func repeated(area image.Rectangle, offset int64, draw func(left int)) {
	spacing := (area.Dx() + scene.Repeats - 1) / scene.Repeats
	for i := -1; i < scene.Repeats; i++ {
		draw(i*spacing + int(offset%int64(spacing)))
	}
}

// explain writes how to use a pattern and, under it, its state or the cap on frames.
func (v *View) explain(f loop.Frame, use, state string, color gfx.Color) {
	const size, margin = 21, 28
	v.win.ResetCamera()
	v.win.Text(use, vec{margin, scene.Size[1] - 44}, size, palette.Text)
	v.win.Text(state, vec{margin, scene.Size[1] - 15}, size, color)
	if limit := f.Loop.MaxFPS(); limit > 0 {
		const hint = " frames/s: variable refresh works while motion is even"
		right := scene.Size[0] - margin - v.win.TextWidth(hint, size)
		number := v.label.Reset("").Number(limit, 0).String()
		v.win.Text(number, vec{right - v.win.TextWidth(number, size), scene.Size[1] - 15}, size, palette.Amber)
		v.win.Text(hint, vec{right, scene.Size[1] - 15}, size, palette.Amber)
	}
}

func (v *View) skip(s *scene.Skip, f loop.Frame) {
	area, gap := v.exact().Inset(v.pixels(12)), v.pixels(4)
	pitch := image.Pt(area.Dx()/scene.SkipColumns, area.Dy()/scene.SkipRows)
	origin := area.Min.Add(area.Size().Sub(image.Pt(pitch.X*scene.SkipColumns-gap, pitch.Y*scene.SkipRows-gap)).Div(2))
	cell := func(column, row int) image.Rectangle {
		return image.Rectangle{Max: image.Pt(max(pitch.X-gap, 1), max(pitch.Y-gap, 1))}.Add(origin).Add(image.Pt(column*pitch.X, row*pitch.Y))
	}
	// The grid is dark, as an exposure adds it up over every frame, and a lit cell over one.
	for i := range scene.SkipColumns * scene.SkipRows {
		v.fill(cell(i%scene.SkipColumns, i/scene.SkipColumns), gfx.RGB(0))
	}
	lit, state, color := gfx.White, "Valid: Evenstep has missed no refresh.", palette.Teal
	if s.Invalid {
		lit, state, color = palette.Coral, "INVALID: Evenstep missed a refresh, or has no vsync.", palette.Coral
	}
	v.fill(cell(s.Cell()), lit)
	v.explain(f, "Photograph this with an exposure of 1/5 s. A gap in the run of lit cells is a frame that the monitor skipped.", state, color)
}

func (v *View) tear(s *scene.Tear, f loop.Frame) {
	area, width := v.exact(), v.pixels(72)
	repeated(area, s.Offset(), func(left int) { v.fill(image.Rect(left, area.Min.Y, left+width, area.Max.Y), palette.Text) })
	v.explain(f, "Watch the bars' edges: a step in one is a tear. Press P until the pacing is uncapped to see what that looks like.",
		"With vsync, each edge stays straight.", palette.Muted)
}

// The camera's track has a row for each of so many frames in turn.
const trackRows = 4

var greys = [...]gfx.Color{gfx.RGB(0x202020), gfx.RGB(0x707070), gfx.RGB(0xc0c0c0)}

func (v *View) pursuit(s *scene.Pursuit, f loop.Frame) {
	area, row := v.exact(), v.pixels(7)
	track := image.Rect(0, area.Max.Y-trackRows*row, area.Max.X, area.Max.Y)
	height := (track.Min.Y - area.Min.Y) / len(greys)
	for i, grey := range greys {
		lane := image.Rect(0, track.Min.Y-(len(greys)-i)*height, area.Max.X, track.Min.Y-(len(greys)-i-1)*height)
		v.fill(lane, grey)
		repeated(area, s.Offset, func(left int) { v.target(image.Pt(left, (lane.Min.Y+lane.Max.Y)/2)) })
	}
	// Each frame marks one row. Only a camera that keeps pace sees the marks line up.
	v.fill(track, gfx.RGB(0))
	top := track.Min.Y + int(s.Frames%trackRows)*row
	repeated(area, s.Offset, func(left int) {
		for mark := range 5 {
			x := left + mark*v.pixels(16)
			v.fill(image.Rect(x, top, x+v.pixels(2), top+row), gfx.White)
		}
	})
	v.explain(f, "Follow an object with your eyes, or with a camera exposed for 4 frames: the marks line up when it keeps pace.",
		v.label.Reset("Pixels a frame: ").Number(float64(s.Stride), 0).Add(". Trails are the panel's own.").String(), palette.Muted)
}

// target has black, white and colour for a panel to change between, and fine lines to count blur by.
func (v *View) target(left image.Point) {
	unit := v.pixels(8)
	block := func(x, y, width, height int, color gfx.Color) {
		v.fill(image.Rect(x*unit, y*unit, (x+width)*unit, (y+height)*unit).Add(left), color)
	}
	block(0, -4, 8, 8, gfx.RGB(0))
	block(1, -3, 3, 4, gfx.White)
	block(4, -3, 3, 4, palette.Amber)
	line := max(1, unit/4)
	for x := unit; x+line <= 7*unit; x += 2 * line {
		v.fill(image.Rect(x, 2*unit, x+line, 3*unit).Add(left), gfx.White)
	}
}
