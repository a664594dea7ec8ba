//go:build !darwin

package overlay

import (
	"testing"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/internal/tour"
	"github.com/evenstep/evenstep/internal/virtual"
)

func TestEachLessonsTextFitsItsPanel(t *testing.T) {
	virtual.Xvfb(t)
	win, err := gfx.Open(gfx.Options{Width: 640, Height: 360, Size: scene.Size})
	if err != nil {
		t.Fatal(err)
	}
	defer win.Close()
	for _, lesson := range tour.Lessons {
		watch, why := win.TextBounds(lesson.Watch, vec{margin, textBaseline}, lessonStyle), win.TextBounds(lesson.Why, whyAt, lessonStyle)
		if watch.Size()[1] == 0 || watch.Max[1] > why.Min[1] || why.Max[1] > Height {
			t.Errorf("%q: its texts cover %v and %v", lesson.Title, watch, why)
		}
		for _, figure := range lesson.Figures {
			name := figure.Name
			if figure.Estimated {
				name += estimateMark
			}
			if tableLeft+win.TextWidth(name, tourText) > columnsLeft {
				t.Errorf("%q runs into its figures", name)
			}
		}
	}
}
