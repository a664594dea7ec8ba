// Package play makes a game of a scene, as run, trace and bench all need it.
package play

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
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
var Pacings = []loop.Pacing{loop.VSync, loop.Timer, loop.Uncapped, loop.LowLatency}

// Play is a scene and the settings that can change while it runs.
type Play struct {
	Settings      scene.Settings
	Scene         scene.Scene
	Interpolation entities.Interpolation
	Freeze        Freeze // cleared once it has happened
	Lag           Lag
	Cap           Cap
	// Stall lets time pass for a freeze or lag.
	Stall func(time.Duration)
	// Live is true in a window, where hashing a large world would cost frames.
	Live bool

	lags rand.PCG
	rate float64 // the step rate that this frame's steps ran at, even if Update has changed it
}

// Load starts a scene.
func (p *Play) Load(settings scene.Settings) {
	p.Settings, p.Scene = settings, settings.New()
	p.lags.Seed(settings.Seed, 0)
}

// Hooks is what a command adds to the game. Any may be nil.
type Hooks struct {
	Before, After func(loop.Frame) // either side of the scene's Update
	Shown         func(loop.Shown)
}

// Game returns the game.
func (p *Play) Game(hooks Hooks) loop.Game {
	return loop.Game{
		PhysicsRevision: entities.Revision,
		FixedUpdate:     func(s loop.Step) { p.Scene.Step(s) },
		Hash:            func() uint64 { return p.Scene.Hash() },
		Update: func(f loop.Frame) {
			p.rate = f.Loop.Rate()
			if hooks.Before != nil {
				hooks.Before(f)
			}
			p.Scene.Update(f, p.Interpolation)
			if hooks.After != nil {
				hooks.After(f)
			}
			p.load(f)
		},
		Shown: func(s loop.Shown) {
			if listener, ok := p.Scene.(interface{ Shown(loop.Shown) }); ok {
				listener.Shown(s)
			}
			if hooks.Shown != nil {
				hooks.Shown(s)
			}
		},
	}
}

// load slows a frame down as the flags ask.
func (p *Play) load(f loop.Frame) {
	_ = f.Loop.SetMaxFPS(p.Cap.At(f.Now)) // Both ends of the cap were checked.
	stall := p.Lag.pick(&p.lags)
	if p.Freeze.Length > 0 && f.Now >= p.Freeze.At {
		stall, p.Freeze = stall+p.Freeze.Length, Freeze{}
	}
	if stall > 0 {
		p.Stall(stall)
	}
}

// AnimationTime returns the game time that a frame draws, which depends on the interpolation.
func (p *Play) AnimationTime(f loop.Frame) time.Duration {
	behind := scene.Behind(p.Interpolation, f.Alpha) * float64(time.Second) / p.rate
	return f.Time - time.Duration(math.Round(behind))
}

// Row describes a frame for the log.
func (p *Play) Row(f loop.Frame) framelog.Row {
	lead := p.Scene.Lead(f)
	row := framelog.Row{
		Frame: f.Number, Interval: f.Real, Animation: p.AnimationTime(f),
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
	rows := framelog.NewJoiner(write)
	var l *loop.Loop
	var failed error
	check := func(err error) {
		if failed = cmp.Or(failed, err); failed != nil {
			l.Stop()
		}
	}
	l, err := loop.New(display, p.Game(Hooks{
		After: func(f loop.Frame) { check(rows.Add(p.Row(f))) },
		Shown: func(s loop.Shown) { check(rows.Shown(s)) },
	}), options)
	if err != nil {
		return loop.Stats{}, err
	}
	err = l.Run(ctx)
	return l.Stats(), cmp.Or(err, failed, rows.Flush())
}
