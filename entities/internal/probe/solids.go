package probe

import (
	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// pastCorner is how far beyond a corner a surface's normal is read.
const pastCorner = 10 * touchingGap

// traveller is a ball or a character, and its way through the step.
type traveller struct {
	solid.Mover
	slot int32
	path geom.Path
	end  geom.Vec
}

func (t *traveller) isCharacter() bool { return t.Radius == 0 }

// grown returns the mover with each side moved out.
func (t *traveller) grown(by float64) solid.Mover {
	if t.isCharacter() {
		return solid.Mover{Half: t.Half.Grown(by)}
	}
	return solid.Mover{Radius: t.Radius + by}
}

// touch is a surface that a traveller is against.
type touch struct {
	solid      *solid.Solid
	at, normal geom.Vec // at is the traveller's centre
	time       float64  // of impact
	seen       float64  // the time of at and normal
}

func (s *Stage) findSolids(t *traveller, surfaces bool) {
	bounds := t.path.Bounds(s.Timestep, 0).Union(geom.Bounds{Low: t.end, High: t.end}).Grown(t.Reach())
	s.near, s.touches = s.Solids.Near(s.near, bounds), s.touches[:0]
	for _, i := range s.near {
		other := s.Solids.At(i)
		switch twoCharacters := t.isCharacter() && other.Kind == solid.Character; {
		case !other.Meets(t.Filter) || twoCharacters && other.Slot <= t.slot:
		case other.Sensor || twoCharacters:
			s.findOverlap(t, other)
		case surfaces:
			s.findTouch(t, other)
		}
	}
	for i := range s.touches {
		found := &s.touches[i]
		if t.isCharacter() && s.atCorner(t, found) {
			s.borrowNormal(t, found)
		}
		if s.solidSide(t, found) {
			contact := events.Contact{Point: t.Point(found.at, found.normal), Normal: found.normal, Time: found.time}
			s.Contacts.Add(s.Ref(t.slot), s.Ref(found.solid.Slot), contact)
		}
	}
}

// findOverlap logs a sensor, or another character, that the traveller entered in the step or is in at its end.
func (s *Stage) findOverlap(t *traveller, other *solid.Solid) {
	core := t.grown(-geom.Sunk)
	_, gapBefore := s.Solids.GapAt(other, &core, t.path[0].Position, 0)
	_, gapAfter := other.Gap(&core, t.end)
	time, entered := s.firstEntry(other, &core, t.path)
	if gapAfter >= 0 && !entered {
		return
	}
	if gapBefore < 0 {
		time = 0
	}
	s.Contacts.Add(s.Ref(t.slot), s.Ref(other.Slot), events.Contact{Point: t.end, Time: time})
}

// findTouch lists a solid that the traveller is against at the end of the step, or came against during it.
func (s *Stage) findTouch(t *traveller, other *solid.Solid) {
	_, gapBefore := s.Solids.GapAt(other, &t.Mover, t.path[0].Position, 0)
	time, entered := 0.0, false
	if gapBefore > touchingGap {
		time = s.Timestep
		if skin := t.grown(touchingGap / 2); other.Turn == 0 { // A slide along what turns is a series of hits, which are logged.
			time, entered = s.firstEntry(other, &skin, t.path)
		}
	}
	found := touch{solid: other, at: t.end, time: time, seen: s.Timestep}
	var gap float64
	found.normal, gap = other.Gap(&t.Mover, t.end)
	if gap > touchingGap {
		if !entered {
			return
		}
		leg := t.path.At(time)
		if speed := leg.Velocity.Sub(other.Travel).Length(); speed > geom.Still {
			time = min(time+pastCorner/speed, s.Timestep)
		}
		found.at, found.seen = t.path.At(time).Position, time
		found.normal, _ = s.Solids.GapAt(other, &t.Mover, found.at, time)
	}
	s.touches = append(s.touches, found)
}

// firstEntry returns when a mover on a path first goes from outside a solid into it, or else the end of the step.
func (s *Stage) firstEntry(other *solid.Solid, m *solid.Mover, path geom.Path) (time float64, entered bool) {
	wasInside := true
	for i := range path {
		leg := &path[i]
		_, gap := s.Solids.GapAt(other, m, leg.Position, leg.Start)
		inside := gap < 0
		if inside && !wasInside {
			return leg.Start, true // A step up or down is a jump in the path.
		}
		wasInside = inside
		if inside {
			continue
		}
		if h, hits := s.Solids.Sweep(other, m, leg, max(path.Span(i, s.Timestep), 0), 0); hits {
			return leg.Start + h.After, true
		}
	}
	return s.Timestep, false
}

func (s *Stage) gapFrom(t *traveller, found *touch, offset geom.Vec) float64 {
	_, gap := s.Solids.GapAt(found.solid, &t.Mover, found.at.Add(offset), found.seen)
	return gap
}

// atCorner reports whether a character touches a solid only corner to corner, where the normal could be that of either side.
func (s *Stage) atCorner(t *traveller, found *touch) bool {
	along := found.normal.Perp().Scale(pastCorner / 2)
	return max(s.gapFrom(t, found, along), s.gapFrom(t, found, along.Scale(-1))) > touchingGap
}

// borrowNormal gives a corner the normal of the surface that it carries on, so that the next tile of a floor is no wall.
func (s *Stage) borrowNormal(t *traveller, corner *touch) {
	for i := range s.touches {
		face := &s.touches[i]
		if s.gapFrom(t, corner, face.normal.Scale(pastCorner)) > pastCorner-touchingGap && !s.atCorner(t, face) {
			corner.normal = face.normal
			return
		}
	}
}

// solidSide reports whether a touch is a contact. With a one-way solid that the traveller is passing through, it is not.
func (s *Stage) solidSide(t *traveller, found *touch) bool {
	return !found.solid.OneWay || found.solid.Stops(found.normal) && s.gapFrom(t, found, geom.Vec{}) > -touchingGap &&
		!s.Solids.PassingThrough(found.solid, &t.Mover, found.at, found.normal, found.seen, s.near)
}
