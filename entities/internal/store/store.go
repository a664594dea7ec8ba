// Package store holds a world's bodies, their ids, and snapshots of them. It knows nothing of
// the stages that move the bodies.
package store

import (
	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/cow"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/idset"
	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// Store is all of a world that decides how its bodies move. The zero value is empty.
type Store struct {
	Settings
	Balls  Balls
	Solids solid.Set
	Paths  Paths
	// Impulses is the solver's warm-start cache. It is here because it is part of a snapshot.
	Impulses pair.History[Impulse]

	slots cow.Table[Slot]
	free  cow.Table[freeSlot]
	// arrivals is the slots of the bodies added since the last step. They wake others only when the next
	// one begins, so that a body which comes and goes between two steps leaves no trace.
	arrivals idset.Set
	// lastSerial is not restored: a restored world must not issue a handle twice.
	lastSerial uint64

	// These follow from the rest. Their ids are slots.
	sleepers broad.Index
	awake    broad.Index // see [Store.IndexAwakeBalls]

	awakeIndexed bool
	// wakes counts how often anything has woken, and impulseWakes is what it was when the cache last looked.
	wakes, impulseWakes uint64
	near                []int32 // scratch
}

// Settings is what a world is made with.
type Settings struct {
	Gravity    geom.Vec
	GhostBalls bool
}

// Impulse is the load on a pair at the end of a step. It is kept as forces, which do not depend on the timestep.
type Impulse struct{ Force, Friction float64 }

// Begin starts a step. The last step's results become the previous ones, and the kinematic solids move.
func (s *Store) Begin(dt float64) {
	s.settleArrivals()
	if dt != s.Solids.Delta {
		s.WakeAll() // What is still at one step rate need not be at another.
	}
	s.Balls.Previous, s.Balls.Position = s.Balls.Position, s.Balls.Previous
	s.Impulses.Begin()
	s.Paths.clear()
	s.awakeIndexed = false
	s.Solids.Advance(dt, s.wakeIn)
}
