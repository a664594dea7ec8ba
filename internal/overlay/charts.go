package overlay

import (
	"iter"
	"math"
	"time"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/loop"
)

const (
	chartTop = bandTop + 18

	graphLeft, graphWidth, graphBars = 512, 180, 60

	timelineLeft, timelineWidth = 716, 246
	timelineSpan                = time.Second
	// timelineAxis has each Update below it, and the steps that came before stacked above.
	timelineAxis = bandBottom - 14
	maxStack     = 6

	chartTitles = bandTop + 10
)

func (o *Overlay) drawFrameTimes(stats loop.Stats) {
	const height, barWidth = bandBottom - chartTop, graphWidth / graphBars
	periodMs := 1000 / max(stats.Refresh, 1)
	scaleMs := 5 * math.Exp2(max(0, math.Ceil(math.Log2(1.7*periodMs/5))))
	o.win.Rect(vec{graphLeft + graphWidth/2, bandBottom + 0.5}, vec{graphWidth, 1}, 0, palette.Line)
	o.win.Rect(vec{graphLeft + graphWidth/2, chartTop - 0.5}, vec{graphWidth, 1}, 0, palette.Line)
	for n := range min(o.history.length(), graphBars) {
		ms, color := framelog.Milliseconds(o.history.ago(n).interval), palette.Blue.Fade(0.75)
		if ms > 1.5*periodMs {
			color = palette.Coral
		}
		bar := height * min(ms/scaleMs, 1)
		o.win.Rect(vec{graphLeft + graphWidth - float64(n*barWidth) - 1, bandBottom - bar/2}, vec{barWidth - 1, bar}, 0, color)
	}
	o.win.Text("frame time", vec{graphLeft, chartTitles}, wide.small, palette.Muted)
	top := o.label.Reset("").Number(scaleMs, 0).Add(" ms").String()
	o.win.StyledText(top, vec{graphLeft + graphWidth, chartTitles}, gfx.TextStyle{Size: wide.small, Align: gfx.Right}, palette.Muted)
}

// timeline yields the frames that are on it, with their x.
func (o *Overlay) timeline(now time.Duration) iter.Seq2[float64, pastFrame] {
	return func(yield func(float64, pastFrame) bool) {
		for n := range o.history.length() {
			frame := o.history.ago(n)
			age := float64(now-frame.now) / float64(timelineSpan)
			if age > 1 || !yield(timelineLeft+timelineWidth*(1-age), frame) {
				return
			}
		}
	}
}

func (o *Overlay) drawTimeline(f loop.Frame) {
	o.win.Rect(vec{timelineLeft + timelineWidth/2, timelineAxis + 0.5}, vec{timelineWidth, 1}, 0, palette.Line)
	for x, frame := range o.timeline(f.Now) {
		o.win.Rect(vec{x, timelineAxis + 9}, vec{1.5, 10}, 0, palette.Blue)
		for step := range min(frame.steps, maxStack) {
			o.win.Circle(vec{x, timelineAxis - 6 - 6.5*float64(step)}, 1.9, palette.Amber)
		}
	}
	o.labelTimeline(f)
}

func (o *Overlay) labelTimeline(f loop.Frame) {
	const baseline = chartTitles
	win, size := o.win, wide.small
	win.Text("the last second", vec{timelineLeft, baseline}, size, palette.Muted)
	win.Text("• FixedUpdate", vec{timelineLeft + timelineWidth - 144, baseline}, size, palette.Amber)
	win.Text("| Update", vec{timelineLeft + timelineWidth - 48, baseline}, size, palette.Blue)
	free := math.Inf(1)
	for x, frame := range o.timeline(f.Now) {
		if frame.steps > maxStack && x < free {
			count := o.label.Reset("").Number(float64(frame.steps), 0).String()
			free = x - win.TextWidth(count, size) - 8
			win.Text(count, vec{free + 4, chartTop + 12}, size, palette.Amber)
		}
	}
}
