// Shooter is a whole top-down game. WASD moves, the mouse aims and fires, and Esc opens the menu.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/shooter/game"
	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

var (
	savePath   = flag.String("save", "shooter.save", "where the save game is kept")
	recordPath = flag.String("record", "", "record the latest new game to this file")
	replayPath = flag.String("replay", "", "play this recording")
)

// app joins the game to its picture, its sound and its menu.
type app struct {
	win       *gfx.Window
	loop      *loop.Loop
	game      *game.Game
	painter   *painter
	sounds    sounds
	menu      menu
	recording *os.File
	zoom      int
	focused   bool // in the frame before
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	var options loop.Options
	name, seed := "", rand.Uint64()
	if *replayPath != "" {
		if options.Replay, err = input.OpenRecording(*replayPath); err != nil {
			return err
		}
		name = options.Replay.Settings["name"]
		if seed, err = strconv.ParseUint(options.Replay.Settings["seed"], 10, 64); err != nil {
			return fmt.Errorf("%s is not a recording of this game: it has no seed", *replayPath)
		}
	}

	a := &app{sounds: openSounds(), zoom: firstZoom}
	if a.win, err = openWindow(); err != nil {
		return err
	}
	defer a.win.Close()
	a.win.OnHidden(a.setAway)
	if a.painter, err = newPainter(a.win); err != nil {
		return err
	}
	a.loop, err = loop.New(a.win, loop.Game{
		FixedUpdate: func(s loop.Step) { a.game.Step(s) }, Update: a.update, Draw: a.draw,
		Hash: func() uint64 { return a.game.Hash() }, PhysicsRevision: entities.Revision,
	}, options)
	if err != nil {
		return err
	}
	a.play(game.New(name, seed))
	if options.Replay == nil {
		a.openMenu()
	}
	return cmp.Or(a.loop.Run(context.Background()), a.stopRecording())
}

func (a *app) update(f loop.Frame) {
	a.painter.effects.advance(f.Delta)
	a.updateWindow(f.Input)
	switch {
	case *replayPath != "":
		if f.Input.Pressed(input.KeyEscape) {
			f.Loop.Stop()
		}
	case f.Loop.Paused():
		a.menu.update(f.Input)
	case f.Input.Pressed(input.KeyEscape) || a.game.Health == 0 && !a.game.Reeling():
		a.openMenu()
	}
}

func (a *app) draw(f loop.Frame) {
	a.painter.draw(f, a.game)
	if f.Loop.Paused() {
		a.menu.draw(a.painter, f)
	}
}

func (a *app) play(g *game.Game) {
	a.game = g
	a.win.SetTitle(strings.TrimSuffix(title+": "+g.Name, ": "))
	a.painter.show(g.Cave)
	g.Tell = func(e game.Event, b entities.Body, at mgl64.Vec2) {
		a.painter.effects.start(e, b, at)
		a.sounds.play(e)
	}
}

func (a *app) openMenu() {
	a.loop.SetPaused(true)
	a.win.SetCursor(gfx.CursorShown)
	m := &a.menu
	m.items, m.chosen, m.notice = nil, 0, ""
	if a.game.Health == 0 {
		m.notice = fmt.Sprintf("The cave has won. Score: %d.", a.game.Score)
	} else if a.game.Steps > 0 {
		m.items = []item{{"Resume", a.resume}, {"Save", a.save}}
	}
	m.items = append(m.items, item{"New game", a.start}, item{"Load", a.load}, item{"Quit", func() error { a.loop.Stop(); return nil }})
}

func (a *app) resume() error {
	a.loop.SetPaused(false)
	a.win.SetCursor(gfx.CursorHidden)
	return nil
}

func (a *app) start() (err error) {
	if err := a.stopRecording(); err != nil {
		return err
	}
	a.play(game.New(cmp.Or(a.menu.name, "Player"), rand.Uint64()))
	if *recordPath != "" {
		if a.recording, err = os.Create(*recordPath); err != nil {
			return err
		}
		settings := map[string]string{"name": a.game.Name, "seed": strconv.FormatUint(a.game.Seed, 10)}
		if err := a.loop.StartRecording(a.recording, settings); err != nil {
			return err
		}
	}
	return a.resume()
}

func (a *app) stopRecording() error {
	file := a.recording
	a.recording = nil
	if file == nil {
		return nil
	}
	return cmp.Or(a.loop.StopRecording(), file.Close())
}

// save writes beside the old save game and then takes its place, so that a failure loses nothing.
func (a *app) save() error {
	data, err := a.game.Save()
	if err != nil {
		return err
	}
	if err := os.WriteFile(*savePath+".new", data, 0o666); err != nil {
		return err
	}
	a.menu.notice = "Saved to " + *savePath
	return os.Rename(*savePath+".new", *savePath)
}

func (a *app) load() error {
	data, err := os.ReadFile(*savePath)
	if err != nil {
		return err
	}
	g, err := game.Load(data)
	if err != nil {
		return err
	}
	if err := a.stopRecording(); err != nil {
		return err
	}
	a.menu.name = g.Name
	a.play(g)
	return a.resume()
}
