package glyph

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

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

// Width returns the width of one line.
func (p Pen) Width(line string) float64 {
	for _, r := range line {
		p.Put(r)
	}
	return p.X
}

// Line cuts the first line off some text: at a line feed or, if wrap is above 0, before it outgrows that.
func (p Pen) Line(text string, wrap float64) (line, rest string, more bool) {
	line, rest, more = strings.Cut(text, "\n")
	if wrap > 0 {
		if end := p.fit(line, wrap); end < len(line) {
			return strings.TrimRight(line[:end], " \t"), text[end:], true
		}
	}
	return line, rest, more
}

// fit returns where to break a line: at the last chance that fits, or else inside a word.
func (p Pen) fit(line string, wrap float64) int {
	const slack = 1e-9 // Text fits its own measured width.
	chance, previous := 0, rune(0)
	for i, r := range line {
		if i > 0 && mayBreak(previous, r) {
			chance = i
		}
		before := p.X
		if p.Put(r); p.X > wrap+slack && p.X > before && !isGap(r) && i > 0 {
			if chance > 0 {
				return chance
			}
			return i
		}
		previous = r
	}
	return len(line)
}

func isGap(r rune) bool { return r == ' ' || r == '\t' }

// mayBreak allows a new line after a gap or a hyphen, and before any letter of a script that has no spaces.
func mayBreak(before, after rune) bool {
	if isGap(after) {
		return false
	}
	return isGap(before) || before == '-' && unicode.IsLetter(after) ||
		after >= utf8.RuneSelf && unicode.In(after, unicode.Han, unicode.Hiragana, unicode.Katakana)
}
