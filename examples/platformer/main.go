// Platformer is a small, whole game. Arrows or A and D run, Space jumps, P pauses;
// a gamepad works too. -record and -replay take a file.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/platformer/game"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

func main() {
	record := flag.String("record", "", "record the game to this file")
	replay := flag.String("replay", "", "play this recording")
	flag.Parse()
	if err := run(*record, *replay); err != nil {
		log.Fatal(err)
	}
}

func run(record, replay string) error {
	win, err := gfx.Open(gfx.Options{Title: "Platformer", Size: game.View, Width: 1280, Height: 720, Background: sky})
	if err != nil {
		return err
	}
	defer win.Close()
	sheet, err := win.NewTexture(spriteSheet(), gfx.Nearest)
	if err != nil {
		return err
	}

	var options loop.Options
	if replay != "" {
		if options.Replay, err = input.OpenRecording(replay); err != nil {
			return err
		}
	}
	if record != "" {
		file, err := os.Create(record)
		if err != nil {
			return err
		}
		defer file.Close()
		options.Record = file
	}

	g := game.New()
	l, err := loop.New(win, loop.Game{
		FixedUpdate: g.Step, Update: menu, Draw: (&painter{win: win, sheet: sheet, game: g}).draw,
		Hash: g.Hash, PhysicsRevision: entities.Revision,
	}, options)
	if err != nil {
		return err
	}
	return l.Run(context.Background())
}

// menu runs in every frame, so it works while steps do not.
func menu(f loop.Frame) {
	if f.Input.Pressed(input.KeyP) || f.Input.Pressed(input.PadStart) {
		f.Loop.SetPaused(!f.Loop.Paused())
	}
	if f.Input.Pressed(input.KeyEscape) {
		f.Loop.Stop()
	}
}
