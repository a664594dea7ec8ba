package entities

import (
	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/solid"
	"github.com/evenstep/evenstep/entities/internal/store"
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
	// Ahead is extrapolation. It goes on from the current state as if nothing were in the way. It is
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

// drawing tells a world that is being stepped from one that is not, by comparing the
// world's steps with the loop's ticks each time that it is drawn.
type drawing struct {
	steps     int64 // so far
	seenSteps int64 // when it was last drawn

	// As of the last frame that saw a new tick.
	seenTick, seenFrame int64
	motion              motion
}

type motion uint8

const (
	unseen  motion = iota
	moving         // the latest tick stepped the world
	unsure         // some of the frame's ticks did; it is taken to move in that frame alone
	stopped        // none did
)

// moves reports whether a frame interpolates the world. That is decided once for each tick: a rollback
// between two ticks steps the world too, but must not take a world that was drawn still back to alpha.
func (d *drawing) moves(f *loop.Frame) bool {
	if steps, ticks := d.steps-d.seenSteps, f.Tick-d.seenTick; ticks != 0 || d.motion == unseen && steps != 0 {
		switch {
		case d.motion == unseen || steps > 0 && steps >= ticks:
			d.motion = moving
		case steps > 0:
			d.motion = unsure
		default:
			d.motion = stopped
		}
		d.seenTick, d.seenFrame = f.Tick, f.Number
	}
	d.seenSteps = d.steps
	return d.motion == unseen || d.motion == moving || d.motion == unsure && f.Number == d.seenFrame
}

// restored counts as a step, so that a game which plays snapshots back is interpolated.
func (d *drawing) restored() { d.steps++ }

// Alpha returns what to pass to gfx.Crowd.Draw with [World.Balls]. That is the frame's alpha,
// unless the world was not stepped in the latest tick or its Interpolation is Off or Ahead.
func (w *World) Alpha(f loop.Frame) float64 {
	switch {
	case !w.drawing.moves(&f) || w.Interpolation == Off:
		return 1
	case w.Interpolation == Ahead:
		return 1 + f.Alpha
	}
	return f.Alpha
}

// At returns where to draw the body in a frame, by its world's Interpolation.
// A world that is no longer stepped, as in a hit-stop, is drawn still.
func (b Body) At(f loop.Frame) Pose {
	i, s := b.find()
	switch {
	case i < 0 && s == nil || !b.world.drawing.moves(&f) || b.world.Interpolation == Off:
		return b.Pose()
	case s == nil:
		return b.world.ballAt(i, f.Alpha)
	}
	return b.world.solidAt(s, f.Alpha)
}

// Previous returns the position and angle before the last step.
func (b Body) Previous() Pose {
	switch i, s := b.find(); {
	case i >= 0:
		detail := &b.balls().Detail[i]
		return Pose{b.balls().Previous[i], detail.Angle - detail.Turned}
	case s != nil:
		return Pose{s.Previous.Public(), s.Arm.Angle - geom.Mul(s.Turn, b.world.store.Solids.Delta)}
	}
	return Pose{}
}

func (w *World) solidAt(s *solid.Solid, alpha float64) Pose {
	t := geom.Mul(alpha, w.store.Solids.Delta)
	if w.Interpolation == Ahead {
		return Pose{s.Position.Plus(t, s.Travel).Public(), s.Arm.Angle + geom.Mul(t, s.Turn)}
	}
	at := geom.Lerp(s.Previous, s.Position, alpha)
	if path := w.store.Paths.Of(s.Slot); w.Interpolation == Path && len(path) > 0 {
		// Steps up and down are jumps in the path. Like a push after it, they are spread over the step.
		jumped := s.Position.Sub(s.Previous).Sub(path.Travel(w.store.Solids.Delta))
		at = s.Previous.Add(path.Travel(t)).Plus(alpha, jumped)
	}
	return Pose{at.Public(), s.Arm.Angle + geom.Mul(t-w.store.Solids.Delta, s.Turn)}
}

func (w *World) ballAt(i int32, alpha float64) Pose {
	core, detail, dt := &w.store.Balls.Core[i], &w.store.Balls.Detail[i], w.store.Solids.Delta
	current, t := geom.From(w.store.Balls.Position[i]), geom.Mul(alpha, dt)
	at := geom.Lerp(geom.From(w.store.Balls.Previous[i]), current, alpha)
	switch {
	case w.Interpolation == Ahead:
		ahead := geom.Leg{Position: current, Velocity: core.Velocity}
		if !core.Grounded && !core.Asleep {
			ahead.Acceleration = w.store.Gravity
		}
		return Pose{ahead.After(t).Position.Public(), detail.Angle + geom.Mul(t, detail.Spin)}
	case w.Interpolation != Path:
	case core.Trajectory == store.Parabola:
		at = at.Plus(geom.Mul(geom.Mul(t, t-dt), 0.5), w.store.Gravity)
	case core.Trajectory == store.Recorded:
		at = w.along(w.store.Paths.Of(detail.Slot), current, alpha)
	}
	return Pose{at.Public(), detail.Angle - geom.Mul(1-alpha, detail.Turned)}
}

// along follows a path. A body may have been pushed after it, to end; that is spread over the step.
func (w *World) along(path geom.Path, end geom.Vec, alpha float64) geom.Vec {
	dt := w.store.Solids.Delta
	return path.At(geom.Mul(alpha, dt)).Position.Plus(alpha, end.Sub(path.At(dt).Position))
}
