package entities

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/geom"
)

// limit bounds every coordinate, size and speed that a world accepts, so that no
// product of them overflows.
const limit = 1e9

// Options configures a world. The zero value is endless, weightless space.
type Options struct {
	// Gravity is in units per second squared.
	Gravity mgl64.Vec2
	// Size, if set, puts walls around the rectangle from (0, 0) to Size.
	Size mgl64.Vec2
	// GhostBalls lets balls pass through each other, which is much cheaper.
	GhostBalls bool
}

// World is a set of bodies that are stepped together.
type World struct {
	// OnContact, if set, is called at the end of a step for each contact in it.
	// It may add, change and remove bodies.
	OnContact func(Contact)
	// Interpolation is how [Body.At] blends. Steps never read it.
	Interpolation Interpolation

	state
	lastSerial uint64 // not in state: a restored world must not reissue a handle
	err        error

	// Reused by each step.
	contacts   []Contact
	grid       broad.Grid
	prefetched [24]float64
	props      []prop
	halves     halves
	near       [2][]int32 // the balls in each half that may meet a box
}

// state is all that a snapshot holds.
type state struct {
	gravity, size geom.Vec
	ghostBalls    bool
	inelastic     bool    // a ball that can pile up has been added
	dt            float64 // of the last step, in seconds

	slots    []slot
	free     []int32
	balls    balls
	boxes    []box // the world's walls come first
	walls    int
	legs     []leg                 // the flights of the balls that came near something in the last step
	supports map[[2]int32]geom.Vec // the last step's resting impulses, by pair of slots
}

// NewWorld makes an empty world.
func NewWorld(options Options) *World {
	w := &World{state: state{ghostBalls: options.GhostBalls}}
	if w.accept("Options.Gravity", -limit, limit, options.Gravity[:]...) {
		w.gravity = geom.From(options.Gravity)
	}
	if options.Size != (mgl64.Vec2{}) && w.accept("Options.Size", minSize, limit, options.Size[:]...) {
		w.enclose(geom.From(options.Size))
	}
	return w
}

// Step advances the world by delta. A delta that is not positive does nothing.
func (w *World) Step(delta time.Duration) {
	if delta <= 0 {
		return
	}
	w.dt = delta.Seconds()
	w.moveBoxes()
	w.moveBalls()
	if !w.ghostBalls {
		w.collideBalls()
	}
	w.deliverContacts()
}

// Err returns the first bad value that the world was given, such as a NaN or a
// radius of 0. The call that gave it changed nothing; if it was to add a body, it
// returned one that is not alive.
func (w *World) Err() error { return w.err }

func (w *World) accept(what string, low, high float64, values ...float64) bool {
	for _, v := range values {
		if v >= low && v <= high {
			continue
		}
		if w.err == nil {
			w.err = fmt.Errorf("%s is %v; it must be from %v to %v", what, v, low, high)
		}
		return false
	}
	return true
}
