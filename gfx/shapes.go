package gfx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// filled is a fill so deep that the shape has no hole.
const filled = 1e9

// Circle draws a disc.
func (w *Window) Circle(centre mgl64.Vec2, radius float64, color Color) {
	w.shape(centre, radius, radius, 0, radius, filled, color)
}

// Ring draws a circle's outline, width thick on the inside.
func (w *Window) Ring(centre mgl64.Vec2, radius, width float64, color Color) {
	w.shape(centre, radius, radius, 0, radius, width, color)
}

// Rect draws a rectangle, turned clockwise about its centre by an angle in radians.
func (w *Window) Rect(centre, size mgl64.Vec2, angle float64, color Color) {
	w.shape(centre, size[0]/2, size[1]/2, angle, 0, filled, color)
}

// RoundRect is Rect with rounded corners.
func (w *Window) RoundRect(centre, size mgl64.Vec2, angle, corner float64, color Color) {
	w.shape(centre, size[0]/2, size[1]/2, angle, corner, filled, color)
}

// Line draws a line with round ends.
func (w *Window) Line(from, to mgl64.Vec2, width float64, color Color) {
	along := to.Sub(from)
	w.shape(from.Add(along.Mul(0.5)), (along.Len()+width)/2, width/2, math.Atan2(along[1], along[0]), width/2, filled, color)
}

func (w *Window) shape(centre mgl64.Vec2, halfWidth, halfHeight, angle, corner, depth float64, color Color) {
	view := w.view()
	sizes := [3]float64{halfWidth * view.scale, halfHeight * view.scale, depth * view.scale / 2}
	for i, half := range sizes {
		if !(half > 0) {
			return
		}
		// What is thinner than a pixel is drawn a pixel thick and fainter, or it would shimmer.
		if half < 0.5 {
			sizes[i], color = 0.5, color.Fade(2*half)
		}
	}
	corner = min(max(corner*view.scale, 0), sizes[0], sizes[1])
	const rim = 1 // pixels of room for the soft edge
	q := quad{halfWidth: sizes[0] + rim, halfHeight: sizes[1] + rim, angle: angle, color: color}
	q.x, q.y = view.apply(centre)
	q.to = [2]float32{float32(q.halfWidth), float32(q.halfHeight)}
	q.from = [2]float32{-q.to[0], -q.to[1]}
	q.form = [4]float32{float32(sizes[0]), float32(sizes[1]), float32(corner), float32(2 * sizes[2])}
	w.add(nil, &q)
}
