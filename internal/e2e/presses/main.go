//go:build linux

// Presses is a busy rhythm game for the tests. For each press and release of D, it writes to presses.csv when
// that happened by three means, in milliseconds on the monotonic clock, which the sender reads too.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/sys/unix"

	"github.com/evenstep/evenstep/gfx"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

const (
	busy     = 12 * time.Millisecond // in each frame
	stepRate = 1000
)

var changes = flag.Int("changes", 60, "end after this many presses and releases")

// monotonic returns an instant on the desktop's clock.
func monotonic(instant time.Time) float64 {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_MONOTONIC, &now)
	return framelog.Milliseconds(time.Duration(now.Nano()) - time.Since(instant))
}

// change is a press or a release, as a frame saw it.
type change struct{ stamped, polled time.Duration }

type game struct {
	changes []change
	ticks   []int64
}

func (g *game) step(s loop.Step) {
	for _, changed := range [...]bool{s.Input.Pressed(input.KeyD), s.Input.Released(input.KeyD)} {
		if changed {
			g.ticks = append(g.ticks, s.Tick)
		}
	}
}

func (g *game) update(f loop.Frame) {
	if f.Number == 1 {
		log.Print("ready")
	}
	for _, when := range [...]func(input.Button) (time.Duration, bool){f.Input.PressedAt, f.Input.ReleasedAt} {
		if at, ok := when(input.KeyD); ok {
			g.changes = append(g.changes, change{at, f.Now})
		}
	}
	if min(len(g.changes), len(g.ticks)) >= *changes {
		f.Loop.Stop()
	}
	for start := time.Now(); time.Since(start) < busy; { //nolint:revive // Spinning is the load.
	}
}

func run() error {
	win, err := gfx.Open(gfx.Options{Title: "Presses", Size: mgl64.Vec2{320, 180}})
	if err != nil {
		return err
	}
	defer win.Close()
	var g game
	l, err := loop.New(win, loop.Game{FixedUpdate: g.step, Update: g.update}, loop.Options{Rate: stepRate, TimedInput: true})
	if err != nil {
		return err
	}
	if err := l.Run(context.Background()); err != nil {
		return err
	}
	epoch := monotonic(l.Epoch())
	table := "stamped_ms,polled_ms,step_ms\n"
	for i, c := range g.changes[:*changes] {
		table += fmt.Sprintf("%.4f,%.4f,%.4f\n", epoch+framelog.Milliseconds(c.stamped), epoch+framelog.Milliseconds(c.polled), epoch+float64(g.ticks[i])*1000/stepRate)
	}
	return os.WriteFile("presses.csv", []byte(table), 0o666)
}

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
