package entities

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// Contact is two bodies touching. Bodies that stay in touch make one in every step.
type Contact struct {
	// A is a ball or a character. B is what it met, or the zero Body for the world's walls.
	A, B Body
	// Point is where they met.
	Point mgl64.Vec2
	// Normal is the unit vector from B towards A. It is zero for a mere overlap:
	// with a sensor, or of two characters.
	Normal mgl64.Vec2
	// Speed is how fast they were closing along Normal.
	Speed float64
}

// Other returns the body that b touched, and whether b is in the contact at all.
func (c Contact) Other(b Body) (Body, bool) {
	switch b {
	case c.A:
		return c.B, true
	case c.B:
		return c.A, true
	}
	return Body{}, false
}

func (w *World) report(a, b int32, point, normal geom.Vec, speed float64) {
	if w.OnContact != nil {
		w.contacts = append(w.contacts, Contact{w.body(a), w.body(b), point.Public(), normal.Public(), max(speed, 0)})
	}
}

// deliverContacts comes last in a step, so that the callback may change anything.
func (w *World) deliverContacts() {
	for i := 0; i < len(w.contacts) && w.OnContact != nil; i++ {
		if c := w.contacts[i]; c.A.Alive() && (c.B == Body{} || c.B.Alive()) {
			w.OnContact(c)
		}
	}
	w.contacts = w.contacts[:0]
}
