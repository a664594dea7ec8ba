package entities

import (
	"github.com/evenstep/evenstep/entities/internal/digest"
	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// Snapshot is a saved world. The zero value is an empty one, ready for [World.Save].
// [Snapshot.MarshalBinary] makes a save game of it.
type Snapshot struct {
	store    store.Snapshot
	contacts pair.Saved[events.Contact]
	of       *World
}

// Save copies the world into a snapshot, reusing the snapshot's memory.
// Static geometry is shared between snapshots, and costs them nothing while it is unchanged.
func (w *World) Save(to *Snapshot) {
	w.store.Save(&to.store)
	w.events.History.Save(&to.contacts)
	to.of = w
}

// Restore puts the world back as it was saved; the same steps then give the same
// hashes. Handles of the bodies that were alive then work again, and later ones are stale.
// If another world saved it, all handles are stale: find the bodies by [ID] or by tag.
func (w *World) Restore(from *Snapshot) {
	w.store.Restore(&from.store)
	w.events.History.Restore(&from.contacts)
	if from.of != w {
		w.events.History.Renumber(w.store.Renumber())
	}
	w.drawing.restored()
}

// Checksum hashes all that decides how the saved world moves from here on, and its ids and tags.
// Use it to detect a desync: it is the same on every machine, after any history of rollbacks, and
// after a round trip through a save game. Like [World.Save], it costs nothing for unchanged static geometry.
// A later release may give other values, so do not store it.
func (s *Snapshot) Checksum() uint64 { return uint64(s.store.Digest()) }

// Hash sums up where every body is and how it moves. It is the same on every machine, and in every release
// that moves the bodies alike. It leaves out sizes, masses, layers and tags, which [Snapshot.Checksum] covers.
func (w *World) Hash() uint64 {
	b, solids := &w.store.Balls, w.store.Solids.All()
	sum := digest.Sum(0).Float(float64(b.Len())).Float(float64(len(solids)))
	for i, p := range b.Position {
		// Each ball on its own first, so that the CPU can work on several.
		ball := digest.Sum(0).Vec(geom.From(p)).Vec(b.Core[i].Velocity).Float(b.Detail[i].Angle).Float(b.Detail[i].Spin)
		sum = sum.Word(uint64(ball))
	}
	for i := range solids {
		s := &solids[i]
		sum = sum.Vec(s.Position).Vec(s.Velocity)
		if s.Kind == solid.Capsule {
			sum = sum.Float(s.Arm.Angle).Float(s.Arm.Spin)
		}
	}
	return uint64(sum)
}
