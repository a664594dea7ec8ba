package report

import (
	_ "embed"
	"html/template"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// maxPoints keeps a long run's page small. Each point is then the worst of several frames.
const maxPoints = 600

//go:embed page.html
var pageText string

var page = template.Must(template.New("report").Funcs(template.FuncMap{
	"frameTimeChart": func(m Monitor) (template.HTML, error) { return chart(m, Samples.frameTimes, 1500/m.MeasuredHz) },
	"errorChart":     func(m Monitor) (template.HTML, error) { return chart(m, Samples.errors, 1) },
}).Parse(pageText))

// These match page.html.
var (
	ink, rule  = color.RGBA{0x87, 0x93, 0xb2, 255}, color.RGBA{0x2b, 0x35, 0x50, 255}
	modeColors = map[string]color.RGBA{
		"linear": {0xff, 0xc4, 0x5c, 255}, "off": {0xff, 0x7a, 0x85, 255},
		"path": {0x4f, 0xd6, 0xbe, 255}, "ahead": {0x6e, 0xa8, 0xff, 255},
	}
)

// chart plots a value of each frame, one run after the other. It holds no text but numbers and our own.
func chart(m Monitor, values func(Samples) []float64, leastTop float64) (template.HTML, error) {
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

	start := 0.0
	for _, run := range m.Runs {
		var points plotter.XYs
		all, rows := values(run.Samples), run.Samples.Rows
		every := len(all)/maxPoints + 1
		for i, row := range rows {
			if i < len(all) && i%every == 0 {
				points = append(points, plotter.XY{X: start, Y: slices.Max(all[i:min(i+every, len(all))])})
			}
			start += row.Interval.Seconds()
		}
		if len(points) == 0 {
			continue
		}
		line, err := plotter.NewLine(points)
		if err != nil {
			return "", err
		}
		line.Color, line.Width = modeColors[run.Interpolation], 1
		p.Add(line)
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, start, 0, max(1.05*p.Y.Max, leastTop)

	canvas := vgsvg.New(vg.Points(300), vg.Points(135))
	p.Draw(draw.Crop(draw.New(canvas), 0, -6, 0, -4))
	var svg strings.Builder
	if _, err := canvas.WriteTo(&svg); err != nil {
		return "", err
	}
	_, element, _ := strings.Cut(svg.String(), "<svg")
	return template.HTML("<svg" + element), nil
}
