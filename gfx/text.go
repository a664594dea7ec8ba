package gfx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// lineSpacing is the distance between baselines, in text sizes.
const lineSpacing = 1.3

// Text draws text in the Go font, which covers Latin, Greek and Cyrillic. at is the
// left end of the first baseline, and size is the font's em. Glyphs are made for the
// pixel size that they are shown at. Without a camera they snap to pixels, to be
// crisp; under one they move smoothly with the world.
func (w *Window) Text(text string, at mgl64.Vec2, size float64, color Color) {
	view := w.view()
	em, stretch := emFor(size * view.scale)
	if em == 0 {
		return
	}
	left, y := view.apply(at)
	x := left
	for _, r := range text {
		if r == '\n' {
			x, y = left, y+lineSpacing*size*view.scale
			continue
		}
		g := w.glyph(r, em)
		if !g.source.Empty() {
			penX, penY, scale := x, y, stretch
			if w.camera.scale == 0 && stretch < 1.1 {
				penX, penY, scale = math.Round(x), math.Round(y), 1
			}
			q := quad{halfWidth: float64(g.source.Dx()) * scale / 2, halfHeight: float64(g.source.Dy()) * scale / 2, color: color}
			q.x, q.y = penX+float64(g.offset.X)*scale+q.halfWidth, penY+float64(g.offset.Y)*scale+q.halfHeight
			q.sample(g.source)
			w.add(w.glyphs.atlas, &q)
		}
		x += g.advance * stretch
	}
}

// TextWidth returns the width of the longest line of text, as Text would draw it now.
func (w *Window) TextWidth(text string, size float64) float64 {
	em, _ := emFor(size * w.view().scale)
	if em == 0 {
		return 0
	}
	widest, width := 0.0, 0.0
	for _, r := range text {
		if r == '\n' {
			width = 0
			continue
		}
		width += w.glyph(r, em).advance
		widest = max(widest, width)
	}
	return widest * size / float64(em)
}

// emFor returns the pixel size to rasterise at, or 0, and the factor that is left over.
func emFor(pixels float64) (em int, stretch float64) {
	if !(pixels >= 1) {
		return 0, 0
	}
	rounded := min(math.Round(pixels), maxEm)
	return int(rounded), pixels / rounded
}
