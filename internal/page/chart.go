package page

import (
	"fmt"
	"html/template"
	"image/color"
	"math"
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

	distinct = []color.RGBA{
		{0xb7, 0x9c, 0xff, 255}, {0xe9, 0xed, 0xf7, 255}, Teal, Amber, Blue, Coral,
		{0xa6, 0xe2, 0x5a, 255}, {0xff, 0x8f, 0xe0, 255}, {0xd9, 0x83, 0x3b, 255}, {0x87, 0x93, 0xb2, 255},
	}
)

// Nth returns a line that can be told from those before it. Once the colours run out, lines are dashed.
func Nth(n int) Line { return Line{Color: distinct[n%len(distinct)], Dashed: n/len(distinct)%2 == 1} }

// Hex returns the line's colour for a style sheet.
func (l Line) Hex() string { return fmt.Sprintf("#%02x%02x%02x", l.Color.R, l.Color.G, l.Color.B) }

// Nines places a percentile on an axis where 90, 99 and 99.9 are evenly apart.
func Nines(percent float64) float64 { return -math.Log10(1 - percent/100) }

// Line is one series of a chart.
type Line struct {
	Color  color.RGBA
	Dashed bool
	Points []figures.Point
}

// Chart plots milliseconds against seconds or percentiles. It holds no text but numbers and our own.
type Chart struct {
	Title            string // for the page to put above it
	Lines            []Line
	Percentiles      bool // the points are at their [Nines]
	Left, Right, Top float64
}

// ShareScales gives charts the same axes, high enough for all of them and at least top.
func ShareScales(charts []Chart, top float64) []Chart {
	const headroom = 1.05
	left, right := math.Inf(1), 0.0
	for _, c := range charts {
		for _, line := range c.Lines {
			for _, p := range line.Points {
				left, right, top = min(left, p.At), max(right, p.At), max(top, headroom*p.Value)
			}
		}
	}
	for i := range charts {
		charts[i].Left, charts[i].Right, charts[i].Top = math.Floor(min(left, right)), right, top
	}
	return charts
}

// html draws the chart for a desktop and for a phone, as text that shrank with it could not be read. The style sheet shows one.
func (c Chart) html() (template.HTML, error) {
	height := vg.Length(190)
	if c.Percentiles {
		height = 300
	}
	p, err := c.plot()
	if err != nil {
		return "", err
	}
	wide, err := svg(p, "desktop", 760, height)
	if err != nil {
		return "", err
	}
	narrow, err := svg(p, "phone", 290, 0.85*height)
	return wide + narrow, err
}

func (c Chart) plot() (*plot.Plot, error) {
	p := plot.New()
	p.BackgroundColor = color.Transparent
	p.X.Label.Text, p.Y.Label.Text = "seconds", "ms"
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		sans := font.Font{Typeface: "Liberation", Variant: "Sans", Size: 10}
		axis.Color, axis.Tick.Color, axis.Tick.Label.Color, axis.Label.TextStyle.Color = rule, rule, ink, ink
		axis.Tick.Marker = plot.TickerFunc(roundTicks)
		axis.Tick.Label.Font, axis.Label.TextStyle.Font = sans, sans
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = nil, rule
	grid.Vertical.Width, grid.Horizontal.Width = 0.6, 0.6
	width := vg.Length(1)
	if c.Percentiles {
		var ticks plot.ConstantTicks
		for _, percent := range []float64{0, 50, 75, 90, 95, 99, 99.5, 99.9} {
			ticks = append(ticks, plot.Tick{Value: Nines(percent), Label: fmt.Sprint(percent)})
		}
		p.X.Label.Text, p.X.Tick.Marker, grid.Vertical.Color, width = "percentile", ticks, rule, 1.6
	}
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
			return nil, err
		}
		line.Color, line.Width = l.Color, width
		if l.Dashed {
			line.Dashes = []vg.Length{5, 3}
		}
		p.Add(line)
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = c.Left, c.Right, 0, c.Top
	return p, nil
}

// roundTicks labels three to seven multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) (ticks []plot.Tick) {
	const mostSteps = 6
	power := math.Pow(10, math.Floor(math.Log10((high-low)/mostSteps)))
	step := power
	for _, factor := range []float64{2, 5, 10} {
		if (high-low)/step > mostSteps {
			step = factor * power
		}
	}
	for i := range mostSteps + 1 {
		if value := (math.Ceil(low/step) + float64(i)) * step; value <= high {
			ticks = append(ticks, plot.Tick{Value: value, Label: fmt.Sprintf("%.7g", value)})
		}
	}
	return ticks
}

func svg(p *plot.Plot, class string, width, height vg.Length) (template.HTML, error) {
	canvas := vgsvg.New(width, height)
	p.Draw(draw.Crop(draw.New(canvas), 0, -6, 2, -4))
	var text strings.Builder
	if _, err := canvas.WriteTo(&text); err != nil {
		return "", err
	}
	_, element, _ := strings.Cut(text.String(), "<svg")
	return template.HTML(fmt.Sprintf(`<svg class="%s" role="img" aria-label="Milliseconds against %s"%s`, class, p.X.Label.Text, element)), nil
}
