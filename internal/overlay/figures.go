package overlay

import (
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/loop"
)

// drawFigures draws two rows of four or, in the compact layout, the first five in one row.
func (o *Overlay) drawFigures(f loop.Frame, stats loop.Stats) {
	cell, sizes := 0, o.layout
	figure := func(name string, value *Label, color gfx.Color) {
		at := vec{margin + 118*float64(cell%4), bandTop + 10 + 46*float64(cell/4)}
		if !sizes.charts {
			at = vec{margin + 164*float64(cell), bandTop + 32}
		}
		cell++
		if sizes.charts || cell <= 5 {
			o.win.Text(name, at, sizes.small, palette.Muted)
			o.win.Text(value.String(), at.Add(vec{0, 1.16 * sizes.figure}), sizes.figure, color)
		}
	}
	label, slow := &o.label, o.history.stats
	figure("frames / s", label.Reset("").Number(o.history.fps, 1), palette.Blue)
	figure("steps / s", label.Reset("").Number(o.history.stepsPerSecond, 1), palette.Amber)
	state, color := vsyncState(f.Loop.Pacing(), stats)
	figure("vsync", label.Reset(state), color)
	name := "latency, est."
	if slow.ShowTimes == loop.Measured {
		name = "latency"
	}
	figure(name, label.Reset("").Number(framelog.Milliseconds(slow.Latency), 1).Add(" ms"), palette.Text)
	color = palette.Text
	if stats.Dropped > 0 {
		color = palette.Coral
	}
	figure("dropped time", label.Reset("").Number(stats.Dropped.Seconds(), 2).Add(" s"), color)
	figure("missed refreshes", label.Reset("").Number(float64(stats.Missed), 0), palette.Text)
	if slow.RefreshMeasured {
		figure("measured refresh", label.Reset("").Number(slow.Refresh, 2).Add(" Hz"), palette.Text)
	} else {
		figure("measured refresh", label.Reset("unknown"), palette.Muted)
	}
}

func vsyncState(pacing loop.Pacing, stats loop.Stats) (string, gfx.Color) {
	switch {
	case pacing == loop.Timer || pacing == loop.Uncapped:
		return "off", palette.Muted
	case stats.VSync:
		return "on", palette.Teal
	case !stats.Settled:
		return "checking", palette.Muted
	case stats.SelfPaced:
		return "fails", palette.Coral
	}
	return "not waiting", palette.Coral
}
