package entities

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/touch"
)

// Revision numbers the physics. It goes up when a correction changes what steps give.
// Put it in loop.Game.PhysicsRevision, and a replay of an older recording can say why it differs.
const Revision = 2

const limit = geom.Limit

// Options configures a world. The zero value is endless, weightless space.
type Options struct {
	// Gravity is in units per second squared.
	Gravity mgl64.Vec2
	// Size, if set, puts walls around the rectangle from (0, 0) to Size. They stop every layer.
	Size mgl64.Vec2
	// GhostBalls lets balls pass through each other, which is much cheaper.
	GhostBalls bool
}

// World is a set of bodies that are stepped together.
type World struct {
	// OnContact, if set, is called at the end of a step for each contact in it.
	// It may add, change and remove bodies, and so may the next two.
	OnContact func(Contact)
	// OnBegin is called, before OnContact, for each contact that the step before did not have.
	OnBegin func(Contact)
	// OnEnd is called, last, for each contact of the step before that this one does not have.
	// A body in it may have been removed.
	OnEnd func(Contact)
	// Interpolation is how [Body.At] blends. Steps never read it.
	Interpolation Interpolation

	state
	lastSerial uint64 // not in state: a restored world must not reissue a handle
	err        error
	drawing    drawing

	// What each stage keeps for itself. None of it changes a result.
	walking walking
	piles   piles
	flights flights
	bullets bullets
	hits    hits
	sleep   sleep
	reports reports
	queries queries
	halves  halves
}

// state is all that a snapshot holds.
type state struct {
	gravity    geom.Vec
	ghostBalls bool
	inelastic  bool // a ball that can pile up has been added

	slots  []slot
	free   []int32
	balls  balls
	solids solid.Set
	paths  paths

	touches touch.Ledger  // of the last step
	dormant []touch.Touch // of the bodies that sleep
}

// NewWorld makes an empty world.
func NewWorld(options Options) *World {
	w := &World{state: state{ghostBalls: options.GhostBalls}}
	w.reserve()
	if w.accept("Options.Gravity", -limit, limit, options.Gravity[:]...) {
		w.gravity = geom.From(options.Gravity)
	}
	if options.Size != (mgl64.Vec2{}) && w.accept("Options.Size", geom.MinSize, limit, options.Size[:]...) {
		w.solids.Enclose(geom.From(options.Size))
	}
	return w
}

// reserve makes room for a few contacts, so that a small game's first bounce allocates nothing.
func (w *World) reserve() {
	const few = 16
	w.touches.Reserve(few)
	w.reports.last.Reserve(few)
	w.paths = paths{make([]geom.Leg, 0, few), make([]span, 0, few), make([]int32, 0, few)}
	w.flights.Path, w.flights.Touches = make(geom.Path, 0, few), make([]solid.Touch, 0, few)
	for half := range w.flights.halves {
		w.flights.halves[half].near = make([]int32, 0, few)
	}
}

// Step advances the world by delta. A delta that is not positive does nothing.
func (w *World) Step(delta time.Duration) {
	if delta <= 0 {
		return
	}
	w.begin(delta.Seconds())
	w.solids.Advance(delta.Seconds(), w.disturb)
	w.walkCharacters()
	w.solvePiles()
	w.flyBalls()
	w.sweepBullets()
	w.bounceBalls()
	w.gatherReports()
	w.fallAsleep()
	w.deliverReports()
}

// begin makes the last step's results the previous ones.
func (w *World) begin(dt float64) {
	if dt != w.solids.Delta {
		w.wakeAll() // What is still at one step rate need not be at another.
	}
	w.balls.previous, w.balls.position = w.balls.position, w.balls.previous
	w.touches, w.reports.last = w.reports.last, w.touches
	w.touches.Clear()
	w.paths.clear()
	w.drawing.steps++
	w.queries.current = false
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

func (w *World) acceptMotion(position, velocity mgl64.Vec2) bool {
	return w.accept("a position", -limit, limit, position[:]...) && w.accept("a velocity", -limit, limit, velocity[:]...)
}
