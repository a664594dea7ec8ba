package entities

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/touch"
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

type reports struct {
	last            touch.Ledger // of the step before this one
	began           []touch.Touch
	contacts, ended []Contact
}

func (w *World) listening() bool { return w.OnContact != nil || w.OnBegin != nil || w.OnEnd != nil }

func (w *World) noteTouches(slot int32, touches []solid.Touch) {
	for i := range touches {
		t := &touches[i]
		w.touches.Add(&touch.Touch{A: w.ref(slot), B: w.ref(t.Solid.Slot), Point: t.Point, Normal: t.Normal, Speed: t.Speed, Time: t.Time})
	}
}

// noteOverlap notes a touch that is known only once the step is over.
func (w *World) noteOverlap(a, b int32, point geom.Vec) {
	w.touches.Add(&touch.Touch{A: w.ref(a), B: w.ref(b), Point: point, Time: w.solids.Delta})
}

func (w *World) noteBalls(i, j int32, t *touch.Touch) {
	t.A, t.B = w.ref(w.balls.detail[i].slot), w.ref(w.balls.detail[j].slot)
	w.touches.Add(t)
}

func (w *World) contact(t *touch.Touch) Contact {
	return Contact{w.body(t.A), w.body(t.B), t.Point.Public(), t.Normal.Public(), max(t.Speed, 0)}
}

// gatherReports compares this step's touches with the last one's.
func (w *World) gatherReports() {
	r := &w.reports
	// What was woken by a hit slept through the step, so its touches neither began nor ended.
	awake := len(r.last.List)
	w.rouse(&r.last)
	for i := awake; i < len(r.last.List); i++ {
		w.touches.Add(&r.last.List[i])
	}
	if !w.listening() {
		return
	}
	for i := range w.touches.List {
		t := &w.touches.List[i]
		if t.Void {
			continue
		}
		if w.OnBegin != nil && r.last.Find(t.A, t.B) == nil {
			r.began = append(r.began, *t)
		}
		if w.OnContact != nil {
			r.contacts = append(r.contacts, w.contact(t))
		}
	}
	for i := 0; i < len(w.dormant) && w.OnContact != nil; i++ {
		r.contacts = append(r.contacts, w.contact(&w.dormant[i]))
	}
	for i := 0; i < len(r.last.List) && w.OnEnd != nil; i++ {
		if t := &r.last.List[i]; !t.Void && w.touches.Find(t.A, t.B) == nil {
			r.ended = append(r.ended, w.contact(t))
		}
	}
}

// deliverReports comes last in a step, so that the callbacks may change anything.
func (w *World) deliverReports() {
	r := &w.reports
	for i := 0; i < len(r.began) && w.OnBegin != nil; i++ {
		if t := &r.began[i]; w.contact(t).alive() {
			w.OnBegin(w.contact(t))
		} else {
			w.retract(t) // An earlier callback removed a body. What never began must not end.
		}
	}
	for i := 0; i < len(r.contacts) && w.OnContact != nil; i++ {
		if c := r.contacts[i]; c.alive() {
			w.OnContact(c)
		}
	}
	for i := 0; i < len(r.ended) && w.OnEnd != nil; i++ {
		w.OnEnd(r.ended[i])
	}
	r.began, r.contacts, r.ended = r.began[:0], r.contacts[:0], r.ended[:0]
}

// retract takes back a touch of this step, which may have gone dormant.
func (w *World) retract(t *touch.Touch) {
	if awake := w.touches.Find(t.A, t.B); awake != nil {
		awake.Void = true
		return
	}
	w.dormant = slices.DeleteFunc(w.dormant, func(d touch.Touch) bool { return d.A == t.A && d.B == t.B })
}

func (c Contact) alive() bool { return c.A.Alive() && (c.B == Body{} || c.B.Alive()) }
