// Package events takes the contacts of a step, and works out which began, stayed and ended.
// It knows nothing of forces, and nothing in it changes how a body moves.
package events

import (
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/pair"
)

// Contact is where, when and how hard two bodies met.
type Contact struct {
	Point  geom.Vec
	Normal geom.Vec // from the second body to the first; zero for a mere overlap
	Speed  float64  // at which they were closing
	Time   float64  // of impact, in seconds from the start of the step
}

// Event is a pair of bodies and their contact.
type Event = pair.Entry[Contact]

// Log is where stages write down contacts. A pair may be written any number of times.
type Log struct {
	// Wanted is false while no game listens. Contacts that cost time to find may then be left out.
	Wanted bool
	list   []Event
}

// Add writes down a contact. a is a ball or a character.
func (l *Log) Add(a, b pair.Ref, contact Contact) {
	l.list = append(l.list, Event{A: a, B: b, Value: contact})
}

// Retract takes back a ball's contacts after a time, as it will fly that part of the step again.
func (l *Log) Retract(ball pair.Ref, after float64) {
	l.list = slices.DeleteFunc(l.list, func(e Event) bool { return e.A == ball && e.Value.Time > after })
}
