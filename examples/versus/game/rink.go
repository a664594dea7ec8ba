package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
)

// The rink is centred on (0, 0), with a goal in each end.
const (
	HalfLength   = 540
	HalfWidth    = 262
	CornerRadius = 130
	HalfGoal     = 120
	GoalDepth    = 56

	wallRadius   = 3
	cornerPieces = 12
)

const (
	wallLayer entities.Layers = 1 << iota
	lineLayer
	puckLayer
	shotLayer
	strikerLayer // of seat 0; the next bit is that of seat 1
)

// Side returns the sign of x in the half that a seat defends.
func Side(seat int) float64 { return float64(2*seat - 1) }

// Outline returns the wall of the quarter of the rink where x and y are positive, from the centre line to the back of the goal.
func Outline() []mgl64.Vec2 {
	points := []vec{{0, HalfWidth}}
	cornerCentre := vec{HalfLength - CornerRadius, HalfWidth - CornerRadius}
	for piece := range cornerPieces + 1 {
		points = append(points, cornerCentre.Add(entities.Rotate(vec{0, CornerRadius}, -math.Pi/2*float64(piece)/cornerPieces)))
	}
	return append(points, vec{HalfLength, HalfGoal}, vec{HalfLength + GoalDepth, HalfGoal}, vec{HalfLength + GoalDepth, 0})
}

// Mirrored returns a point of [Outline] in the quarter of a seat's half that is above (-1) or below (1) the middle.
func Mirrored(point mgl64.Vec2, seat int, vertical float64) mgl64.Vec2 {
	return vec{Side(seat) * point[0], vertical * point[1]}
}

func buildRink(w *entities.World) {
	outline := Outline()
	for seat := range 2 {
		for _, vertical := range [...]float64{-1, 1} {
			for i := range outline[1:] {
				from, to := Mirrored(outline[i], seat, vertical), Mirrored(outline[i+1], seat, vertical)
				w.AddCapsule(entities.Capsule{From: from, To: to, Radius: wallRadius, Layer: wallLayer})
			}
		}
	}
	// The goal lines and the centre line stop only the strikers.
	for _, x := range [...]float64{-HalfLength, 0, HalfLength} {
		w.AddCapsule(entities.Capsule{From: vec{x, -HalfWidth}, To: vec{x, HalfWidth}, Layer: lineLayer, Mask: strikerLayer | strikerLayer<<1})
	}
}
