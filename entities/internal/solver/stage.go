package solver

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/broad"
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/stage"
	"github.com/evenstep/evenstep/entities/internal/store"
)

const (
	// lookahead is the most of its own travel, in radii, that a ball adds to the speculative margin.
	// What it meets further on is an elastic pair, found at the end of the step.
	lookahead = 0.5
	// longestSlice, in seconds, is how long the solver goes by one set of pairs.
	longestSlice = 1.0 / 50
	// maxSlices bounds the work of a step that is longer than a second.
	maxSlices = 50
	// spinLoss is the share of its spin that a ball with friction loses in a second in an island.
	spinLoss = 4
	// outside is the place of a ball that is in no island.
	outside = -1
)

// Stage is the solver's scratch memory.
type Stage struct {
	stage.Context
	solver  Solver
	members []stage.IslandMember // with solver.Bodies
	states  []memberState        // likewise
	solids  []int32              // with solver.Supports
	islands Islands

	grid     broad.Grid
	awake    []int32
	position []mgl64.Vec2
	reach    []float64
	pairs    [][2]int32
	places   []int32
	near     []int32
}

type memberState struct {
	start     geom.Vec // of this slice
	reach     float64
	supported bool // a solid has acted on it
	grounded  bool
}

// Run moves the balls that push each other, and marks them as solved. Those that turn out to touch
// no other are left to fly, exactly as if they were alone. It returns the islands.
func (s *Stage) Run(c stage.Context) []stage.IslandMember {
	s.Context = c
	s.members, s.states, s.solver.Bodies, s.solver.Wheels = s.members[:0], s.states[:0], s.solver.Bodies[:0], s.solver.Wheels[:0]
	if s.Balls.Inelastic > 0 && !s.GhostBalls {
		s.findIslands()
	}
	s.WakeImpulses(&s.Impulses.Previous)
	if len(s.members) == 0 {
		return nil
	}
	slices := min(math.Ceil(s.Timestep/longestSlice), maxSlices)
	span := s.Timestep / slices
	substeps := Substeps(min(span, longestSlice))
	h := span / float64(substeps)
	s.solver.Gravity = s.Gravity
	for slice := 0.0; slice < slices; slice++ {
		if slices > 1 {
			s.pairMembers(span)
		}
		start := geom.Mul(slice, span)
		s.solver.Time = start
		s.makeContacts(h)
		s.makeSupports(h)
		for substep := range substeps {
			s.measureSupports(start+geom.Mul(float64(substep), h), h)
			s.solver.Substep(h)
		}
		s.sweepMembers()
		s.recordContacts(h)
		s.recordSupports(h)
	}
	s.storeResults(h)
	return s.members
}

// Finish ends a step, after which no ball is marked as solved.
func (s *Stage) Finish() {
	for _, m := range s.members {
		s.Balls.Core[m.Ball].Solved = false
	}
}

// reachOf is how far from its centre a ball looks for neighbours over a span of time.
func (s *Stage) reachOf(radius float64, velocity geom.Vec, span float64) float64 {
	fall := geom.Mul(s.Gravity.Length(), geom.Mul(span, span))
	return geom.Mul(1+store.SpeculativeMargin, radius) + min(geom.Mul(velocity.Length(), span), geom.Mul(lookahead, radius)) + fall
}

// findIslands gives the solver each island of near balls in which one is not perfectly elastic.
func (s *Stage) findIslands() {
	b := &s.Balls
	reach := func(i int32) float64 { return s.reachOf(b.Radius[i], b.Core[i].Velocity, s.Timestep) }
	s.awake = s.WakeIslands(s.awake[:0], b.Previous, reach)
	s.position, s.reach, s.places = s.position[:0], s.reach[:0], s.places[:0]
	for _, i := range s.awake {
		s.position, s.reach, s.places = append(s.position, b.Previous[i]), append(s.reach, reach(i)), append(s.places, outside)
	}
	s.findPairs(func(n int32) int32 { return s.awake[n] })

	s.islands.Reset(len(s.awake))
	for _, pair := range s.pairs {
		s.islands.Join(pair[0], pair[1])
	}
	for _, pair := range s.pairs {
		if b.Core[s.awake[pair[0]]].Inelastic || b.Core[s.awake[pair[1]]].Inelastic {
			s.places[s.islands.Of(pair[0])] = 0
		}
	}
	for n, i := range s.awake {
		first := s.islands.Of(int32(n))
		if s.places[first] == outside {
			b.Detail[i].CalmSteps = 0
			continue
		}
		s.places[n] = int32(len(s.members))
		s.addMember(i, s.places[first], s.reach[n])
	}
	kept := s.pairs[:0]
	for _, pair := range s.pairs {
		if s.places[pair[0]] != outside {
			kept = append(kept, [2]int32{s.places[pair[0]], s.places[pair[1]]})
		}
	}
	s.pairs = kept
}

func (s *Stage) addMember(i, island int32, reach float64) {
	b, core, detail := &s.Balls, &s.Balls.Core[i], &s.Balls.Detail[i]
	s.members, s.states = append(s.members, stage.IslandMember{Ball: i, Island: island}), append(s.states, memberState{reach: reach})
	s.solver.Bodies = append(s.solver.Bodies, Body{
		Position: geom.From(b.Previous[i]), Velocity: core.Velocity, InverseMass: 1 / core.Mass, Radius: b.Radius[i],
	})
	s.solver.Wheels = append(s.solver.Wheels, Wheel{Spin: detail.Spin, Friction: detail.Friction, Restitution: detail.Restitution})
}

// pairMembers finds the members' pairs afresh, for a slice of a long step.
func (s *Stage) pairMembers(span float64) {
	s.position, s.reach = s.position[:0], s.reach[:0]
	for n := range s.solver.Bodies {
		body := &s.solver.Bodies[n]
		s.states[n].reach = s.reachOf(body.Radius, body.Velocity, span)
		s.position, s.reach = append(s.position, body.Position.Public()), append(s.reach, s.states[n].reach)
	}
	s.findPairs(func(n int32) int32 { return s.members[n].Ball })
}

// findPairs pairs the listed positions that are within reach of each other.
func (s *Stage) findPairs(ballAt func(n int32) int32) {
	s.grid.Build(s.position, s.reach, 1)
	s.pairs = s.pairs[:0]
	for _, band := range [...]int{0, broad.Seam, 1} {
		for _, pair := range s.grid.Overlaps(band) {
			if s.BallsMeet(ballAt(pair[0]), ballAt(pair[1])) {
				s.pairs = append(s.pairs, pair)
			}
		}
	}
}

// storeResults takes the solver's result for each ball on which another acted.
func (s *Stage) storeResults(h float64) {
	dt := s.Timestep
	for n, m := range s.members {
		if s.states[n].supported {
			s.states[m.Island].supported = true
		}
	}
	for n, m := range s.members {
		if !m.Pushed {
			continue
		}
		body, core, detail := &s.solver.Bodies[n], &s.Balls.Core[m.Ball], &s.Balls.Detail[m.Ball]
		at := body.Position
		if !s.states[m.Island].supported {
			// Substeps fall a little further than the parabola does.
			mover := s.Mover(m.Ball)
			at = s.Solids.Glide(&mover, at, at.Plus(geom.Mul(-0.5, geom.Mul(h, dt)), s.Gravity))
		}
		core.Velocity, core.Grounded, core.Trajectory, core.Solved = body.Velocity, s.states[n].grounded, store.Straight, true
		if core.Spins {
			detail.Spin = s.solver.Wheels[n].Spin
			if detail.Friction > 0 {
				detail.Spin /= 1 + geom.Mul(spinLoss, dt)
			}
			detail.Turn(geom.Mul(detail.Spin, dt))
		}
		s.Arrive(m.Ball, at)
	}
}
