package gfx

import (
	"image"
	"image/draw"

	"github.com/go-gl/gl/v4.1-core/gl"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

const (
	atlasSide = 2048
	// maxEm is the largest size, in pixels, that is rasterised. Larger text is magnified.
	maxEm = 384
	// Up to preloadEm, a new size gets all of ASCII at once, so that a changing number never allocates.
	preloadEm = 96
)

// glyphs caches rasterised glyphs on the shelves of one texture, and starts over when it is full.
type glyphs struct {
	font  *opentype.Font
	atlas *Texture
	known map[glyphKey]glyph
	next  image.Point
	shelf int // the height of the current one
}

type glyphKey struct {
	r  rune
	em int32
}

type glyph struct {
	source  image.Rectangle
	offset  image.Point
	advance float64
}

func (g *glyphs) init() (err error) {
	g.known = map[glyphKey]glyph{}
	g.atlas = newTexture(image.Rect(0, 0, atlasSide, atlasSide), gl.RED, nil)
	white := [4]int32{gl.RED, gl.RED, gl.RED, gl.RED}
	gl.TexParameteriv(gl.TEXTURE_2D, gl.TEXTURE_SWIZZLE_RGBA, &white[0])
	g.font, err = opentype.Parse(gomedium.TTF)
	return err
}

func (w *Window) glyph(r rune, em int) glyph {
	if g, ok := w.glyphs.known[glyphKey{r, int32(em)}]; ok {
		return g
	}
	if !w.usable() {
		return glyph{}
	}
	face, err := opentype.NewFace(w.glyphs.font, &opentype.FaceOptions{Size: float64(em), DPI: 72})
	if err != nil {
		return glyph{}
	}
	if _, seen := w.glyphs.known[glyphKey{'~', int32(em)}]; !seen && em <= preloadEm {
		for ascii := ' '; ascii <= '~'; ascii++ {
			w.rasterise(face, glyphKey{ascii, int32(em)})
		}
	}
	return w.rasterise(face, glyphKey{r, int32(em)})
}

func (w *Window) rasterise(face font.Face, key glyphKey) glyph {
	ink, mask, maskAt, advance, _ := face.Glyph(fixed.Point26_6{}, key.r)
	g := glyph{advance: float64(advance) / 64}
	if !ink.Empty() {
		padded := image.NewAlpha(ink.Inset(-1))
		draw.Draw(padded, ink, mask, maskAt, draw.Src)
		g.offset, g.source = padded.Rect.Min, w.shelve(padded.Rect.Size())
		gl.BindTexture(gl.TEXTURE_2D, w.glyphs.atlas.name)
		gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
		gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(g.source.Min.X), int32(g.source.Min.Y),
			int32(g.source.Dx()), int32(g.source.Dy()), gl.RED, gl.UNSIGNED_BYTE, gl.Ptr(padded.Pix))
	}
	w.glyphs.known[key] = g
	return g
}

// shelve finds room in the atlas.
func (w *Window) shelve(size image.Point) image.Rectangle {
	g := &w.glyphs
	if g.next.X+size.X > atlasSide {
		g.next, g.shelf = image.Pt(0, g.next.Y+g.shelf), 0
	}
	if g.next.Y+size.Y > atlasSide {
		w.flush()
		clear(g.known)
		g.next, g.shelf = image.Point{}, 0
	}
	room := image.Rectangle{Max: size}.Add(g.next)
	g.next.X, g.shelf = room.Max.X, max(g.shelf, size.Y)
	return room
}
