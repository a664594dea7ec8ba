//go:build !darwin

package gfx

import (
	"bytes"
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/evenstep/evenstep/gfx/internal/glyph"
)

func TestTabMovesToAStopAndHasNoInk(t *testing.T) {
	win := open(t, 1)
	win.Text("I\tI\r", vec{10, 50}, 20, White)
	tabbed := shoot(t, win)
	win.Text("I", vec{10, 50}, 20, White)
	win.Text("I", vec{50, 50}, 20, White)
	if !bytes.Equal(tabbed.Pix, shoot(t, win).Pix) {
		t.Error("the second letter is not alone at two ems")
	}
}

func TestTextThatChangesSizeNeedsFewGlyphsAndGrowsEvenly(t *testing.T) {
	win := open(t, 1)
	made := 0
	r := win.renderer
	r.atlas = glyph.NewAtlas(func(part image.Rectangle, pixels []byte) { made++; r.glyphs.Upload(part, pixels, part.Dx()) }, func() {})
	var areas []float64
	for size := 40.0; size < 80; size += 0.25 {
		win.Text("O", vec{10, 90}, size, White)
		_, area := ink(shoot(t, win))
		areas = append(areas, area/size/size)
	}
	if spread := slices.Max(areas) / slices.Min(areas); made > 6 || spread > 1.03 {
		t.Errorf("it took %d glyphs, and its weight varies by %v", made, spread)
	}
}

func TestStyledTextIsAlignedWrappedAndInsideItsBounds(t *testing.T) {
	win := open(t, 2)
	mono, err := NewFont(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	const advance = 0.6 * 10
	for align, left := range map[Align]float64{Left: 100, Centre: 100 - 3.5*advance, Right: 100 - 7*advance} {
		style, text := TextStyle{Font: mono, Size: 10, Align: align, Wrap: 8.5 * advance, LineSpacing: 2}, "HHH HHH HHHH"
		bounds := win.TextBounds(text, vec{100, 30}, style)
		if math.Abs(bounds.Min[0]-left) > 0.1 || math.Abs(bounds.Size()[0]-7*advance) > 0.1 || bounds.Max[1] < 50 || bounds.Max[1] > 55 {
			t.Errorf("alignment %d: %v", align, bounds)
		}
		win.StyledText(text, vec{100, 30}, style, White)
		centre, area := ink(shoot(t, win))
		win.SetClip(bounds)
		win.StyledText(text, vec{100, 30}, style, White)
		expectInk(t, "the clipped text", shoot(t, win), centre, area)
		// Six letters are spread evenly over seven places, and four follow the alignment.
		if want := left + advance*(0.6*3.5+0.4*(2+3*align.share())); math.Abs(centre[0]/2-want) > 0.3 {
			t.Errorf("alignment %d: the ink is around %v, want %v", align, centre[0]/2, want)
		}
	}
}

func TestBadFontIsAnError(t *testing.T) {
	for data, want := range map[string]string{"": "not a whole", "wOF2....": "WOFF", string(gomono.TTF[:500]): "not a whole"} {
		_, err := NewFont([]byte(data))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFontThatWasDrawnWithIsFreed(t *testing.T) {
	win := open(t, 1)
	font, err := NewFont(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	win.StyledText("gone", vec{10, 50}, TextStyle{Font: font, Size: 20}, White)
	win.Swap()
	parsed := weak.Make(font.parsed)
	runtime.GC()
	if parsed.Value() != nil {
		t.Error("the window still holds the font")
	}
}
