// Package glyph lays text out, and rasterises it into an atlas. It makes no GL call.
package glyph

import (
	"sync/atomic"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// maxKerns is how many pairs a font remembers before it starts over.
const maxKerns = 1 << 12

// parsed counts the fonts, to give each an id.
var parsed atomic.Uint64

// Font is a parsed font, and what has been looked up in it. Its lengths are in ems.
type Font struct {
	Ascent, Descent float64

	id      uint64
	file    *sfnt.Font
	buffer  sfnt.Buffer
	units   fixed.Int26_6 // the size at which sfnt's results count the font's own units
	letters map[rune]letter
	kerns   map[[2]sfnt.GlyphIndex]float64
	sizes   sizes
}

type letter struct {
	index   sfnt.GlyphIndex
	advance float64
}

// Parse reads a TrueType or OpenType font, or the first of a collection. It keeps data.
func Parse(data []byte) (*Font, error) {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	file, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	f := &Font{
		id: parsed.Add(1), file: file, units: fixed.Int26_6(file.UnitsPerEm()),
		letters: make(map[rune]letter, 256), kerns: make(map[[2]sfnt.GlyphIndex]float64, maxKerns), sizes: newSizes(),
	}
	metrics, err := file.Metrics(&f.buffer, f.units, font.HintingNone)
	if err != nil {
		return nil, err
	}
	f.Ascent, f.Descent = f.ems(metrics.Ascent), f.ems(metrics.Descent)
	// This finds a font of colour bitmaps, and grows the buffer, so that a changing number allocates nothing.
	for _, r := range "@8&" {
		if _, err := file.LoadGlyph(&f.buffer, f.letter(r).index, f.units, nil); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *Font) ems(length fixed.Int26_6) float64 { return float64(length) / float64(f.units) }

// letter returns a rune's glyph. A rune that the font lacks, or has in a damaged table, gets the .notdef box.
func (f *Font) letter(r rune) letter {
	l, known := f.letters[r]
	if !known {
		l.index, _ = f.file.GlyphIndex(&f.buffer, r)
		advance, _ := f.file.GlyphAdvance(&f.buffer, l.index, f.units, font.HintingNone)
		l.advance = f.ems(advance)
		f.letters[r] = l
	}
	return l
}

func (f *Font) kern(left, right sfnt.GlyphIndex) float64 {
	pair := [2]sfnt.GlyphIndex{left, right}
	kern, known := f.kerns[pair]
	if !known {
		if len(f.kerns) == maxKerns {
			clear(f.kerns)
		}
		units, _ := f.file.Kern(&f.buffer, left, right, f.units, font.HintingNone) // It is 0 for a pair that has none.
		kern = f.ems(units)
		f.kerns[pair] = kern
	}
	return kern
}
