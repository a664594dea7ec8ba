package overlay

import "testing"

func TestNoTextIsTooSmallFrom640x360Up(t *testing.T) {
	for width := 640.0; width < 2000; width += 8 {
		scale := width / 1280
		if l := layoutFor(scale); min(l.title, l.caption, l.small, l.figure, l.keys)*scale < 10 {
			t.Errorf("%v pixels wide: %+v", width, l)
		}
	}
}
