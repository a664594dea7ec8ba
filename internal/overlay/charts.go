package overlay

import (
	"math"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/loop"
)

const (
	chartTop = bandTop + 18

	graphLeft, graphWidth, graphBars = 512, 180, 60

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
