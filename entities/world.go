package entities

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// Revision numbers the physics. It goes up when a correction changes what steps give.
// Put it in loop.Game.PhysicsRevision, and a replay of an older recording can say why it differs.
const Revision = 3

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
	// OnContact, if set, is called at the end of a step for each contact in it, in order of
	// time of impact. Listening changes no motion. It may add, change and remove bodies, and so may the next two.
	OnContact func(Contact)
	// OnBegin is called, before OnContact, for each contact that the step before did not have, in the same order.
	OnBegin func(Contact)
	// OnEnd is called, last, for each contact of the step before that this one does not have.
	// A body in it may have been removed.
	OnEnd func(Contact)
	// Interpolation is how [Body.At] interpolates. Steps never read it.
	Interpolation Interpolation

	store   store.Store
	events  events.Tracker
	stages  stages
	err     error
	drawing drawing
	reports reports
	near    []int32 // scratch, for queries
}

// NewWorld makes an empty world.
func NewWorld(options Options) *World {
	w := &World{}
	w.store.GhostBalls = options.GhostBalls
	w.reserve()
	if w.accept("Options.Gravity", -limit, limit, options.Gravity[:]...) {
		w.store.Gravity = geom.From(options.Gravity)
	}
	if options.Size != (mgl64.Vec2{}) && w.accept("Options.Size", geom.MinSize, limit, options.Size[:]...) {
		w.store.Solids.Enclose(geom.From(options.Size))
	}
	return w
}

// reserve makes room for a few contacts, so that a small game's first bounce allocates nothing.
func (w *World) reserve() {
	const few = 16
	w.events.Reserve(few)
	w.store.Paths.Reserve(few)
	w.stages.flight.Reserve(few)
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
