// Sprites is Evenstep's side of the drawing contests: the calls that every game makes, on the public API.
//
//	sprites -work sprites   20,000 Sprite calls, as tools/peers/ebiten makes DrawImage calls
//	sprites -work groups    two textures, circles and text, each in a group; "turns" mixes them
//	sprites -work map       200x200 tiles in a Drawing; "seen" has only those in sight
//	sprites -work view      a low-resolution dot under a moving camera, for testscreen; "target" has no PixelView
//
// It prints JSON.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"runtime"
	"time"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
)

const warmUp = time.Second

// work is a game whose Draw is timed.
type work func(*gfx.Window) (loop.Game, error)

var works = map[string]work{
	"sprites": sprites, "groups": mixture(false), "turns": mixture(true),
	"map": tiles(200, 200), "seen": tiles(82, 47), "view": scrollingView, "target": scrollingTarget,
}

func main() {
	name := flag.String("work", "sprites", "what to draw")
	length := flag.Duration("for", 4*time.Second, "how long to measure")
	paced := flag.Bool("vsync", false, "follow the monitor, in fullscreen")
	flag.Parse()
	if works[*name] == nil {
		log.Fatalf("there is no work %q", *name)
	}
	if err := measure(works[*name], *length, *paced); err != nil {
		log.Fatal(err)
	}
}

func measure(start work, length time.Duration, paced bool) error {
	win, err := gfx.Open(gfx.Options{Background: gfx.Color{A: 1}, Fullscreen: paced})
	if err != nil {
		return err
	}
	defer win.Close()
	game, err := start(win)
	if err != nil {
		return err
	}

	var frames float64
	var first, last, inCalls time.Duration
	var before, after runtime.MemStats
	draw := game.Draw
	game.Draw = func(f loop.Frame) {
		began := time.Now()
		draw(f)
		if first > 0 {
			frames, last, inCalls = frames+1, f.Now, inCalls+time.Since(began)
		} else if f.Now > warmUp {
			first = f.Now
			runtime.ReadMemStats(&before)
		}
	}
	options := loop.Options{Pacing: loop.Uncapped, Duration: warmUp + length}
	if paced {
		options.Pacing = loop.VSync
	}
	l, err := loop.New(win, game, options)
	if err != nil {
		return err
	}
	if err := l.Run(context.Background()); err != nil {
		return err
	}
	runtime.ReadMemStats(&after)
	frameMs := 1000 * (last - first).Seconds() / frames
	fmt.Printf(`{"fps":%.2f,"frame_ms":%.4f,"calls_ms":%.4f,"allocs_per_frame":%.1f}`+"\n",
		1000/frameMs, frameMs, 1000*inCalls.Seconds()/frames, float64(after.Mallocs-before.Mallocs)/frames)
	return nil
}
