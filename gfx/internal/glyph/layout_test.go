package glyph

import (
	"slices"
	"testing"

	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"golang.org/x/image/font/gofont/gomono"
)

func penOf(t *testing.T, file []byte) Pen {
	t.Helper()
	font, err := Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return Pen{Font: font}
}

func TestPairsAreKerned(t *testing.T) {
	pen := penOf(t, liberationserifregular.TTF)
	if apart, together := pen.Width("A")+pen.Width("V"), pen.Width("AV"); together > apart-0.05 {
		t.Errorf("AV is %v ems wide, and its letters %v", together, apart)
	}
}

func TestTabAlwaysLeavesAGap(t *testing.T) {
	if pen := penOf(t, gomono.TTF); pen.Width("a\t") != 2 || pen.Width("abc\t") != 4 {
		t.Error(pen.Width("a\t"), pen.Width("abc\t"))
	}
}

func TestLinesBreakWhereAReaderExpects(t *testing.T) {
	pen := penOf(t, gomono.TTF)
	for text, want := range map[string][]string{
		"ab cd  ef":   {"ab cd", "ef"},
		"abcdefghijk": {"abcde", "fghij", "k"},
		"ab-cdef -12": {"ab-", "cdef", "-12"},
		"a\n\nb":      {"a", "", "b"},
		"a 日本語日本語":    {"a 日本語", "日本語"},
	} {
		var lines []string
		for line, rest, more := "", text, true; more; {
			line, rest, more = pen.Line(rest, pen.Width("12345"))
			lines = append(lines, line)
		}
		if !slices.Equal(lines, want) {
			t.Errorf("%q became %q", text, lines)
		}
	}
}
