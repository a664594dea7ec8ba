package entities

import (
	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/savefile"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// MaxSnapshotSize is the most bytes that a marshalled snapshot may have.
const MaxSnapshotSize = savefile.MaxSize

// MarshalBinary returns the snapshot as a save game, which every later release can read.
// Loaded on any machine, it steps to the same hashes as the world that was saved.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	var w World
	w.Restore(s) // This also numbers the bodies afresh, from 1.
	f := w.store.File()
	f.Touches = storedTouches(w.events.History.Current.List, w.store.Impulses.Current.List)
	f.Dormant = storedTouches(w.events.History.Dormant, w.store.Impulses.Dormant)
	return f.Encode()
}

// UnmarshalBinary reads a save game, for [World.Restore]. One that is damaged, of a later format
// or longer than [MaxSnapshotSize] is an error that says so, and leaves the snapshot as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	f, err := savefile.Decode(data)
	if err != nil {
		return err
	}
	*s = Snapshot{}
	bodies := store.Load(f)
	var impulses []pair.Entry[store.Impulse]
	s.contacts.Current, impulses = loadedTouches(f.Touches)
	bodies.Impulses.Current.Fill(impulses)
	s.contacts.Dormant, bodies.Impulses.Dormant = loadedTouches(f.Dormant)
	bodies.Save(&s.store)
	return nil
}

func storedTouches(contacts []events.Event, impulses []pair.Entry[store.Impulse]) (stored []savefile.Touch) {
	var cache pair.Table[store.Impulse]
	cache.Fill(impulses)
	for _, e := range contacts {
		impulse, _ := cache.Put(e.A, e.B)
		stored = append(stored, savefile.Touch{
			SlotA: e.A.Slot, SlotB: e.B.Slot, SerialA: e.A.Serial, SerialB: e.B.Serial,
			Point: e.Value.Point, Normal: e.Value.Normal, Force: impulse.Force, Friction: impulse.Friction,
		})
	}
	return stored
}

func loadedTouches(stored []savefile.Touch) (contacts []events.Event, impulses []pair.Entry[store.Impulse]) {
	for _, t := range stored {
		a, b := pair.Ref{Serial: t.SerialA, Slot: t.SlotA}, pair.Ref{Serial: t.SerialB, Slot: t.SlotB}
		contacts = append(contacts, events.Event{A: a, B: b, Value: events.Contact{Point: t.Point, Normal: t.Normal}})
		impulses = append(impulses, pair.Entry[store.Impulse]{A: a, B: b, Value: store.Impulse{Force: t.Force, Friction: t.Friction}})
	}
	return contacts, impulses
}
