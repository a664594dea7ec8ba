// Package sleep is the stage that puts bodies at rest to sleep.
//
// A body that is alone sleeps once a step leaves it exactly as it was, so its sleep changes
// no result. An island of balls never gets that still, and sleeps as a whole once it is calm.
package sleep

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/stage"
)

const (
	// calmSpeed is the speed below which a ball in an island is calm: what gravity adds in this many seconds.
	calmSpeed = 0.002
	// calmShift is how much further, in radii, a calm ball may be moved by position correction.
	calmShift = 0.002
	// calmTime is how long all of an island must be calm, in seconds.
	calmTime = 0.25
)

// Candidates is what the earlier stages found that may be at rest.
type Candidates struct {
	Characters []int32 // by index in the solids
	Islands    []stage.IslandMember
	Balls      []stage.StillBall
}

// Stage is sleep's scratch memory.
type Stage struct {
	stage.Context
	islands []island
	slept   []int32
}

type island struct{ pushed, restless bool }

// Run puts to sleep the candidates that are at rest, and returns them.
func (s *Stage) Run(c stage.Context, candidates Candidates) stage.Sleepers {
	s.Context, s.slept = c, s.slept[:0]
	b := &s.Balls
	s.WakeImpulses(&s.Impulses.Current) // What was woken by a hit slept through the step, and keeps its cached impulses.
	s.sleepIslands(candidates.Islands)
	for _, was := range candidates.Balls {
		i, core, detail := was.Ball, &b.Core[was.Ball], &b.Detail[was.Ball]
		same := b.Position[i] == b.Previous[i] && core.Velocity == was.Velocity && core.Grounded == was.Grounded && detail.Spin == 0
		// Only an island's members have been calm, and they wait for each other.
		if same && detail.CalmSteps == 0 && core.Flew() {
			s.sleepBall(i)
		}
	}
	for _, i := range candidates.Characters {
		s.Solids.At(i).Walker.Asleep = true
	}
	if len(s.slept) > 0 {
		s.SleepImpulses()
	}
	return stage.Sleepers{Characters: candidates.Characters, Balls: s.slept}
}

func (s *Stage) sleepBall(i int32) {
	s.slept = append(s.slept, i)
	s.SleepBall(i)
}

// sleepIslands puts to sleep each island whose balls have all been calm for long enough.
func (s *Stage) sleepIslands(members []stage.IslandMember) {
	b := &s.Balls
	s.islands = slices.Grow(s.islands[:0], len(members))[:len(members)]
	clear(s.islands)
	for _, m := range members {
		s.islands[m.Island].pushed = s.islands[m.Island].pushed || m.Pushed
	}
	needed := uint16(min(math.Ceil(calmTime/s.Timestep), math.MaxUint16-1))
	for _, m := range members {
		detail, island := &b.Detail[m.Ball], &s.islands[m.Island]
		detail.CalmSteps = min(detail.CalmSteps, needed) + 1
		if !s.calm(m.Ball, island.pushed) {
			detail.CalmSteps = 0
		}
		island.restless = island.restless || detail.CalmSteps < needed
	}
	for _, m := range members {
		if i := m.Ball; !s.islands[m.Island].restless {
			b.Core[i].Velocity, b.Previous[i] = geom.Vec{}, b.Position[i]
			if b.Detail[i].Friction > 0 {
				b.Detail[i].Spin, b.Detail[i].Turned = 0, 0
			}
			s.sleepBall(i)
		}
	}
}

// calm reports whether a ball has all but stood still in this step. Unless balls in its island push each other, it must be quite still.
func (s *Stage) calm(i int32, pushed bool) bool {
	b, detail, speed := &s.Balls, &s.Balls.Detail[i], geom.Still
	if pushed {
		speed += geom.Mul(s.Gravity.Length(), calmSpeed)
	}
	moved := geom.From(b.Position[i]).Sub(geom.From(b.Previous[i]))
	rolls := detail.Friction > 0 && geom.Mul(math.Abs(detail.Spin), b.Radius[i]) > speed
	shifts := moved.Length() > geom.Mul(speed, s.Timestep)+geom.Mul(calmShift, b.Radius[i])
	return !rolls && !shifts && b.Core[i].Velocity.Length() <= speed
}
