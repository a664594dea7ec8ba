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
	f.Contacts, f.DormantContacts = storedContacts(w.events.History.Current.List), storedContacts(w.events.History.Dormant)
	return f.Encode()
}

// UnmarshalBinary reads a save game, for [World.Restore]. One that is damaged, of a later format
// or longer than [MaxSnapshotSize] is an error that says so, and leaves the snapshot as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	f, err := savefile.Decode(data)
	if err != nil {
		return err
	}
	*s = Snapshot{contacts: pair.Saved[events.Contact]{Current: loadedContacts(f.Contacts), Dormant: loadedContacts(f.DormantContacts)}}
	store.Load(f).Save(&s.store)
	return nil
}

func storedContacts(list []events.Event) (stored []savefile.Contact) {
	for _, e := range list {
		stored = append(stored, savefile.Contact{Pair: savefile.PairOf(e.A, e.B), Point: e.Value.Point, Normal: e.Value.Normal, Speed: e.Value.Speed})
	}
	return stored
}

func loadedContacts(stored []savefile.Contact) (list []events.Event) {
	for _, s := range stored {
		a, b := s.Refs()
		list = append(list, events.Event{A: a, B: b, Value: events.Contact{Point: s.Point, Normal: s.Normal, Speed: s.Speed}})
	}
	return list
}
