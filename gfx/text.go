package gfx

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/batch"
	"github.com/evenstep/evenstep/gfx/internal/glyph"
)

const (
	// lineSpacing is the usual distance between baselines, in text sizes.
	lineSpacing = 1.3
	// maxSnapStretch is how much larger than its glyphs text may be, and still be drawn with them pixel for pixel.
	maxSnapStretch = 1.1
	// subpixels is the parts of a pixel in which a font's outlines are measured.
	subpixels = 64
)

// Font is a TrueType or OpenType font. It needs no window, and holds no GPU memory of its own.
// The garbage collector frees one that is no longer used.
//
// Text is kerned but not shaped: each character is one glyph, from left to right. That suits Latin,
// Greek, Cyrillic, Chinese, Japanese and Korean. It does not suit Arabic, Hebrew, Thai, Khmer, Tibetan,
// Myanmar or the scripts of India, and there are no ligatures or colour emoji.
type Font struct{ parsed *glyph.Font }

// NewFont reads a TTF or OTF file, or the first font of a collection. It keeps data, which must not change.
func NewFont(data []byte) (*Font, error) {
	if bytes.HasPrefix(data, []byte("wOF")) {
		return nil, errors.New("the font is a WOFF file; convert it to TTF or OTF")
	}
	parsed, err := glyph.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("the font is not a whole TTF or OTF file of outlines: %w", err)
	}
	return &Font{parsed}, nil
}

// Align says which part of each line is at the point that text is drawn at.
type Align int

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// share is how much of a line is left of its point.
func (a Align) share() float64 { return float64(a) / float64(Right) }

// TextStyle says how text is laid out. A line breaks at the same word at any window size and zoom.
type TextStyle struct {
	Font  *Font   // the default is the Go font, which covers Latin, Greek and Cyrillic
	Size  float64 // the font size: its em, in canvas or world units
	Align Align
	// Wrap, if set, is the width at which text is word-wrapped. A line breaks by Unicode's rules, and inside a word only if it must.
	Wrap float64
	// LineSpacing is the distance between baselines, as a multiple of Size. The default is 1.3.
	LineSpacing float64
}

// Text draws text in the Go font, which covers Latin, Greek and Cyrillic. at is the
// left end of the first baseline, and size is the font's em. Glyphs are made for the
// pixel size that they are shown at. Without a camera they snap to pixels, to be
// crisp; under one, or while their size changes, they move smoothly. Tab stops are two ems apart.
func (c *Canvas) Text(text string, at mgl64.Vec2, size float64, color Color) {
	if pen, ok := c.plainPen(size); ok {
		c.write(pen, text, at, TextStyle{Size: size}, color)
	}
}

// TextWidth returns the width of the longest line of text, as Text would draw it now.
func (c *Canvas) TextWidth(text string, size float64) float64 {
	pen, ok := c.plainPen(size)
	if !ok {
		return 0
	}
	return measure(pen, text, TextStyle{Size: size}).Size()[0]
}

// plainPen returns a pen for the Go font, with the advances that it has at the size shown.
func (c *Canvas) plainPen(size float64) (glyph.Pen, bool) {
	pixels := size * c.view.scale
	if c.renderer == nil || !(pixels >= 1) {
		return glyph.Pen{}, false
	}
	return glyph.Pen{Font: c.renderer.font, Grain: 1 / float64(subpixels*glyph.SteadyEm(pixels))}, true
}

// StyledText is Text in any font, aligned and wrapped. at is on the first baseline.
func (c *Canvas) StyledText(text string, at mgl64.Vec2, style TextStyle, color Color) {
	if c.renderer != nil && style.Size*c.view.scale >= 1 {
		c.write(c.penFor(style), text, at, style, color)
	}
}

// TextBounds returns what StyledText would cover, from the font's ascent to its descent.
func (c *Canvas) TextBounds(text string, at mgl64.Vec2, style TextStyle) Bounds {
	if c.renderer == nil || !(style.Size > 0) {
		return Bounds{at, at}
	}
	bounds := measure(c.penFor(style), text, style)
	return Bounds{bounds.Min.Add(at), bounds.Max.Add(at)}
}

func (c *Canvas) penFor(style TextStyle) glyph.Pen {
	if style.Font != nil && style.Font.parsed != nil {
		return glyph.Pen{Font: style.Font.parsed}
	}
	return glyph.Pen{Font: c.renderer.font}
}

func measure(pen glyph.Pen, text string, style TextStyle) Bounds {
	width, lines := 0.0, 0.0
	pen.Lines(text, style.Wrap/style.Size, func(line glyph.Line) {
		width, lines = max(width, pen.Width(line)), lines+1
	})
	left, last := -width*style.Align.share(), (lines-1)*cmp.Or(style.LineSpacing, lineSpacing)
	return Bounds{mgl64.Vec2{left, -pen.Font.Ascent}.Mul(style.Size), mgl64.Vec2{left + width, last + pen.Font.Descent}.Mul(style.Size)}
}

func (c *Canvas) write(start glyph.Pen, text string, at mgl64.Vec2, style TextStyle, color Color) {
	r, pixels, origin := c.renderer, style.Size*c.view.scale, c.view.apply(at)
	em, changing := start.Font.Em(pixels, r.frame)
	stretch := pixels / float64(em)
	onPixels := !c.inCamera || c.grid != nil && c.view.rotation.axisAligned()
	snaps := onPixels && !changing && stretch < maxSnapStretch
	if snaps {
		stretch = 1
	}
	baseline, ink := 0.0, color.bytes()
	start.Lines(text, style.Wrap/style.Size, func(line glyph.Line) {
		pen, left := start, 0.0
		if style.Align != Left {
			left = -start.Width(line) * style.Align.share()
		}
		for character := range line.Runes {
			index, x, visible := pen.Put(character)
			if !visible {
				continue
			}
			g, known := r.atlas.Find(pen.Font, index, em)
			if !known && r.usable() {
				g = r.atlas.Add(pen.Font, index, em)
			}
			if g.Source.Empty() {
				continue
			}
			x, y := c.view.rotation.apply((left+x)*pixels, baseline*pixels)
			x, y = x+origin[0], y+origin[1]
			if snaps {
				x, y = snap(mgl64.Vec2{x, y}).Elem()
			}
			q := c.add(batch.Material{Texture: &r.glyphs})
			c.view.rotation.place(q, x, y, float64(g.Offset.X)*stretch, float64(g.Offset.Y)*stretch, float64(g.Source.Dx())*stretch, float64(g.Source.Dy())*stretch)
			q.Sample(g.Source)
			q.Color = ink
		}
		baseline += cmp.Or(style.LineSpacing, lineSpacing)
	})
}
