// Spikes moves a ball for testscreen to watch, and adds 20 ms to every 15th frame. At the end it
// prints the missed vblanks that the loop counted.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
)

const (
	every         = 15
	width, height = 640, 360
	radius, speed = 20, 300 // pixels, and pixels a second
)

func main() {
	length := flag.Duration("for", 15*time.Second, "how long to run")
	spike := flag.Duration("spike", 20*time.Millisecond, "what is added to every 15th frame")
	flag.Parse()
	if err := run(*length, *spike); err != nil {
		log.Fatal(err)
	}
}

func run(length, spike time.Duration) error {
	win, err := gfx.Open(gfx.Options{Title: "Spikes", Size: mgl64.Vec2{width, height}, Fullscreen: true})
	if err != nil {
		return err
	}
	defer win.Close()

	var x float64
	l, err := loop.New(win, loop.Game{
		Update: func(f loop.Frame) {
			x = math.Mod(x+speed*f.Delta.Seconds(), width)
			if f.Number%every == 0 {
				time.Sleep(spike)
			}
		},
		Draw: func(loop.Frame) { win.Circle(mgl64.Vec2{x, height / 2}, radius, gfx.White) },
	}, loop.Options{Duration: length})
	if err != nil {
		return err
	}
	err = l.Run(context.Background())
	fmt.Printf("{\"counted_missed\":%d}\n", l.Stats().Missed)
	return err
}
