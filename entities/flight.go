package entities

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/flight"
	"github.com/evenstep/evenstep/entities/internal/geom"
)

type flights struct {
	flight.Flight
	path    geom.Path
	sensors []int32
	halves  [2]struct {
		near   []int32 // the balls that may meet a solid
		still  []int32 // the others that did not move
		solids []int32
		_      [64]byte // keeps two cores off one cache line
	}
}

// flyBalls moves each ball that leans on no other. Most are near nothing, and take the short way.
func (w *World) flyBalls() {
	w.inHalves(true, (*World).flyFreeBalls)
	for half := range w.flights.halves {
		for _, i := range w.flights.halves[half].still {
			w.sleep.stillBalls = append(w.sleep.stillBalls, stillBall{ball: i})
		}
		for _, i := range w.flights.halves[half].near {
			core, detail := &w.balls.core[i], &w.balls.detail[i]
			before, squeezed := stillBall{i, core.velocity, core.grounded}, core.squeezed
			start := geom.Leg{Position: geom.From(w.balls.previous[i]), Velocity: core.velocity, Spin: detail.spin}
			w.fly(i, nil, start)
			if w.balls.position[i] == w.balls.previous[i] && start.Spin == 0 && core.squeezed == squeezed {
				w.sleep.stillBalls = append(w.sleep.stillBalls, before)
			}
		}
	}
}

func (w *World) flyFreeBalls(half int) {
	b, dt, lists := &w.balls, w.solids.Delta, &w.flights.halves[half]
	lists.near, lists.still = lists.near[:0], lists.still[:0]
	gain, fall := w.gravity.Scale(dt), w.gravity.Scale(geom.Mul(dt, dt)/2)
	middle, room := w.solids.Size.Scale(0.5), w.solids.Size.Scale(0.5).Sub(fall.Abs())
	if w.solids.Walls == 0 {
		room = geom.V(math.Inf(1), math.Inf(1))
	}
	empty := w.solids.Empty()
	cores := b.core[:(half+1)*len(b.core)/2]
	previous, position, radius := b.previous[:len(cores)], b.position[:len(cores)], b.radius[:len(cores)]
	for i := half * len(b.core) / 2; i < len(cores); i++ {
		core := &cores[i]
		if core.course >= leaned {
			if core.course == asleep && core.spins && b.detail[i].spin != 0 {
				b.detail[i].turn(geom.Mul(b.detail[i].spin, dt))
			}
			continue
		}
		from, move := geom.V(previous[i][0], previous[i][1]), core.velocity.Scale(dt)
		reach := move.Abs().Grown(radius[i])
		if !from.Sub(middle).Within(room.Sub(reach)) || !empty && w.nearSolid(&lists.solids, from, reach.Add(fall.Abs())) {
			lists.near = append(lists.near, int32(i))
			continue
		}
		to := from.Add(move).Add(fall)
		position[i][0], position[i][1] = to.X, to.Y
		core.velocity = core.velocity.Add(gain)
		core.course, core.grounded, core.squeezed = arced, false, false
		if to == from {
			lists.still = append(lists.still, int32(i))
		}
		if core.spins {
			b.detail[i].turn(geom.Mul(b.detail[i].spin, dt))
		}
	}
}

func (w *World) nearSolid(buffer *[]int32, point, reach geom.Vec) bool {
	*buffer = w.solids.Near(*buffer, geom.Around(point, reach))
	for _, i := range *buffer {
		if s := &w.solids.All[i]; s.Slot >= 0 && s.Near(point, reach) {
			return true
		}
	}
	return false
}

// fly takes a ball through the rest of the step, after the legs that it has already flown.
func (w *World) fly(i int32, flown geom.Path, from geom.Leg) {
	core, detail, f := &w.balls.core[i], &w.balls.detail[i], &w.flights
	f.Ball = flight.Ball{Leg: from, Mover: w.mover(i), Bounce: detail.bounce, Friction: detail.friction, Grounded: core.grounded}
	f.Fly(&w.solids, w.gravity)
	path := f.Path
	if len(flown) > 0 {
		f.path = append(append(f.path[:0], flown...), path...)
		path = f.path
	}
	w.paths.set(detail.slot, path)
	w.noteTouches(detail.slot, f.Touches)

	turned := f.Turned
	for leg := range flown {
		turned += geom.Mul(path[leg].Spin, path.Span(leg, w.solids.Delta))
	}
	detail.spin = f.Spin
	detail.turn(turned)
	core.velocity, core.grounded, core.course = f.Velocity, f.Grounded, detoured
	w.arrive(i, f.Position, path)
}

// arrive ends a ball's way through the step: out of any solid, and with the sensors that it crossed.
func (w *World) arrive(i int32, at geom.Vec, path geom.Path) {
	b, core, mover := &w.balls, &w.balls.core[i], w.mover(i)
	at, core.squeezed = w.solids.Leave(&mover, geom.From(b.previous[i]), at, core.squeezed)
	if b.position[i] = at.Public(); w.solids.Sensors() == 0 {
		return
	}
	bounds := path.Bounds(w.solids.Delta, mover.Radius).Union(geom.Around(at, mover.Reach()))
	w.flights.sensors = w.solids.Fixtures(w.flights.sensors[:0], bounds)
	for _, j := range w.flights.sensors {
		if s := &w.solids.All[j]; s.Sensor && w.solids.Senses(s, &mover, path, at) {
			w.noteOverlap(b.detail[i].slot, s.Slot, at)
		}
	}
}
