package page

import (
	"html/template"
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/evenstep/evenstep/internal/figures"
)

// These match frame.html.
var (
	ink, rule = color.RGBA{0x87, 0x93, 0xb2, 255}, color.RGBA{0x2b, 0x35, 0x50, 255}

	Amber = color.RGBA{0xff, 0xc4, 0x5c, 255}
	Coral = color.RGBA{0xff, 0x7a, 0x85, 255}
	Teal  = color.RGBA{0x4f, 0xd6, 0xbe, 255}
	Blue  = color.RGBA{0x6e, 0xa8, 0xff, 255}
)

// Line is one series of a chart.
type Line struct {
	Color  color.RGBA
	Points []figures.Point
}

// Chart plots milliseconds against seconds. It holds no text but numbers and our own.
type Chart struct {
	Title        string // for the page to put above it
	Lines        []Line
	Seconds, Top float64
}

// ShareScales gives charts the same axes, high enough for all of them and at least top.
func ShareScales(charts []Chart, top float64) []Chart {
	const headroom = 1.05
	seconds := 0.0
	for _, c := range charts {
		for _, line := range c.Lines {
			for _, p := range line.Points {
				seconds, top = max(seconds, p.At), max(top, headroom*p.Value)
			}
		}
	}
	for i := range charts {
		charts[i].Seconds, charts[i].Top = seconds, top
	}
	return charts
}

func (c Chart) svg() (template.HTML, error) {
	p := plot.New()
	p.BackgroundColor = color.Transparent
	p.X.Label.Text, p.Y.Label.Text = "seconds", "ms"
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		sans := font.Font{Typeface: "Liberation", Variant: "Sans", Size: 9}
		axis.Color, axis.Tick.Color, axis.Tick.Label.Color, axis.Label.TextStyle.Color = rule, rule, ink, ink
		axis.Tick.Label.Font, axis.Label.TextStyle.Font = sans, sans
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, rule
	p.Add(grid)
	for _, l := range c.Lines {
		points := make(plotter.XYs, len(l.Points))
		for i, point := range l.Points {
			points[i] = plotter.XY{X: point.At, Y: point.Value}
		}
		if len(points) == 0 {
			continue
		}
		line, err := plotter.NewLine(points)
		if err != nil {
			return "", err
		}
		line.Color, line.Width = l.Color, 0.9
		p.Add(line)
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, c.Seconds, 0, c.Top

	canvas := vgsvg.New(vg.Points(300), vg.Points(150))
	p.Draw(draw.Crop(draw.New(canvas), 0, -6, 0, -4))
	var svg strings.Builder
	if _, err := canvas.WriteTo(&svg); err != nil {
		return "", err
	}
	_, element, _ := strings.Cut(svg.String(), "<svg")
	return template.HTML(`<svg role="img" aria-label="Milliseconds against seconds"` + element), nil
}
