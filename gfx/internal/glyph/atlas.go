package glyph

import (
	"image"
	"image/draw"
	"slices"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

const (
	// AtlasSide is the width and height of the atlas, in texels.
	AtlasSide = 2048
	// The atlas starts with room for usualGlyphs, each up to usualSide across, and allocates only beyond that.
	usualGlyphs, usualSide = 1 << 12, 256
)

// Glyph is a picture in the atlas. Its Source is empty if it has no ink.
type Glyph struct {
	Source image.Rectangle
	Offset image.Point // of its top left corner from the pen
}

// Atlas packs rasterised glyphs into one texture by shelf packing, and starts over when that is full.
type Atlas struct {
	upload func(part image.Rectangle, pixels []byte)
	full   func()

	known map[key]Glyph
	next  image.Point
	shelf int // the height of the current shelf, or row

	rasteriser *vector.Rasterizer
	mask       image.Alpha
}

type key struct {
	font  uint64 // its id, as a pointer would keep it from being freed
	index sfnt.GlyphIndex
	em    int32
}

// NewAtlas makes an atlas that calls upload with each new glyph, and full before it overwrites old ones.
func NewAtlas(upload func(part image.Rectangle, pixels []byte), full func()) *Atlas {
	a := &Atlas{upload: upload, full: full, known: make(map[key]Glyph, usualGlyphs), rasteriser: vector.NewRasterizer(usualSide, usualSide)}
	a.mask.Pix = make([]byte, usualSide*usualSide)
	return a
}

// Find returns a glyph at a size in pixels, if it is in the atlas.
func (a *Atlas) Find(f *Font, index sfnt.GlyphIndex, em int) (Glyph, bool) {
	g, known := a.known[key{f.id, index, int32(em)}]
	return g, known
}

// Add rasterises a glyph. One that is damaged or absurdly large has no ink.
func (a *Atlas) Add(f *Font, index sfnt.GlyphIndex, em int) (g Glyph) {
	outline, _ := f.file.LoadGlyph(&f.buffer, index, fixed.I(em), nil)
	bounds := outline.Bounds()
	ink := image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil())
	padded := ink.Inset(-1)
	if !ink.Empty() && max(padded.Dx(), padded.Dy()) <= AtlasSide {
		a.rasterise(outline, padded)
		g = Glyph{a.shelve(padded.Size()), padded.Min}
		a.upload(g.Source, a.mask.Pix)
	}
	a.known[key{f.id, index, int32(em)}] = g
	return g
}

func (a *Atlas) rasterise(outline sfnt.Segments, within image.Rectangle) {
	size, r := within.Size(), a.rasteriser
	r.Reset(size.X, size.Y)
	r.DrawOp = draw.Src
	for _, segment := range outline {
		var x, y [3]float32
		for i, p := range segment.Args {
			x[i], y[i] = float32(p.X-fixed.I(within.Min.X))/64, float32(p.Y-fixed.I(within.Min.Y))/64
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			r.MoveTo(x[0], y[0])
		case sfnt.SegmentOpLineTo:
			r.LineTo(x[0], y[0])
		case sfnt.SegmentOpQuadTo:
			r.QuadTo(x[0], y[0], x[1], y[1])
		case sfnt.SegmentOpCubeTo:
			r.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	a.mask = image.Alpha{Pix: slices.Grow(a.mask.Pix[:0], size.X*size.Y)[:size.X*size.Y], Stride: size.X, Rect: image.Rectangle{Max: size}}
	r.Draw(&a.mask, a.mask.Rect, image.Opaque, image.Point{})
}

// shelve finds room for a glyph.
func (a *Atlas) shelve(size image.Point) image.Rectangle {
	if a.next.X+size.X > AtlasSide {
		a.next, a.shelf = image.Pt(0, a.next.Y+a.shelf), 0
	}
	if a.next.Y+size.Y > AtlasSide {
		a.full()
		clear(a.known)
		a.next, a.shelf = image.Point{}, 0
	}
	room := image.Rectangle{Max: size}.Add(a.next)
	a.next.X, a.shelf = room.Max.X, max(a.shelf, size.Y)
	return room
}
