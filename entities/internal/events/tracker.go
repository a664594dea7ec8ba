package events

import (
	"cmp"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/store"
)

// Tracker follows contacts from step to step. The zero value has none.
type Tracker struct {
	Log     Log
	History pair.History[Contact]

	wakes uint64 // [store.Store.Wakes] when the dormant contacts were last looked at
}

// Reserve makes room for a number of contacts.
func (t *Tracker) Reserve(count int) {
	t.Log.list = slices.Grow(t.Log.list, count)
	t.History.Current.Reserve(count)
	t.History.Previous.Reserve(count)
}

// Begin starts a step.
func (t *Tracker) Begin(wanted bool) {
	t.Log.Wanted, t.Log.list = wanted, t.Log.list[:0]
	t.History.Begin()
}

// Wake counts the dormant contacts of what has woken as those of the step before.
func (t *Tracker) Wake(bodies *store.Store) {
	if t.wakes != bodies.Wakes() {
		t.wakes = bodies.Wakes()
		t.History.Wake(&t.History.Previous, func(e *Event) bool { return sleeps(bodies, e) })
	}
}

// Gather turns the log into one contact for each pair, with its first point, its earliest time and its highest speed.
func (t *Tracker) Gather() {
	if !t.Log.Wanted { // The contacts are only kept in case a game starts to listen.
		t.Log.list = t.History.Current.Swap(t.Log.list)
		return
	}
	for i := range t.Log.list {
		e := &t.Log.list[i]
		if known, added := t.History.Current.Put(e.A, e.B); added {
			*known = e.Value
		} else {
			known.Speed, known.Time = max(known.Speed, e.Value.Speed), min(known.Time, e.Value.Time)
		}
	}
}

// Began lists the contacts that the step before did not have, in order of time of impact. It reuses buffer.
func (t *Tracker) Began(buffer []Event) []Event {
	return byTime(appendMissing(buffer[:0], t.History.Current.List, &t.History.Previous))
}

// Touching does the same for every contact, asleep or not.
func (t *Tracker) Touching(buffer []Event) []Event {
	return byTime(append(append(buffer[:0], t.History.Dormant...), t.History.Current.List...))
}

func byTime(list []Event) []Event {
	slices.SortStableFunc(list, func(a, b Event) int { return cmp.Compare(a.Value.Time, b.Value.Time) })
	return list
}

// Ended lists the contacts of the step before that this one does not have. It reuses buffer.
func (t *Tracker) Ended(buffer []Event) []Event {
	return appendMissing(buffer[:0], t.History.Previous.Entries(), &t.History.Current)
}

func appendMissing(to, list []Event, from *pair.Table[Contact]) []Event {
	for i := range list {
		if from.Find(list[i].A, list[i].B) == nil {
			to = append(to, list[i])
		}
	}
	return to
}

// Sleep sets aside the contacts of what has fallen asleep.
func (t *Tracker) Sleep(bodies *store.Store) {
	first := len(t.History.Dormant)
	t.History.Sleep(func(e *Event) bool { return sleeps(bodies, e) })
	for i := first; i < len(t.History.Dormant); i++ {
		contact := &t.History.Dormant[i].Value
		contact.Speed, contact.Time = 0, 0
	}
}

// sleeps reports whether a contact lasts for as long as nothing wakes. A character's overlaps are found in every step.
func sleeps(bodies *store.Store, e *Event) bool {
	ball, _ := bodies.Find(e.A)
	return bodies.PairSleeps(e.A, e.B) && (ball >= 0 || e.Value.Normal != geom.Vec{})
}

// Forget drops contacts of this step, so that they do not end in the next.
func (t *Tracker) Forget(list []Event) {
	if len(list) == 0 {
		return
	}
	forgotten := &t.History.Previous // It has served its purpose, and is cleared before the next use.
	forgotten.Fill(list)
	isForgotten := func(e Event) bool { return forgotten.Find(e.A, e.B) != nil }
	t.History.Current.Fill(slices.DeleteFunc(t.History.Current.List, isForgotten))
	t.History.Dormant = slices.DeleteFunc(t.History.Dormant, isForgotten)
}
