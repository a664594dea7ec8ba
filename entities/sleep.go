package entities

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/touch"
)

// A body that is alone sleeps once a step leaves it exactly as it was, so its sleep changes
// no result. A pile never gets that still, and sleeps as a whole once it is calm.
const (
	// calmSpeed is the speed below which a ball in a pile is calm: what gravity adds in this many seconds.
	calmSpeed = 0.002
	// calmShift is how much further, in radii, a calm ball may be moved to undo an overlap.
	calmShift = 0.002
	// calmTime is how long all of a pile must be calm, in seconds.
	calmTime = 0.25
)

type sleep struct {
	index broad.Index // the sleeping balls, by slot
	woken bool        // something has woken, and its touches are still dormant

	// What this step has left as it was, so far.
	stillBalls      []stillBall
	stillCharacters []int32

	islands []island
	near    []int32
}

// stillBall is a ball that flight did not move, as it was before.
type stillBall struct {
	ball     int32
	velocity geom.Vec
	grounded bool
}

type island struct{ leans, restless bool }

// Asleep reports whether a ball or character is at rest, and costs a step next to nothing.
// It wakes by itself when anything that it depends on changes.
func (b Body) Asleep() bool {
	i, s := b.find()
	return i >= 0 && b.world.balls.core[i].course == asleep || s != nil && s.Walker.Asleep
}

// wake makes the next step move a body.
func (b Body) wake() {
	w := b.world
	if i, s := b.find(); s == nil {
		w.wakeBall(i)
		w.reindexBall(i)
	} else {
		w.wakeCharacter(s)
		w.solids.Changed(^w.slots[b.slot].index)
	}
}

// stir wakes a body and all that may rest on it.
func (b Body) stir() {
	b.wake()
	w := b.world
	switch i, s := b.find(); {
	case s == nil:
		w.disturbBalls(ballBounds(w.balls.position[i], w.balls.radius[i]))
	case s.Kind == solid.Character:
		w.disturbBalls(s.Bounds())
	default:
		w.disturb(s.Bounds())
	}
}

// disturb wakes what sleeps in or beside bounds.
func (w *World) disturb(bounds geom.Bounds) {
	w.disturbBalls(bounds)
	w.sleep.near = w.solids.Characters(w.sleep.near[:0], bounds)
	for _, i := range w.sleep.near {
		w.wakeCharacter(&w.solids.All[i])
	}
}

func (w *World) disturbBalls(bounds geom.Bounds) {
	w.sleep.near = w.sleep.index.Near(w.sleep.near[:0], bounds)
	for _, slot := range w.sleep.near {
		w.wakeBall(w.slots[slot].index)
	}
}

func (w *World) wakeAll() {
	for i := range int32(len(w.balls.core)) {
		w.wakeBall(i)
	}
	for _, i := range w.solids.Active {
		w.wakeCharacter(&w.solids.All[i])
	}
}

func (w *World) wakeBall(i int32) {
	if core := &w.balls.core[i]; core.course == asleep {
		core.course, w.balls.detail[i].calm, w.sleep.woken = placed, 0, true
		w.sleep.index.Remove(w.balls.detail[i].slot)
		w.reindexBall(i)
	}
}

func (w *World) wakeCharacter(s *solid.Solid) {
	if s.Walker.Asleep {
		s.Walker.Asleep, w.sleep.woken = false, true
	}
}

// awakeBalls lists the balls that are awake. Each wakes the sleepers within its reach, and so
// do they, until a whole pile is awake.
func (w *World) awakeBalls(list []int32, position []mgl64.Vec2, reach func(i int32) float64) []int32 {
	b, s := &w.balls, &w.sleep
	for i := range int32(len(b.core)) {
		if b.core[i].course != asleep {
			list = append(list, i)
		}
	}
	for n := 0; n < len(list) && s.index.Len() > 0; n++ {
		i, reach := list[n], reach(list[n])
		s.near = s.index.Near(s.near[:0], ballBounds(position[i], reach))
		for _, slot := range s.near {
			j := w.slots[slot].index
			if geom.From(position[i]).Sub(geom.From(position[j])).Length() < reach+geom.Mul(1+margin, b.radius[j]) && w.ballsMeet(i, j) {
				w.wakeBall(j)
				list = append(list, j)
			}
		}
	}
	return list
}

// fallAsleep ends a step: what is at rest goes to sleep, and its touches become dormant.
func (w *World) fallAsleep() {
	b, s, sleepers := &w.balls, &w.sleep, w.sleep.index.Len()
	w.settlePiles()
	for _, was := range s.stillBalls {
		i, core, detail := was.ball, &b.core[was.ball], &b.detail[was.ball]
		same := b.position[i] == b.previous[i] && core.velocity == was.velocity && core.grounded == was.grounded && detail.spin == 0
		// Only a pile's members have been calm, and they wait for each other.
		if same && detail.calm == 0 && core.course.flew() {
			w.putToSleep(i)
		}
	}
	for _, i := range s.stillCharacters {
		w.solids.All[i].Walker.Asleep = true
	}
	if s.index.Len() > sleepers || len(s.stillCharacters) > 0 {
		w.touches.Keep(func(t *touch.Touch) bool {
			sleeps := w.sleeps(t)
			if sleeps && !t.Void {
				t.Speed, t.Time = 0, 0
				w.dormant = append(w.dormant, *t)
			}
			return !sleeps
		})
	}
	s.stillBalls, s.stillCharacters = s.stillBalls[:0], s.stillCharacters[:0]
}

// settlePiles puts to sleep each island whose balls have all been calm for long enough.
func (w *World) settlePiles() {
	b, members, dt := &w.balls, w.piles.members, w.solids.Delta
	islands := slices.Grow(w.sleep.islands[:0], len(members))[:len(members)]
	clear(islands)
	w.sleep.islands = islands
	for n := range members {
		islands[members[n].island].leans = islands[members[n].island].leans || members[n].leaned
	}
	needed := uint16(min(math.Ceil(calmTime/dt), math.MaxUint16-1))
	for n := range members {
		i, island := members[n].ball, &islands[members[n].island]
		speed := geom.Still
		if island.leans {
			speed += geom.Mul(w.gravity.Length(), calmSpeed)
		}
		core, detail, moved := &b.core[i], &b.detail[i], geom.From(b.position[i]).Sub(geom.From(b.previous[i]))
		rolls := detail.friction > 0 && geom.Mul(math.Abs(detail.spin), b.radius[i]) > speed
		shifts := moved.Length() > geom.Mul(speed, dt)+geom.Mul(calmShift, b.radius[i])
		if detail.calm = min(detail.calm, needed) + 1; rolls || shifts || core.velocity.Length() > speed {
			detail.calm = 0
		}
		island.restless = island.restless || detail.calm < needed
	}
	for n := range members {
		if i := members[n].ball; !islands[members[n].island].restless {
			b.core[i].velocity, b.previous[i] = geom.Vec{}, b.position[i]
			if b.detail[i].friction > 0 {
				b.detail[i].spin, b.detail[i].turned = 0, 0
			}
			w.putToSleep(i)
		}
	}
}

func (w *World) putToSleep(i int32) {
	w.balls.core[i].course = asleep
	w.queries.awake.Remove(w.balls.detail[i].slot)
	w.indexSleeper(i)
}

func (w *World) indexSleeper(i int32) {
	w.sleep.index.Set(w.balls.detail[i].slot, ballBounds(w.balls.position[i], geom.Mul(1+margin, w.balls.radius[i])))
}

// sleeps reports whether a touch lasts for as long as nothing wakes. A character's overlaps are found in every step.
func (w *World) sleeps(t *touch.Touch) bool {
	a, b := w.body(t.A), w.body(t.B)
	if b.Kind() == KindBall {
		return a.Asleep() && b.Asleep()
	}
	return a.Asleep() && (t.B.Slot < 0 || b.Alive()) && (a.Kind() == KindBall || t.Normal != geom.Vec{})
}

// rouse moves the touches of what has woken from the dormant ones to a ledger.
func (w *World) rouse(to *touch.Ledger) {
	if !w.sleep.woken {
		return
	}
	w.sleep.woken = false
	kept := w.dormant[:0]
	for i := range w.dormant {
		if t := &w.dormant[i]; w.sleeps(t) {
			kept = append(kept, *t)
		} else {
			to.Add(t)
		}
	}
	w.dormant = kept
}
