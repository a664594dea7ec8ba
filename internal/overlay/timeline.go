package overlay

import (
	"iter"
	"math"
	"time"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/loop"
)

const (
	timelineSpan = time.Second
	// maxStack is the most steps of one frame that are drawn as dots. More get a number.
	maxStack = 6
)

// panelTimeline is where the panel has the timeline.
var panelTimeline = gfx.Bounds{Min: vec{716, bandTop - 2}, Max: vec{962, bandBottom}}

// timeline yields the frames of the last second, with their x in an area.
func (o *Overlay) timeline(now time.Duration, area gfx.Bounds) iter.Seq2[float64, pastFrame] {
	return func(yield func(float64, pastFrame) bool) {
		for n := range o.history.length() {
			frame := o.history.ago(n)
			age := float64(now-frame.now) / float64(timelineSpan)
			if age > 1 || !yield(area.Max[0]-area.Size()[0]*age, frame) {
				return
			}
		}
	}
}

// drawTimeline draws each Update below an axis, and the steps that came before it stacked above.
// Its marks are in proportion to the size of its text.
func (o *Overlay) drawTimeline(f loop.Frame, area gfx.Bounds, size float64) {
	win, zoom := o.win, size/wide.small
	axis := area.Max[1] - 14*zoom
	win.Rect(vec{area.Centre()[0], axis + 0.5}, vec{area.Size()[0], 1}, 0, palette.Line)
	for x, frame := range o.timeline(f.Now, area) {
		win.Rect(vec{x, axis + 9*zoom}, vec{1.5, 10}.Mul(zoom), 0, palette.Blue)
		for step := range min(frame.steps, maxStack) {
			win.Circle(vec{x, axis - (6+6.5*float64(step))*zoom}, 1.9*zoom, palette.Amber)
		}
	}

	baseline := area.Min[1] + size
	win.Text("the last second", vec{area.Min[0], baseline}, size, palette.Muted)
	win.Text("• FixedUpdate", vec{area.Max[0] - 12*size, baseline}, size, palette.Amber)
	win.Text("| Update", vec{area.Max[0] - 4*size, baseline}, size, palette.Blue)
	free := math.Inf(1)
	for x, frame := range o.timeline(f.Now, area) {
		if frame.steps > maxStack && x < free {
			count := o.label.Reset("").Number(float64(frame.steps), 0).String()
			free = x - win.TextWidth(count, size) - 8
			win.Text(count, vec{free + 4, baseline + 20*zoom}, size, palette.Amber)
		}
	}
}
