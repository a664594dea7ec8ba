package entities

import "github.com/evenstep/evenstep/loop"

// Tracked holds the previous and current value of a game's own state. It rolls
// itself over by the step's tick, so there is nothing to forget, and a value that
// is no longer set stops moving. Make one with [Track]; a copy is a snapshot.
//
// The tick must be the loop's. So a game that waits for a peer does it in loop.Game.Ready,
// and one that rolls back gives each step that it runs again the tick that it first had.
type Tracked[T any] struct {
	previous, current T
	tick              int64 // of the step that last set it
	interpolate       func(from, to T, alpha float64) T
}

// Track starts tracking a value. blend is [BlendNumber], one of its kin, or the game's own.
func Track[T any](value T, blend func(from, to T, alpha float64) T) Tracked[T] {
	return Tracked[T]{previous: value, current: value, interpolate: blend}
}

// Get returns the current value, for use in steps.
func (t *Tracked[T]) Get() T { return t.current }

// Set changes the value in a step, as often as need be.
func (t *Tracked[T]) Set(s loop.Step, value T) {
	if t.tick != s.Tick {
		t.previous, t.tick = t.current, s.Tick
	}
	t.current = value
}

// Teleport changes the value with no motion in between.
func (t *Tracked[T]) Teleport(value T) { t.previous, t.current = value, value }

// At returns the value to draw in a frame.
func (t *Tracked[T]) At(f loop.Frame) T {
	if t.tick != f.Tick || t.interpolate == nil {
		return t.current
	}
	return t.interpolate(t.previous, t.current, f.Alpha)
}
