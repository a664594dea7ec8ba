package main

import (
	"maps"
	"math"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/examples/shooter/game"
	"github.com/evenstep/evenstep/gfx"
)

// In seconds.
const flashTime, shakeTime = 0.15, 0.3

// effects is what is purely visual. It runs on frames, and may use any randomness.
type effects struct {
	now, shakeUntil float64
	hitAt           map[entities.Body]float64
	sparks          gfx.Particles
}

func (e *effects) advance(delta time.Duration) {
	e.now += delta.Seconds()
	e.sparks.Advance(delta)
	maps.DeleteFunc(e.hitAt, func(_ entities.Body, at float64) bool { return e.now > at+flashTime })
}

func (e *effects) start(event game.Event, b entities.Body, at mgl64.Vec2) {
	switch event {
	case game.Fired:
		e.sparks.Add(gfx.Particle{Position: at, Radius: 12, Color: amber, Life: 70 * time.Millisecond})
	case game.Missed:
		e.burst(at, 3, 50, amber)
	case game.Hit:
		e.hitAt[b] = e.now
	case game.Killed:
		e.sparks.Add(gfx.Particle{Position: at, Radius: 30, Color: teal.Fade(0.7), Life: 300 * time.Millisecond})
		e.burst(at, 36, 130, teal)
	case game.Hurt:
		e.shakeUntil = e.now + shakeTime
		e.burst(at, 20, 90, rose)
	}
}

func (e *effects) burst(at mgl64.Vec2, count int, speed float64, color gfx.Color) {
	for range count {
		e.sparks.Add(gfx.Particle{
			Position: at, Velocity: entities.Rotate(mgl64.Vec2{speed * rand.Float64(), 0}, 2*math.Pi*rand.Float64()),
			Drag: 4, Radius: 2 + 2*rand.Float64(), Color: color, Life: 300*time.Millisecond + rand.N(700*time.Millisecond),
		})
	}
}

func (e *effects) flash(b entities.Body) float64 {
	if at, hit := e.hitAt[b]; hit {
		return 1 - (e.now-at)/flashTime
	}
	return 0
}

func (e *effects) shake() mgl64.Vec2 {
	return mgl64.Vec2{math.Sin(70 * e.now), math.Cos(53 * e.now)}.Mul(3 * max(e.shakeUntil-e.now, 0) / shakeTime)
}
