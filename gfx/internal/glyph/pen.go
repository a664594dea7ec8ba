package glyph

import (
	"math"
	"unicode"

	"golang.org/x/image/font/sfnt"
)

// tabStop is the distance between tab stops, and leastTab the narrowest gap that a tab leaves, in ems.
const tabStop, leastTab = 2, 0.25

// Pen moves along one line of text, from left to right. Its lengths are in ems.
type Pen struct {
	Font *Font
	// Grain, if set, rounds each advance to a multiple of it.
	Grain float64
	X     float64

	last sfnt.GlyphIndex // or 0, which is not kerned
}

// Put moves past a rune, and returns its glyph and where that starts. A control character has no glyph.
func (p *Pen) Put(r rune) (index sfnt.GlyphIndex, x float64, visible bool) {
	if r == '\t' {
		p.X, p.last = (math.Floor((p.X+leastTab)/tabStop)+1)*tabStop, 0
	}
	if unicode.IsControl(r) || r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return 0, p.X, false
	}
	l := p.Font.letter(r)
	if p.last != 0 {
		p.X += p.Font.kern(p.last, l.index)
	}
	if p.Grain > 0 {
		l.advance = math.Round(l.advance/p.Grain) * p.Grain
	}
	x = p.X
	p.X, p.last = x+l.advance, l.index
	return l.index, x, true
}

// Width returns where the pen would be after a line. From the margin, that is the line's width.
func (p Pen) Width(line Line) float64 {
	for r := range line.Runes {
		p.Put(r)
	}
	return p.X
}

func (p *Pen) advance(text string) {
	for _, r := range text {
		p.Put(r)
	}
}
