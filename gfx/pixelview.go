package gfx

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// PixelView is a pixel-perfect camera: a low-resolution render target that covers the window's canvas, has its units, and still scrolls smoothly.
//
// Its camera moves by whole large pixels, and sprites and text snap to those, so they are crisp.
// Draw then shifts the whole picture by the camera's subpixel remainder. So use a view for each
// layer of a parallax. Draw a score, the hero whom the camera follows, and whatever carries that hero,
// such as a lift, on the window itself.
type PixelView struct {
	Target
	// Effect, if set, is what Draw draws the picture through.
	Effect *Effect

	screen *Canvas
	pixel  float64
}

// pixelGrid keeps a camera on whole pixels.
type pixelGrid struct{ subpixelOffset mgl64.Vec2 }

func (g *pixelGrid) align(shift mgl64.Vec2) mgl64.Vec2 {
	whole := snap(shift)
	g.subpixelOffset = shift.Sub(whole)
	return whole
}

// snap rounds to a whole pixel. What is half way goes the same way wherever the camera is, despite rounding errors.
func snap(at mgl64.Vec2) mgl64.Vec2 {
	const half = 0.5 + 1e-6
	return mgl64.Vec2{math.Floor(at[0] + half), math.Floor(at[1] + half)}
}

// snapEdges moves each edge of a rectangle to a whole pixel, so rectangles that touch still do, at any zoom.
// One that is not axis-aligned is left alone: no snapping would keep it against its neighbours.
func (r *rectangle) snapEdges() {
	if !r.rotation.axisAligned() {
		return
	}
	r.rotation = rotation{math.Round(r.rotation.cos), math.Round(r.rotation.sin)}
	corner := func(across, down float64) mgl64.Vec2 {
		x, y := r.rotation.apply(across, down)
		return snap(r.pivot.Add(mgl64.Vec2{x, y}))
	}
	first, last := corner(r.left, r.top), corner(r.left+r.width, r.top+r.height)
	r.pivot, r.left, r.top = first, 0, 0
	r.width, r.height = r.rotation.inverse().apply(last[0]-first[0], last[1]-first[1])
}

// viewPadding is the pixels that a view has beyond each edge of the canvas, which the subpixel shift brings into sight.
const viewPadding = 1

// NewPixelView makes a view whose pixels are so many canvas units wide.
func (w *Window) NewPixelView(pixel float64) (*PixelView, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	across, down := math.Ceil(w.size[0]/pixel), math.Ceil(w.size[1]/pixel)
	if !(min(across, down) >= 1 && max(across, down) <= MaxWindowSide) {
		return nil, fmt.Errorf("a pixel of %v units makes a view of %vx%v; each side must be from 1 to %d", pixel, across, down, MaxWindowSide)
	}
	v := &PixelView{screen: &w.Canvas, pixel: pixel}
	v.Canvas = Canvas{size: w.size, fit: scaling(1/pixel, mgl64.Vec2{viewPadding, viewPadding}), grid: &pixelGrid{}}
	if err := v.init(w.renderer, image.Pt(int(across)+2*viewPadding, int(down)+2*viewPadding), Nearest); err != nil {
		return nil, err
	}
	return v, nil
}

// Snap returns the corner of a large pixel that is nearest to a point of the world, under the view's camera.
// Things that move together, such as a lift and its rider, shake against each other if each snaps by
// itself. Draw them all shifted by Snap(lift).Sub(lift), and they move as one.
func (v *PixelView) Snap(point mgl64.Vec2) mgl64.Vec2 {
	return v.view.invert(snap(v.view.apply(point)))
}

// Draw draws the view over the window's canvas, with the window's blend mode and clip, and whatever its camera.
func (v *PixelView) Draw() {
	if v.grid == nil {
		return
	}
	camera := v.screen.view
	v.screen.view = v.screen.fit
	v.screen.sprite(v.texture, &Sprite{
		Position: v.grid.subpixelOffset.Mul(v.pixel), Origin: Texel(viewPadding, viewPadding), Scale: Times(v.pixel), Effect: v.Effect,
	})
	v.screen.view = camera
}
