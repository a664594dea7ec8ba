package gfx

import (
	"fmt"
	"image"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/batch"
	"github.com/evenstep/evenstep/gfx/internal/opengl"
)

// Target is a render target: an offscreen canvas, with one unit to a pixel, that is also a texture.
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
	return w.renderer.newTarget(image.Pt(width, height), filter)
}

func (r *renderer) newTarget(pixels image.Point, filter Filter) (*Target, error) {
	t := &Target{Canvas: Canvas{size: mgl64.Vec2{float64(pixels.X), float64(pixels.Y)}, fit: scaling(1, mgl64.Vec2{})}}
	if err := t.init(r, pixels, filter); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Target) init(r *renderer, pixels image.Point, filter Filter) (err error) {
	t.viewport = image.Rectangle{Max: pixels}
	if t.texture, err = r.newTexture("target", t.viewport, filter); err != nil {
		return err
	}
	t.texture.target, t.renderer = t, r
	t.state = batch.State{Framebuffer: opengl.NewFramebuffer(t.texture.gpu.Name), Size: pixels, Texture: &t.texture.gpu}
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
