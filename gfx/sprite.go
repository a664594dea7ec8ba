package gfx

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/gfx/internal/batch"
)

// Sprite says what part of a texture to draw, and where. Give a moving sprite a
// transparent border: the outer edge is left hard, so that tiles meet without a seam.
//
// A Size or Tint of zero means the default, so animate Scale and Opacity instead.
type Sprite struct {
	Position mgl64.Vec2      // of its Origin
	Size     mgl64.Vec2      // the default is a unit a texel; a negative side mirrors
	Angle    float64         // clockwise, in radians
	Source   image.Rectangle // in the image's coordinates; the default is all of it
	Tint     Color           // the default is White

	Origin  Origin  // the pivot, by which it is placed, rotated and scaled; the default is its centre
	Scale   Factor  // multiplies Size
	Opacity Factor  // multiplies Tint's alpha
	Flash   Color   // a hit flash: replaces its colours, as far as Flash is opaque, and keeps its silhouette
	Effect  *Effect // a custom fragment shader
}

// Factor is a multiplier that is 1 unless it is set, and that can be set to 0.
type Factor struct {
	value float64
	set   bool
}

// Times returns a factor.
func Times(value float64) Factor { return Factor{value, true} }

func (f Factor) of(x float64) float64 {
	if f.set {
		return x * f.value
	}
	return x
}

// Origin is a sprite's pivot, also called its anchor. The zero value is its centre.
type Origin struct {
	x, y float64
	set  bool
}

// Texel returns the origin that is so many texels from the top left corner of the Source.
// With whole numbers, pixel art at a whole position is crisp.
func Texel(x, y float64) Origin { return Origin{x, y, true} }

// shrunkBelow is the size, in pixels a texel, under which a sprite is minified with a box filter. It leaves room for rounding.
const shrunkBelow = 0.99

// Sprite draws a texture, or part of one. One that cannot be drawn here is left out, and the reason logged once.
func (c *Canvas) Sprite(texture *Texture, s Sprite) { c.sprite(texture, &s) }

func (c *Canvas) sprite(t *Texture, s *Sprite) {
	if refusal := c.refusal(t, s.Effect); refusal != "" {
		c.renderer.logOnce(refusal)
		return
	}
	source := t.source(s)
	if source.Empty() {
		return
	}
	to := rectangle{pivot: c.view.apply(s.Position), rotation: c.view.rotation.plus(s.Angle)}
	to.left, to.top, to.width, to.height = s.extent(source, c.view.scale)
	if c.grid != nil {
		to.snapEdges()
	}
	width, height := math.Abs(to.width), math.Abs(to.height)
	if width == 0 || height == 0 {
		return
	}

	material := batch.Material{Texture: &t.gpu, Rich: t.filter == Nearest || s.Flash.A > 0}
	if s.Effect != nil {
		material.Effect = s.Effect.program
	}
	across, down := float64(source.Dx()), float64(source.Dy())
	var q *batch.Quad
	if width < shrunkBelow*across || height < shrunkBelow*down {
		density := [2]float64{across / width, down / height}
		level := t.gpu.Level(source, density)
		material.Rich, material.Mipmapped = true, level > 0
		q = c.add(material)
		q.Sample(source)
		t.gpu.Shrink(q, source, density, level)
	} else {
		q = c.add(material)
		q.Sample(source)
	}
	to.place(q)
	s.paint(q, t.filter)
}

// refusal returns why a sprite cannot be drawn here, or "" if it can.
func (c *Canvas) refusal(t *Texture, effect *Effect) string {
	switch {
	case t == nil:
		return "a sprite is not drawn, as its texture is nil"
	case t.renderer != c.renderer:
		return "a sprite is not drawn, as its texture was not made by this window; a window's textures end when it closes"
	case &t.gpu == c.state.Texture:
		return "a sprite is not drawn, as a target cannot be drawn on itself; use a second one"
	case effect == nil:
	case effect.renderer == nil || effect.renderer != c.renderer:
		return "a sprite is not drawn, as its effect was deleted or not made by this window"
	case effect.program.Reads(c.state.Texture):
		return "a sprite is not drawn, as its effect reads the target that it is drawn on; use a second one"
	}
	return ""
}

// source returns the sprite's texels, counted from the texture's corner.
func (t *Texture) source(s *Sprite) image.Rectangle {
	if s.Source == (image.Rectangle{}) {
		return image.Rectangle{Max: t.gpu.Size}
	}
	return s.Source.Intersect(t.bounds).Sub(t.bounds.Min)
}

// extent returns the sprite's rectangle from its origin, before it is rotated, at a scale.
func (s *Sprite) extent(source image.Rectangle, scale float64) (left, top, width, height float64) {
	across, down := float64(source.Dx()), float64(source.Dy())
	width, height = s.Size[0], s.Size[1]
	if width == 0 && height == 0 {
		width, height = across, down
	}
	scale = s.Scale.of(scale)
	width, height = width*scale, height*scale
	if s.Origin.set {
		return -width * s.Origin.x / across, -height * s.Origin.y / down, width, height
	}
	return -width / 2, -height / 2, width, height
}

func (s *Sprite) paint(q *batch.Quad, filter Filter) {
	tint := s.Tint
	if tint == (Color{}) {
		tint = White
	}
	tint.A = float32(s.Opacity.of(float64(tint.A)))
	q.Color = tint.bytes()
	if s.Flash.A > 0 {
		q.Flash = s.Flash.bytes()
	}
	if filter == Nearest {
		q.Sharp = 1
	}
}
