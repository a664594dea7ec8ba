// Package probe is the stage that finds every contact at the end of a step, and those during it that
// pushed nothing: with sensors, and with surfaces that a body only slid along. It moves no body.
package probe

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/events"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/stage"
)

// touchingGap is the widest gap at which two bodies are in contact.
const touchingGap = 2 * geom.Sunk

// Stage is the probe's scratch memory.
type Stage struct {
	stage.Context
	near    []int32
	touches []touch
	path    geom.Path

	grid     broad.Grid
	balls    []int32
	position []mgl64.Vec2
	radius   []float64
}

// Run writes down the contacts of the bodies that are awake, and of the balls that have just fallen asleep.
// While no game listens it leaves out the costliest: those of the balls that are awake, but for sensors.
func (s *Stage) Run(c stage.Context, slept stage.Sleepers) {
	s.Context = c
	wanted := s.Contacts.Wanted
	for _, i := range s.Solids.Active() {
		body := s.Solids.At(i)
		if body.Kind == solid.Character && (wanted || !body.Walker.Asleep) {
			s.character(body, !body.Walker.Asleep)
		}
	}
	for _, i := range slept.Characters {
		s.character(s.Solids.At(i), true)
	}

	s.balls = s.balls[:0]
	for i := int32(0); int(i) < s.Balls.Len() && (wanted || s.Solids.Sensors() > 0); i++ {
		if s.Balls.Core[i].Asleep {
			continue
		}
		s.ball(i, wanted)
		if wanted {
			s.balls = append(s.balls, i)
		}
	}
	for _, i := range slept.Balls {
		s.ball(i, true)
	}
	s.balls = append(s.balls, slept.Balls...)
	if len(s.balls) > 0 && !s.GhostBalls {
		s.pairBalls()
	}
}

// character finds a character's overlaps, and its contacts with surfaces if asked to.
func (s *Stage) character(body *solid.Solid, surfaces bool) {
	// The recorded path has arcs, for drawing. The character went along their chords.
	s.path = append(s.path[:0], s.Paths.Of(body.Slot)...)
	for i := range s.path {
		leg := &s.path[i]
		leg.Velocity, leg.Acceleration = leg.Velocity.Plus(s.path.Span(i, s.Timestep)/2, leg.Acceleration), geom.Vec{}
	}
	if len(s.path) == 0 {
		s.path = append(s.path, geom.Leg{Position: body.Position})
	}
	s.findSolids(&traveller{body.Mover(), body.Slot, s.path, body.Position}, surfaces)
}

func (s *Stage) ball(i int32, surfaces bool) {
	var room [1]geom.Leg
	s.path = append(s.path[:0], s.BallPath(i, &room)...)
	s.findSolids(&traveller{s.Mover(i), s.Balls.Detail[i].Slot, s.path, geom.From(s.Balls.Position[i])}, surfaces)
}

// pairBalls finds the listed balls' contacts with each other, and with those that sleep.
func (s *Stage) pairBalls() {
	b := &s.Balls
	s.position, s.radius = s.position[:0], s.radius[:0]
	for _, i := range s.balls {
		s.position, s.radius = append(s.position, b.Position[i]), append(s.radius, b.Radius[i]+touchingGap/2)
		s.near = s.SleepersNear(s.near[:0], b.Bounds(i))
		for _, slot := range s.near {
			s.pairIfTouching(i, s.Slots()[slot].Index)
		}
	}
	s.grid.Build(s.position, s.radius, 1)
	for _, band := range [...]int{0, broad.Seam, 1} {
		for _, pair := range s.grid.Overlaps(band) {
			s.pairIfTouching(s.balls[pair[0]], s.balls[pair[1]])
		}
	}
}

func (s *Stage) pairIfTouching(i, j int32) {
	b := &s.Balls
	if normal, depth := b.Overlap(i, j); i != j && depth > -touchingGap && s.BallsMeet(i, j) {
		point := geom.From(b.Position[i]).Plus(-b.Radius[i], normal)
		s.Contacts.Add(s.BallRef(i), s.BallRef(j), events.Contact{Point: point, Normal: normal, Time: geom.Mul(b.ImpactShare(i, j), s.Timestep)})
	}
}
