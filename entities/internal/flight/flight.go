// Package flight is the stage that moves each ball which no other holds up, in ballistic flight.
package flight

import (
	"math"
	"slices"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/parallel"
	"github.com/evenstep/evenstep/entities/internal/stage"
	"github.com/evenstep/evenstep/entities/internal/store"
	"github.com/evenstep/evenstep/entities/internal/trajectory"
)

// Stage is flight's scratch memory.
type Stage struct {
	stage.Context
	trajectory trajectory.Flight
	parallel   parallel.Halves
	still      []stage.StillBall
	halves     [2]struct {
		near   []int32 // the balls that may meet a solid
		still  []int32 // the others that did not move
		solids []int32
		_      [64]byte // keeps two cores off one cache line
	}
}

// Reserve makes room for a number of hits.
func (s *Stage) Reserve(count int) {
	t := &s.trajectory
	t.Path, t.Touches = slices.Grow(t.Path, count), slices.Grow(t.Touches, count)
	for half := range s.halves {
		s.halves[half].near = slices.Grow(s.halves[half].near, count)
	}
}

// Run moves the balls, and returns those that stayed where they were.
// Most balls are near no solid, and follow one parabola with no search for hits.
func (s *Stage) Run(c stage.Context) []stage.StillBall {
	s.Context, s.still = c, s.still[:0]
	b := &s.Balls
	s.parallel.Run(s, b.Len() >= parallel.MinBalls)
	for half := range s.halves {
		for _, i := range s.halves[half].still {
			s.still = append(s.still, stage.StillBall{Ball: i})
		}
		for _, i := range s.halves[half].near {
			core := &b.Core[i]
			before, squeezed := stage.StillBall{Ball: i, Velocity: core.Velocity, Grounded: core.Grounded}, core.Squeezed
			start := geom.Leg{Position: geom.From(b.Previous[i]), Velocity: core.Velocity, Spin: b.Detail[i].Spin}
			s.trajectory.FlyBall(&s.Context, i, nil, start)
			if b.Position[i] == b.Previous[i] && start.Spin == 0 && core.Squeezed == squeezed {
				s.still = append(s.still, before)
			}
		}
	}
	return s.still
}

// RunHalf moves those of half the balls that are near no solid, and lists the rest.
func (s *Stage) RunHalf(half int) {
	b, dt, lists := &s.Balls, s.Timestep, &s.halves[half]
	lists.near, lists.still = lists.near[:0], lists.still[:0]
	gain, fall := s.Gravity.Scale(dt), s.Gravity.Scale(geom.Mul(dt, dt)/2)
	middle, room := s.Solids.Size.Scale(0.5), s.Solids.Size.Scale(0.5).Sub(fall.Abs())
	if s.Solids.Walls == 0 {
		room = geom.V(math.Inf(1), math.Inf(1))
	}
	empty := s.Solids.Empty()
	cores := b.Core[:(half+1)*b.Len()/2]
	previous, position, radius := b.Previous[:len(cores)], b.Position[:len(cores)], b.Radius[:len(cores)]
	for i := half * b.Len() / 2; i < len(cores); i++ {
		core := &cores[i]
		if core.Asleep || core.Solved {
			if core.Asleep && core.Spins && b.Detail[i].Spin != 0 {
				b.Detail[i].Turn(geom.Mul(b.Detail[i].Spin, dt))
			}
			continue
		}
		from, move := geom.V(previous[i][0], previous[i][1]), core.Velocity.Scale(dt)
		reach := move.Abs().Grown(radius[i])
		if !from.Sub(middle).Within(room.Sub(reach)) || !empty && s.nearSolid(&lists.solids, from, reach.Add(fall.Abs())) {
			lists.near = append(lists.near, int32(i))
			continue
		}
		to := from.Add(move).Add(fall)
		position[i][0], position[i][1] = to.X, to.Y
		core.Velocity = core.Velocity.Add(gain)
		core.Trajectory, core.Grounded, core.Squeezed = store.Parabola, false, false
		if to == from {
			lists.still = append(lists.still, int32(i))
		}
		if core.Spins {
			b.Detail[i].Turn(geom.Mul(b.Detail[i].Spin, dt))
		}
	}
}

func (s *Stage) nearSolid(buffer *[]int32, point, reach geom.Vec) bool {
	*buffer = s.Solids.Near(*buffer, geom.Around(point, reach))
	for _, i := range *buffer {
		if body := s.Solids.At(i); body.Slot >= 0 && body.Near(point, reach) {
			return true
		}
	}
	return false
}
