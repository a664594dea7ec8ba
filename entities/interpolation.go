package entities

import (
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/loop"
)

// Interpolation is how a body is drawn between steps.
type Interpolation int

// The interpolation modes.
const (
	// Linear goes straight from the previous state to the current one, a step behind.
	Linear Interpolation = iota
	// Off draws the current state, and so judders.
	Off
	// Path is Linear along the true way: round each arc and through each bounce.
	Path
	// Ahead goes on from the current state as if nothing were in the way. It is
	// not a step behind, but overshoots a hit until the next step takes it back.
	Ahead
)

// String returns "linear", "off", "path" or "ahead".
func (mode Interpolation) String() string {
	switch mode {
	case Off:
		return "off"
	case Path:
		return "path"
	case Ahead:
		return "ahead"
	default:
		return "linear"
	}
}

// At returns where to draw the body in a frame, by its world's Interpolation.
func (b Body) At(f loop.Frame) Pose {
	i, box := b.find()
	switch {
	case i < 0 && box == nil || b.world.Interpolation == Off:
		return b.Pose()
	case box == nil:
		return b.world.ballAt(i, f.Alpha)
	case b.world.Interpolation == Ahead:
		return Pose{Position: box.position.Plus(geom.Mul(f.Alpha, b.world.dt), box.travel).Public()}
	}
	return Pose{Position: lerp(box.previous, box.position, f.Alpha).Public()}
}

// Previous returns the centre and angle before the last step.
func (b Body) Previous() Pose {
	switch i, box := b.find(); {
	case i >= 0:
		turning := &b.world.balls.turning[i]
		return Pose{b.world.balls.previous[i], turning.angle - turning.turned}
	case box != nil:
		return Pose{Position: box.previous.Public()}
	}
	return Pose{}
}

func lerp(a, b geom.Vec, t float64) geom.Vec { return a.Plus(t, b.Sub(a)) }

func (w *World) ballAt(i int, alpha float64) Pose {
	core, turning := &w.balls.core[i], &w.balls.turning[i]
	current, t := geom.From(w.balls.position[i]), geom.Mul(alpha, w.dt)
	at := lerp(geom.From(w.balls.previous[i]), current, alpha)
	switch {
	case w.Interpolation == Ahead:
		ahead := leg{position: current, velocity: w.velocity(core)}
		if core.flags&(resting|supported) == 0 {
			ahead.acceleration = w.gravity
		}
		return Pose{ahead.after(t).position.Public(), turning.angle + geom.Mul(t, turning.spin)}
	case w.Interpolation != Path:
	case core.flags&arced != 0:
		at = at.Plus(geom.Mul(t, t-w.dt)/2, w.gravity)
	case core.flags&detoured != 0:
		// Other balls may have pushed this one after its flight. That is spread over the step.
		legs := w.legs[core.firstLeg:]
		at = along(legs, t).Plus(alpha, current.Sub(along(legs, w.dt)))
	}
	return Pose{at.Public(), turning.angle - geom.Mul(1-alpha, turning.turned)}
}

func along(legs []leg, t float64) geom.Vec {
	for !legs[0].last && legs[1].start <= t {
		legs = legs[1:]
	}
	return legs[0].after(t - legs[0].start).position
}
