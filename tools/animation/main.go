// Animation writes the README's picture of judder beside no judder. Run it through make animation.
//
// It plays the real loop on a simulated monitor of 50 Hz, the highest rate at which browsers play a GIF.
package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"log"
	"os"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/palette"
	"github.com/evenstep/evenstep/internal/safefile"
	"github.com/evenstep/evenstep/loop"
)

const (
	width, height     = 840, 220
	refresh, stepRate = 50, 30
	length            = 1800 * time.Millisecond
	speed, radius     = 500, 15
)

type lane struct {
	name  string
	mode  entities.Interpolation
	color gfx.Color
	marks []float64
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: animation FILE.gif")
	}
	var film gif.GIF
	if err := shoot(&film); err != nil {
		log.Fatal(err)
	}
	if err := safefile.Write(os.Args[1], func(w io.Writer) error { return gif.EncodeAll(w, &film) }); err != nil {
		log.Fatal(err)
	}
}

func shoot(film *gif.GIF) error {
	win, err := gfx.Open(gfx.Options{})
	if err != nil {
		return err
	}
	defer win.Close()
	target, targetErr := win.NewTarget(width, height, gfx.Linear)
	world := entities.NewWorld(entities.Options{})
	ball := world.AddBall(entities.Ball{Position: mgl64.Vec2{-radius, 0}, Velocity: mgl64.Vec2{speed, 0}, Radius: radius})
	lanes := []lane{{"Drawn at the last step", entities.Off, palette.Coral, nil}, {"Evenstep", entities.Linear, palette.Amber, nil}}
	caption := fmt.Sprintf("%d steps a second on a simulated %d Hz monitor, with a mark for each frame", stepRate, refresh)
	colors := shades(palette.Coral, palette.Amber, palette.Muted)

	l, err := loop.New(&loop.Simulated{Refresh: refresh}, loop.Game{
		FixedUpdate: func(s loop.Step) { world.Step(s.Delta) },
		Draw: func(f loop.Frame) {
			target.Clear(palette.Night)
			for i := range lanes {
				world.Interpolation = lanes[i].mode
				lanes[i].draw(&target.Canvas, ball.At(f).Position[0], 92*float64(i))
			}
			target.Text(caption, mgl64.Vec2{20, height - 12}, 14, palette.Muted)
			frame := image.NewPaletted(image.Rect(0, 0, width, height), colors)
			draw.Draw(frame, frame.Rect, target.Screenshot(), image.Point{}, draw.Src)
			film.Image, film.Delay = append(film.Image, frame), append(film.Delay, 100/refresh)
		},
	}, loop.Options{Rate: stepRate, Duration: length})
	if err = cmp.Or(targetErr, err); err != nil {
		return err
	}
	return l.Run(context.Background())
}

func (l *lane) draw(c *gfx.Canvas, x, top float64) {
	c.Text(l.name, mgl64.Vec2{20, top + 30}, 18, l.color)
	c.Circle(mgl64.Vec2{x, top + 58}, radius, l.color)
	l.marks = append(l.marks, x)
	for _, mark := range l.marks {
		c.Rect(mgl64.Vec2{mark, top + 85}, mgl64.Vec2{2, 8}, 0, l.color.Fade(0.6))
	}
}

// shades returns each colour at even steps from the background.
func shades(inks ...gfx.Color) (colors color.Palette) {
	const steps = 10
	for _, ink := range inks {
		for i := range steps {
			c := entities.BlendColor(palette.Night, ink, float64(i)/(steps-1))
			colors = append(colors, color.RGBA{uint8(255 * c.R), uint8(255 * c.G), uint8(255 * c.B), 255})
		}
	}
	return colors
}
