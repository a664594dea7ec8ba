// Package trajectory takes one ball through a step in ballistic flight: along exact parabolas,
// from one time of impact with a solid to the next. The flight and bullet stages both use it.
package trajectory

import (
	"math"

	"github.com/evenstep/evenstep/entities/internal/geom"
	"github.com/evenstep/evenstep/entities/internal/response"
	"github.com/evenstep/evenstep/entities/internal/solid"
)

const (
	// maxHits bounds a ball's work in one step: enough to cross a screen at a million
	// units a second, one step a second. Past it the ball waits for the next step.
	maxHits = 4096
	// maxStalls is how many hits at one instant mean that a ball is being crushed. Moving
	// solids then pass through it, and after as many again it stops dead.
	maxStalls = 8
	// oneInstant is the time, in seconds, within which two hits count as a stall.
	oneInstant = 1e-9
	// opposedCosine is that of the angle past which two surfaces face each other.
	opposedCosine = -0.5
	// wedgeSine is that of the smallest angle at which two surfaces fix a ball's velocity between them.
	wedgeSine = 0.1
)

// Ball is a ball at some time in the step.
type Ball struct {
	geom.Leg
	solid.Mover
	Restitution, Friction float64
	Grounded              bool // it rests on a solid
}

// Flight is one ball's way through a step. It can be used again.
type Flight struct {
	Ball
	Path    geom.Path
	Touches []solid.Touch
	Turned  float64 // in radians

	solids      *solid.Set
	gravity     geom.Vec
	near        []int32
	joined      geom.Path
	wasGrounded bool
	pushed      bool // by a moving solid, in this step
	stalls      int
	before      hit // the hit before this one; it has no solid at first
}

type hit struct {
	solid.Hit
	at      geom.Vec
	settled bool // the ball stayed against the solid
}

// Fly takes f.Ball to the end of the step.
func (f *Flight) Fly(solids *solid.Set, gravity geom.Vec) {
	f.solids, f.gravity, f.Acceleration = solids, gravity, gravity
	f.Path, f.Touches, f.Turned = f.Path[:0], f.Touches[:0], 0
	f.wasGrounded, f.Grounded = f.Grounded, false
	f.pushed, f.stalls, f.before = false, 0, hit{}

	for hits := 0; ; hits++ {
		if hits == maxHits || f.stalls == 2*maxStalls {
			f.Path = append(f.Path, geom.Leg{Start: f.Start, Position: f.Position})
			break
		}
		f.Path = append(f.Path, f.Leg)
		h := f.nextHit()
		f.Leg, f.Turned = f.After(h.After), f.Turned+geom.Mul(f.Spin, h.After)
		if h.Solid == nil {
			break
		}
		if h.Depth > 0 {
			f.Position = solids.Glide(&f.Mover, f.Position, f.Position.Plus(h.Depth, h.Normal))
		}
		speed := h.Surface.Sub(f.Velocity).Dot(h.Normal)
		f.Touches = append(f.Touches, solid.Touch{
			Solid: h.Solid, Time: f.Start, Speed: speed, Point: f.Position.Plus(-f.Radius, h.Normal), Normal: h.Normal,
		})
		f.rebound(hit{Hit: h, at: f.Position}, speed)
	}
	if f.stalls == 2*maxStalls {
		f.Velocity = geom.Vec{}
	}
	f.Position = solids.Confine(f.Position, f.Mover.Reach())
}

// nextHit returns the first hit in the rest of the step, or the step's end with no solid.
func (f *Flight) nextHit() solid.Hit {
	first := solid.Hit{After: max(f.solids.Delta-f.Start, 0)}
	reach := f.Leg.Reach(first.After).Grown(f.Radius)
	cling := 0.0
	if f.wasGrounded && f.before.Solid == nil {
		// A kinematic body changes speed between steps, not smoothly. Its rider must not hop at each.
		cling = geom.Mul(f.gravity.Length(), f.solids.Delta)
	}
	f.near = f.solids.Near(f.near, geom.Around(f.Position, reach))
	for _, i := range f.near {
		s := f.solids.At(i)
		if !s.Blocks(&f.Mover) || !s.Near(f.Position, reach) || f.stalls >= maxStalls && s.Moves() {
			continue
		}
		h, ok := f.solids.Sweep(s, &f.Mover, &f.Leg, first.After, cling)
		if ok && s.Stops(h.Normal) && (first.Solid == nil || h.After < first.After) &&
			!f.solids.Seam(s, &f.Mover, f.After(h.After).Position, h.Normal, f.Start+h.After, f.near) {
			first = h
		}
	}
	return first
}

// rebound starts the leg that follows a hit at a closing speed.
func (f *Flight) rebound(h hit, speed float64) {
	f.stalls++
	if h.After > oneInstant && f.stalls < maxStalls {
		f.stalls = 0
	}
	weight := max(0, -f.gravity.Dot(h.Normal), -f.Acceleration.Dot(h.Normal))
	out := f.speedOut(h, speed)
	riding := f.wasGrounded && f.Start == 0 && weight > 0 && h.Solid.Arm.Kick == 0 && h.Solid.Turn == 0
	h.settled = out <= geom.Mul(weight, response.ShortestHop/2) || riding || f.pinched(h)
	if h.settled {
		out, f.Grounded = 0, f.Grounded || weight > 0
	}
	// A turning surface is no straight track. The ball follows it by hits in quick succession.
	slides := h.settled && h.Solid.Turn == 0
	f.Acceleration = f.gravity
	load := 0.0
	if slides {
		load = geom.Mul(weight, f.solids.Delta-f.Start)
		f.Acceleration = f.gravity.Plus(max(0, -f.gravity.Dot(h.Normal)), h.Normal)
	}
	slip := f.Velocity.Plus(speed+out, h.Normal).Sub(h.Surface)
	slip, f.Spin = response.Roll(slip, h.Normal, f.Spin, f.Radius, f.Friction, max(speed+out, 0)+load, load)
	f.Velocity = slip.Add(h.Surface)
	if slides && f.staysPut(h, slip, weight) {
		f.Velocity, f.Acceleration, f.Spin = h.Surface, geom.Vec{}, 0
	}
	if h.settled && f.before.settled {
		f.wedge(h)
	}
	f.before = h
}

// staysPut reports whether a ball has stopped on a slope that is too gentle to start it rolling.
func (f *Flight) staysPut(h hit, slip geom.Vec, weight float64) bool {
	downhill := geom.Mul(f.Acceleration.Length(), 2.0/3) // The other third would go into a disc's spin.
	return downhill > geom.Still && downhill <= geom.Mul(geom.Mul(response.RollingDrag, f.Friction), weight) &&
		slip.Length() < geom.Still && !h.Solid.Shape.Rounds(h.Normal)
}

// speedOut is how fast the ball would leave the surface.
func (f *Flight) speedOut(h hit, speed float64) float64 {
	out := geom.Mul(f.Restitution, speed)
	// In a closing gap each bounce adds speed, and speed adds bounces. So only a step's first one does.
	if push := h.Surface.Dot(h.Normal); push > 0 {
		if f.pushed {
			out = max(0, out-push-push)
		}
		f.pushed = true
	}
	// The same goes for a ball that is caught against a bumper.
	if kick := h.Solid.Arm.Kick; kick > 0 && !f.rattles(h) {
		out += kick
	}
	return out
}

// rattles reports whether the ball has just come from a surface that faces this one.
func (f *Flight) rattles(h hit) bool {
	return f.before.Solid != nil && h.Normal.Dot(f.before.Normal) < opposedCosine && h.at.Sub(f.before.at).Length() < f.Radius/2
}

// pinched reports whether the ball is in a narrow gap that is closing. Bouncing
// there would only rattle.
func (f *Flight) pinched(h hit) bool {
	return f.rattles(h) && h.Surface.Sub(f.before.Surface).Dot(h.Normal) > 0
}

// wedge keeps a ball that slides along one surface from sliding into the one before.
func (f *Flight) wedge(h hit) {
	a, b := f.before.Normal, h.Normal
	speedA, speedB, det := f.before.Surface.Dot(a), h.Surface.Dot(b), a.Cross(b)
	weight := max(0, -f.Acceleration.Dot(a))
	if f.Velocity.Dot(a)-speedA > geom.Mul(weight, response.ShortestHop/2)-geom.Still {
		return
	}
	if weight > geom.Still {
		f.Acceleration = geom.Vec{}
		// Its spin would rock it for ever. Between boxes alone it keeps that, as released hashes do.
		if f.Friction > 0 && (h.Solid.Kind == solid.Capsule || f.before.Solid.Kind == solid.Capsule) {
			f.Spin = 0
		}
	}
	if math.Abs(det) > wedgeSine {
		f.Velocity = geom.V(b.Y, -b.X).Scale(speedA/det).Plus(speedB/det, a.Perp())
	}
}
