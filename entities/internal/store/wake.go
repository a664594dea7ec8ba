package store

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/pair"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

// SpeculativeMargin is the gap, in radii, within which a ball at rest has a speculative contact with another.
const SpeculativeMargin = 0.1

// Sleepers returns how many balls are asleep.
func (s *Store) Sleepers() int { return s.sleepers.Len() }

// Wakes returns a number that changes whenever a body wakes.
func (s *Store) Wakes() uint64 { return s.wakes }

// Asleep reports whether a body is a ball or character that sleeps.
func (s *Store) Asleep(ref pair.Ref) bool {
	i, body := s.Find(ref)
	return i >= 0 && s.Balls.Core[i].Asleep || body != nil && body.Walker.Asleep
}

// PairSleeps reports whether a contact lasts for as long as nothing wakes.
func (s *Store) PairSleeps(a, b pair.Ref) bool {
	if i, _ := s.Find(b); i >= 0 {
		return s.Asleep(a) && s.Balls.Core[i].Asleep
	}
	return s.Asleep(a) && s.Exists(b)
}

// SleepBall puts a ball to sleep.
func (s *Store) SleepBall(i int32) {
	s.Balls.Core[i].Asleep, s.Balls.Core[i].Trajectory = true, Straight
	s.awake.Remove(s.Balls.Detail[i].Slot)
	s.indexSleeper(i)
}

func (s *Store) indexSleeper(i int32) {
	s.sleepers.Set(s.Balls.Detail[i].Slot, discBounds(s.Balls.Position[i], geom.Mul(1+SpeculativeMargin, s.Balls.Radius[i])))
}

// Wake makes the next step move a body. It must follow any change to one.
func (s *Store) Wake(slot int32) {
	if index := s.slots.Rows[slot].Index; index >= 0 {
		s.WakeBall(index)
		s.reindexBall(index)
	} else {
		s.wakeCharacter(s.Solids.At(^index))
		s.Solids.Changed(^index)
	}
}

// WakeAround wakes a body and all that may rest on it.
func (s *Store) WakeAround(slot int32) {
	s.Wake(slot)
	switch i, body := s.Find(s.Ref(slot)); {
	case s.arrivals.Has(slot):
	case body == nil:
		s.WakeBallsIn(s.Balls.Bounds(i))
	case body.Kind == solid.Character:
		s.WakeBallsIn(body.Bounds())
	default:
		s.wakeIn(body.Bounds())
	}
}

// settleArrivals wakes what is beside the solids that are new. A new ball wakes the balls that it reaches as it moves.
func (s *Store) settleArrivals() {
	for len(s.arrivals.List()) > 0 {
		slot := s.arrivals.List()[0]
		s.arrivals.Remove(slot)
		if s.slots.Rows[slot].Index < 0 {
			s.WakeAround(slot)
		}
	}
}

// wakeIn wakes what sleeps in or beside bounds.
func (s *Store) wakeIn(bounds geom.Bounds) {
	s.WakeBallsIn(bounds)
	s.near = s.Solids.Characters(s.near[:0], bounds)
	for _, i := range s.near {
		s.wakeCharacter(s.Solids.At(i))
	}
}

// WakeBallsIn wakes the balls that sleep in or beside bounds.
func (s *Store) WakeBallsIn(bounds geom.Bounds) {
	s.near = s.sleepers.Near(s.near[:0], bounds)
	for _, slot := range s.near {
		s.WakeBall(s.slots.Rows[slot].Index)
	}
}

// WakeAll wakes every body.
func (s *Store) WakeAll() {
	for i := range int32(s.Balls.Len()) {
		s.WakeBall(i)
	}
	for _, i := range s.Solids.Active() {
		s.wakeCharacter(s.Solids.At(i))
	}
}

// WakeBall wakes the ball at an index.
func (s *Store) WakeBall(i int32) {
	if core, detail := &s.Balls.Core[i], &s.Balls.Detail[i]; core.Asleep {
		core.Asleep, detail.CalmSteps = false, 0
		s.wakes++
		s.sleepers.Remove(detail.Slot)
		s.reindexBall(i)
	}
}

func (s *Store) wakeCharacter(body *solid.Solid) {
	if body.Walker.Asleep {
		body.Walker.Asleep = false
		s.wakes++
	}
}

// WakeIslands appends the balls that are awake to list. Each wakes the sleepers within its reach,
// and so do they, until a whole island is awake.
func (s *Store) WakeIslands(list []int32, position []mgl64.Vec2, reach func(i int32) float64) []int32 {
	b := &s.Balls
	for i := range int32(b.Len()) {
		if !b.Core[i].Asleep {
			list = append(list, i)
		}
	}
	for n := 0; n < len(list) && s.Sleepers() > 0; n++ {
		i, reach := list[n], reach(list[n])
		s.near = s.sleepers.Near(s.near[:0], discBounds(position[i], reach))
		for _, slot := range s.near {
			j := s.slots.Rows[slot].Index
			distance := geom.From(position[i]).Sub(geom.From(position[j])).Length()
			if distance < reach+geom.Mul(1+SpeculativeMargin, b.Radius[j]) && s.BallsMeet(i, j) {
				s.WakeBall(j)
				list = append(list, j)
			}
		}
	}
	return list
}

// WakeImpulses moves the cached impulses of what has woken from the dormant ones to a table.
func (s *Store) WakeImpulses(to *pair.Table[Impulse]) {
	if s.impulseWakes != s.wakes {
		s.impulseWakes = s.wakes
		s.Impulses.Wake(to, s.impulseSleeps)
	}
}

// SleepImpulses sets aside the cached impulses of what has fallen asleep.
func (s *Store) SleepImpulses() { s.Impulses.Sleep(s.impulseSleeps) }

func (s *Store) impulseSleeps(e *pair.Entry[Impulse]) bool { return s.PairSleeps(e.A, e.B) }
