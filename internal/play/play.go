// Package play makes a game of a scene, as run, trace and bench all need it.
package play

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

// maxLiveHash is the most balls that a live log hashes in every frame.
const maxLiveHash = 20_000

// Interpolations lists the modes, the default first.
var Interpolations = []entities.Interpolation{entities.Linear, entities.Off, entities.Path, entities.Ahead}

// Pacings lists the pacing modes, the default first.
var Pacings = []loop.Pacing{loop.VSync, loop.Timer, loop.Uncapped}

// Freeze is a stall at a time on the display's clock.
type Freeze struct{ Length, At time.Duration }

// Play is a scene and the settings that can change while it runs.
type Play struct {
	Settings      scene.Settings
	Scene         scene.Scene
	Interpolation entities.Interpolation
	Freeze        Freeze // cleared once it has happened
	Lag           time.Duration
	// Stall lets time pass for a freeze or lag.
	Stall func(time.Duration)
	// Live is true in a window, where hashing a large world would cost frames.
	Live bool
}

// Load starts a scene.
func (p *Play) Load(settings scene.Settings) { p.Settings, p.Scene = settings, settings.New() }

// Game returns the game. before and after, which may be nil, run either side of the scene's Update.
func (p *Play) Game(before, after func(loop.Frame)) loop.Game {
	return loop.Game{
		FixedUpdate: func(s loop.Step) { p.Scene.Step(s) },
		Hash:        func() uint64 { return p.Scene.Hash() },
		Update: func(f loop.Frame) {
			if before != nil {
				before(f)
			}
			p.Scene.Update(f, p.Interpolation)
			if after != nil {
				after(f)
			}
			stall := p.Lag
			if p.Freeze.Length > 0 && f.Now >= p.Freeze.At {
				stall, p.Freeze = stall+p.Freeze.Length, Freeze{}
			}
			if stall > 0 {
				p.Stall(stall)
			}
		},
	}
}

// Row describes a frame for the log.
func (p *Play) Row(f loop.Frame) framelog.Row {
	lead := p.Scene.Lead(f)
	behind := scene.Behind(p.Interpolation, f.Alpha) * float64(time.Second) / f.Loop.Rate()
	row := framelog.Row{
		Frame: f.Number, Interval: f.Real, Animation: f.Time - time.Duration(math.Round(behind)),
		Steps: f.Steps, Ticks: f.Tick, Alpha: f.Alpha, X: lead[0], Y: lead[1],
	}
	if _, swarm := p.Scene.(*scene.Swarm); !p.Live || !swarm || p.Settings.Balls <= maxLiveHash {
		row.Hash, row.Hashed = p.Scene.Hash(), true
	}
	return row
}

// Trace plays on a simulated display, and hands each frame to write.
func (p *Play) Trace(ctx context.Context, display *loop.Simulated, options loop.Options, write func(framelog.Row) error) (loop.Stats, error) {
	p.Stall = display.Spend
	var failed error
	l, err := loop.New(display, p.Game(nil, func(f loop.Frame) {
		if failed = write(p.Row(f)); failed != nil {
			f.Loop.Stop()
		}
	}), options)
	if err != nil {
		return loop.Stats{}, err
	}
	err = l.Run(ctx)
	return l.Stats(), cmp.Or(err, failed)
}
