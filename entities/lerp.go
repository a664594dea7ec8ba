package entities

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities/internal/geom"
)

// BlendNumber is linear interpolation, or lerp, of two numbers. It also suits an angle that is never wrapped,
// which may then turn any amount in a step.
func BlendNumber(from, to, alpha float64) float64 { return from + geom.Mul(alpha, to-from) }

// BlendAngle interpolates two angles, in radians, the short way round.
func BlendAngle(from, to, alpha float64) float64 {
	return from + geom.Mul(alpha, math.Remainder(to-from, 2*math.Pi))
}

// BlendVec2 interpolates two vectors.
func BlendVec2(from, to mgl64.Vec2, alpha float64) mgl64.Vec2 {
	return geom.Lerp(geom.From(from), geom.From(to), alpha).Public()
}

// BlendPose interpolates two poses, and turns the short way round.
func BlendPose(from, to Pose, alpha float64) Pose {
	return Pose{BlendVec2(from.Position, to.Position, alpha), BlendAngle(from.Angle, to.Angle, alpha)}
}

// BlendVec3 interpolates two vectors.
func BlendVec3(from, to mgl64.Vec3, alpha float64) mgl64.Vec3 {
	for i := range from {
		from[i] = BlendNumber(from[i], to[i], alpha)
	}
	return from
}

// BlendQuat interpolates two rotations the short way, at an even speed. Its last bits
// differ between CPUs, so keep it out of steps.
func BlendQuat(from, to mgl64.Quat, alpha float64) mgl64.Quat {
	if from.Dot(to) < 0 {
		to = to.Scale(-1)
	}
	return mgl64.QuatSlerp(from, to, alpha)
}

type rgba = struct{ R, G, B, A float32 }

// BlendColor interpolates two colours, such as gfx.Color. Each counts by its opacity,
// so that a fade to transparent black does not darken on the way.
func BlendColor[C ~rgba](from, to C, alpha float64) C {
	a, b := rgba(from), rgba(to)
	mix := func(x, y float32) float32 { return float32(BlendNumber(float64(x), float64(y), alpha)) }
	opacity := mix(a.A, b.A)
	if opacity > 0 {
		alpha = geom.Mul(alpha, float64(b.A)) / float64(opacity)
	}
	mixed := rgba{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), opacity}
	if mixed == (rgba{}) && a != b {
		const unseen = 1e-9 // As a tint, the zero colour would mean white.
		mixed.R = unseen
	}
	return C(mixed)
}
