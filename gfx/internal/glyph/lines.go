package glyph

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

const (
	softHyphen = "\u00ad"
	// lineEndings are the characters that force a break.
	lineEndings   = "\n\v\f\r\u0085\u2028\u2029"
	noBreakSpaces = "\u00a0\u2007\u202f"
	// wrapSlack, in ems, lets text fit its own measured width.
	wrapSlack = 1e-9
	// startOfText is uniseg's state before the first character.
	startOfText = -1
)

// Line is one line of text, without its line ending.
type Line struct {
	Text       string
	Hyphenated bool // it broke at a soft hyphen, which is then shown
}

// Runes yields the characters to show.
func (l Line) Runes(yield func(rune) bool) {
	for _, r := range l.Text {
		if !yield(r) {
			return
		}
	}
	if l.Hyphenated {
		yield('-')
	}
}

// Lines breaks text by Unicode's line breaking algorithm (UAX #14), in linear time: at line endings
// and, if wrap is above 0, at the last opportunity that keeps a line within that width. A word
// that is too wide alone breaks between grapheme clusters. There is always at least one line.
func (p Pen) Lines(text string, wrap float64, each func(Line)) {
	b := breaker{text: text, wrap: wrap, margin: p, pen: p}
	for rest, state := text, startOfText; rest != ""; {
		var segment string
		segment, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
		if wrap > 0 {
			b.fit(segment, each)
		}
		b.end = len(text) - len(rest)
		if uniseg.HasTrailingLineBreakInString(segment) {
			each(b.cutAtEnding())
		}
	}
	each(b.cutAtEnding())
}

// breaker fills one line after another.
type breaker struct {
	text        string
	wrap        float64
	start, end  int // of the line so far, in text
	margin, pen Pen // at those two places
}

// fit moves the pen past a segment, which is a word and the spaces after it, and first breaks the line if it must.
func (b *breaker) fit(segment string, each func(Line)) {
	word := wrapped(segment)
	tooWide := word.Text != "" && b.overflows(word)
	if tooWide && b.end > b.start {
		line := wrapped(b.cut())
		// A word that was itself split may have left no room for its hyphen.
		line.Hyphenated = line.Hyphenated && !b.overflows(line)
		each(line)
		tooWide = b.overflows(word)
	}
	if tooWide {
		b.splitWord(word.Text, each)
		segment = segment[len(word.Text):]
	}
	b.pen.advance(segment)
}

func (b *breaker) splitWord(word string, each func(Line)) {
	for state := startOfText; word != ""; {
		var cluster string
		cluster, word, _, state = uniseg.FirstGraphemeClusterInString(word, state)
		shown := Line{Text: strings.TrimRightFunc(cluster, hangs)}
		if b.end > b.start && shown.Text != "" && b.overflows(shown) {
			each(Line{Text: strings.TrimRightFunc(b.cut(), hangs)})
		}
		b.pen.advance(cluster)
		b.end += len(cluster)
	}
}

func (b *breaker) overflows(more Line) bool { return b.pen.Width(more) > b.wrap+wrapSlack }

// cut returns the line so far, and starts the next.
func (b *breaker) cut() string {
	line := b.text[b.start:b.end]
	b.start, b.pen = b.end, b.margin
	return line
}

// cutAtEnding keeps the spaces that end a line if they fit, so that a caret can follow them.
func (b *breaker) cutAtEnding() Line {
	if b.wrap > 0 && b.overflows(Line{}) {
		return Line{Text: strings.TrimRightFunc(b.cut(), hangs)}
	}
	return Line{Text: strings.TrimRight(b.cut(), lineEndings)}
}

// wrapped returns text as it is shown if the line wraps after it.
func wrapped(text string) Line {
	return Line{strings.TrimRightFunc(text, hangs), strings.HasSuffix(text, softHyphen)}
}

// hangs reports whether a character takes no room at the end of a line: a space, or an invisible one of format.
func hangs(r rune) bool {
	return unicode.Is(unicode.Cf, r) || unicode.IsSpace(r) && !strings.ContainsRune(noBreakSpaces, r)
}
