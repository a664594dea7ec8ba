package gfx

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/batch"
	"github.com/evenstep/evenstep/gfx/internal/opengl"
)

// Target is a canvas off the screen, with a unit a pixel, that is also a texture.
// It starts transparent, and keeps its picture until that is cleared.
type Target struct {
	Canvas
	texture *Texture
}

// NewTarget makes a target. filter is how its texture is magnified.
func (w *Window) NewTarget(width, height int, filter Filter) (*Target, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	t := &Target{Canvas: Canvas{size: mgl64.Vec2{float64(width), float64(height)}, fit: scaling(1, mgl64.Vec2{})}}
	if err := t.init(w.renderer, image.Pt(width, height), filter); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Target) init(r *renderer, pixels image.Point, filter Filter) (err error) {
	t.shown = image.Rectangle{Max: pixels}
	if t.texture, err = r.newTexture("target", t.shown, filter); err != nil {
		return err
	}
	t.texture.target, t.renderer = t, r
	t.state = batch.State{Framebuffer: opengl.NewFramebuffer(t.texture.sheet.Name), Size: pixels, Sheet: &t.texture.sheet}
	r.canvases = append(r.canvases, &t.Canvas)
	if gl.CheckFramebufferStatus(gl.FRAMEBUFFER) != gl.FRAMEBUFFER_COMPLETE {
		t.Delete()
		return fmt.Errorf("the graphics driver has no room for a target of %dx%d", pixels.X, pixels.Y)
	}
	t.reset()
	return nil
}

// Texture returns the target's picture, to draw on any other canvas. A sprite of it shows what had been drawn by then.
func (t *Target) Texture() *Texture { return t.texture }

// Delete frees the target and its texture before the window closes. Drawing on it then does nothing.
func (t *Target) Delete() { t.texture.Delete() }

func (t *Target) release() {
	r := t.renderer
	opengl.Delete(gl.DeleteFramebuffers, t.state.Framebuffer)
	r.canvases = slices.DeleteFunc(r.canvases, func(c *Canvas) bool { return c == &t.Canvas })
	t.Canvas = Canvas{size: t.size}
}

// PixelView is a low-resolution target that covers the window's canvas, has its units, and still scrolls smoothly.
//
// Its camera moves by whole large pixels, and sprites and text snap to those, so they are crisp.
// Draw then shifts the whole picture by what the latest camera left over. So use a view for each
// layer of a parallax, and draw a score, or the hero whom the camera follows, on the window itself.
type PixelView struct {
	Target
	// Effect, if set, is what Draw draws the picture through.
	Effect *Effect

	screen *Canvas
	pixel  float64
}

// pixelGrid keeps a camera on whole pixels.
type pixelGrid struct{ leftOver mgl64.Vec2 }

func (g *pixelGrid) align(shift mgl64.Vec2) mgl64.Vec2 {
	whole := snap(shift)
	g.leftOver = shift.Sub(whole)
	return whole
}

// snap rounds to a whole pixel. What is half way goes the same way wherever the camera is, despite rounding errors.
func snap(at mgl64.Vec2) mgl64.Vec2 {
	const half = 0.5 + 1e-6
	return mgl64.Vec2{math.Floor(at[0] + half), math.Floor(at[1] + half)}
}

// viewRim is the pixels that a view has beyond each edge of the canvas, for the shift to bring in.
const viewRim = 1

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
	v.Canvas = Canvas{size: w.size, fit: scaling(1/pixel, mgl64.Vec2{viewRim, viewRim}), grid: &pixelGrid{}}
	if err := v.init(w.renderer, image.Pt(int(across)+2*viewRim, int(down)+2*viewRim), Nearest); err != nil {
		return nil, err
	}
	return v, nil
}

// Draw draws the view over the window's canvas, with the window's blend mode and clip, and whatever its camera.
func (v *PixelView) Draw() {
	if v.grid == nil {
		return
	}
	camera := v.screen.view
	v.screen.view = v.screen.fit
	v.screen.sprite(v.texture, &Sprite{
		Position: v.grid.leftOver.Mul(v.pixel), Origin: Texel(viewRim, viewRim), Scale: Times(v.pixel), Effect: v.Effect,
	})
	v.screen.view = camera
}
