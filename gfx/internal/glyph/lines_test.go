package glyph

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/liberation/liberationserifregular"
	"golang.org/x/image/font/gofont/gomono"
	"pgregory.net/rapid"

	"github.com/evenstep/evenstep/internal/property"
)

func penOf(t testing.TB, file []byte) Pen {
	t.Helper()
	font, err := Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return Pen{Font: font}
}

func width(pen Pen, text string) float64 { return pen.Width(Line{Text: text}) }

func lines(pen Pen, text string, wrap float64) (all []string) {
	pen.Lines(text, wrap, func(line Line) { all = append(all, string(slices.Collect(line.Runes))) })
	return all
}

func TestPairsAreKerned(t *testing.T) {
	pen := penOf(t, liberationserifregular.TTF)
	if apart, together := width(pen, "A")+width(pen, "V"), width(pen, "AV"); together > apart-0.05 {
		t.Errorf("AV is %v ems wide, and its letters %v", together, apart)
	}
}

func TestTabAlwaysLeavesAGap(t *testing.T) {
	pen := penOf(t, gomono.TTF)
	if width(pen, "a\t") != 2 || width(pen, "abc\t") != 4 {
		t.Error(width(pen, "a\t"), width(pen, "abc\t"))
	}
}

func TestLinesBreakWhereAReaderExpects(t *testing.T) {
	pen := penOf(t, gomono.TTF)
	for text, want := range map[string][]string{
		"ab cd  ef":    {"ab cd", "ef"},
		"abcdefghijk":  {"abcde", "fghij", "k"},
		"ab-cdef -12":  {"ab-", "cdef", "-12"},
		"":             {""},
		"abcde \nf":    {"abcde", "f"},
		"abc\u200bdef": {"abc", "def"},
		"a b\u00a0cd":  {"a", "b\u00a0cd"},
		"abc\u00addef": {"abc-", "def"},
		"ab\u00adcd":   {"ab\u00adcd"},
		"abcde\u0301f": {"abcd", "e\u0301f"},
		"彼女とは「空」":      {"彼女とは", "「空」"},
		"日本語日本。":       {"日本語日", "本。"},
		"a\n\nb":       {"a", "", "b"},
		"a 日本語日本語":     {"a 日本語", "日本語"},
	} {
		if got := lines(pen, text, width(pen, "12345")); !slices.Equal(got, want) {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestEveryLineEndingBreaksWithOrWithoutWrapping(t *testing.T) {
	pen := penOf(t, gomono.TTF)
	for _, ending := range []string{"\n", "\r\n", "\r", "\v", "\f", "\u0085", "\u2028", "\u2029"} {
		for _, wrap := range []float64{0, 100} {
			got := lines(pen, "a "+ending+ending+"b"+ending, wrap)
			if !slices.Equal(got, []string{"a ", "", "b", ""}) {
				t.Errorf("%q at %v: %q", ending, wrap, got)
			}
		}
	}
}

func TestWrappedLinesFitAndLoseNothing(t *testing.T) {
	pen := penOf(t, liberationserifregular.TTF)
	pieces := []string{"AV", "word", "unbreakable", " ", "  ", "\t", "\n", "\r\n", "\u200b", "\u00a0", "\u00ad", "\u3000", "e\u0301", "日本", "「", "」", "。", "!", "12", "\xff"}
	inked := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "", "\u200b", "", "\u3000", "", "\u00ad", "", "-", "")
	property.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), "")
		wrap := rapid.Float64Range(2, 12).Draw(t, "wrap")
		got := lines(pen, text, wrap)
		for _, line := range got {
			if width(pen, line) > wrap+1e-6 || strings.HasPrefix(line, "\u0301") {
				t.Fatalf("%q is %v wide, in %q", line, width(pen, line), got)
			}
		}
		if inked.Replace(strings.Join(got, "")) != inked.Replace(string([]rune(text))) {
			t.Fatalf("it became %q", got)
		}
	})
}

// BenchmarkLines shows linear time: the speed in MB/s is the same at each length.
func BenchmarkLines(b *testing.B) {
	pen := penOf(b, gomono.TTF)
	for name, piece := range map[string]string{"words": "word ", "one word": "aaaaa", "spaces": "     ", "brackets": "(((( "} {
		for _, count := range []int{1e3, 1e5} {
			text := strings.Repeat(piece, count)
			b.Run(fmt.Sprint(name, "/", len(text)), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					pen.Lines(text, 10, func(Line) {})
				}
			})
		}
	}
}
