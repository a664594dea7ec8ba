package entities

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/events"
)

// Contact is two bodies touching. A pair makes one in a step, however often it meets,
// and one in every step for as long as it stays in touch, asleep or not.
type Contact struct {
	// A is a ball or a character. B is what it met, or the zero Body for one of the world's walls.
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

// reports is what the callbacks are about to be told.
type reports struct{ began, touching, ended []events.Event }

func (w *World) listening() bool { return w.OnContact != nil || w.OnBegin != nil || w.OnEnd != nil }

// gatherReports compares this step's contacts with the last one's.
func (w *World) gatherReports() {
	r := &w.reports
	w.events.Gather()
	r.began, r.touching, r.ended = r.began[:0], r.touching[:0], r.ended[:0]
	if w.OnBegin != nil {
		r.began = w.events.Began(r.began)
	}
	if w.OnContact != nil {
		r.touching = w.events.Touching(r.touching)
	}
	if w.OnEnd != nil {
		r.ended = w.events.Ended(r.ended)
	}
}

// deliverReports comes last in a step, so that the callbacks may change anything.
func (w *World) deliverReports() {
	r := &w.reports
	skipped := r.began[:0]
	for i := 0; i < len(r.began) && w.OnBegin != nil; i++ {
		if e := &r.began[i]; w.bothExist(e) {
			w.OnBegin(w.contact(e))
		} else {
			skipped = append(skipped, *e)
		}
	}
	w.events.Forget(skipped) // An earlier callback removed a body. What never began must not end.
	for i := 0; i < len(r.touching) && w.OnContact != nil; i++ {
		if e := &r.touching[i]; w.bothExist(e) {
			w.OnContact(w.contact(e))
		}
	}
	for i := 0; i < len(r.ended) && w.OnEnd != nil; i++ {
		w.OnEnd(w.contact(&r.ended[i]))
	}
}

func (w *World) bothExist(e *events.Event) bool { return w.store.Exists(e.A) && w.store.Exists(e.B) }

func (w *World) contact(e *events.Event) Contact {
	return Contact{w.body(e.A), w.body(e.B), e.Value.Point.Public(), e.Value.Normal.Public(), max(e.Value.Speed, 0)}
}
