package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/versus/game"
	"github.com/evenstep/evenstep/gfx"
)

const (
	cheerTime = 1200 * time.Millisecond
	// A hit makes a spark for each sparkSpeed of its speed.
	sparkSpeed = 45
	trailTime  = 260 * time.Millisecond
)

// effects is what is purely visual. It runs on frames, and is never rolled back.
type effects struct {
	sparks    gfx.Particles
	trail     []trailPoint // of the puck, the oldest first
	scorer    int
	cheerLeft time.Duration
}

type trailPoint struct {
	position vec
	at       time.Duration
}

// start is called once for each event. A game with sound would play it here.
func (e *effects) start(event game.Event) {
	color := colorOf(event.Tags[1])
	switch event.Kind {
	case game.Fired:
		e.sparks.Add(gfx.Particle{Position: event.Position, Radius: 60, Color: color, Life: 140 * time.Millisecond})
	case game.Hit:
		e.burst(event.Position, int(event.Speed/sparkSpeed), 420, color)
	case game.Goal:
		e.scorer, _ = event.Tags[1].Seat()
		e.cheerLeft = cheerTime
		e.sparks.Add(gfx.Particle{Position: event.Position, Radius: 320, Color: color, Life: cheerTime / 2})
		e.burst(event.Position, 160, 1500, color)
	}
}

func (e *effects) burst(at vec, count int, speed float64, color gfx.Color) {
	for range count {
		e.sparks.Add(gfx.Particle{
			Position: at, Velocity: entities.Rotate(vec{speed * rand.Float64(), 0}, 2*math.Pi*rand.Float64()),
			Drag: 4, Radius: 5 + 6*rand.Float64(), Color: color, Life: 300*time.Millisecond + rand.N(600*time.Millisecond),
		})
	}
}

// advance goes by real time, so that sparks still fade while the game waits.
func (e *effects) advance(elapsed time.Duration) {
	e.sparks.Advance(elapsed)
	e.cheerLeft = max(e.cheerLeft-elapsed, 0)
}

// extendTrail adds the puck's place in a frame. A jump, as in a serve, starts the trail afresh.
func (e *effects) extendTrail(puck vec, now time.Duration) {
	const longestMove = 100
	n := len(e.trail)
	if n > 0 && e.trail[n-1].position.Sub(puck).Len() > longestMove {
		e.trail = e.trail[:0]
	}
	e.trail = append(e.trail, trailPoint{puck, now})
	e.trail = slices.DeleteFunc(e.trail, func(p trailPoint) bool { return now-p.at > trailTime })
}

// cheer falls from 1 at a goal to 0.
func (e *effects) cheer() float64 { return float64(e.cheerLeft) / float64(cheerTime) }
