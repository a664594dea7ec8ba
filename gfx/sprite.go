package gfx

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"
)

// Filter is how a texture is magnified.
type Filter int

// The filters.
const (
	// Linear blends between texels.
	Linear Filter = iota
	// Nearest keeps texels square, for pixel art. A screen pixel that straddles two
	// gets some of each, so the sprite still moves by fractions of a pixel.
	Nearest
)

// Texture is an image on the GPU.
type Texture struct {
	window *Window
	name   uint32
	bounds image.Rectangle
	filter Filter
}

// Sprite says what part of a texture to draw, and where. Give a moving sprite a
// transparent border: the outer edge is left hard, so that tiles meet without a seam.
type Sprite struct {
	Position mgl64.Vec2      // of the centre
	Size     mgl64.Vec2      // the default is a unit a texel; a negative side mirrors
	Angle    float64         // clockwise, in radians
	Source   image.Rectangle // in the image's coordinates; the default is all of it
	Tint     Color           // the default is White
}

// NewTexture copies an image to the GPU.
func (w *Window) NewTexture(img image.Image, filter Filter) (*Texture, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	if img == nil {
		return nil, errors.New("the image is nil; was an error from decoding it passed over?")
	}
	var limit int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &limit)
	bounds := img.Bounds()
	if bounds.Empty() || max(bounds.Dx(), bounds.Dy()) > int(limit) {
		return nil, fmt.Errorf("the image is %dx%d; each side must be from 1 to %d", bounds.Dx(), bounds.Dy(), limit)
	}
	pixels := image.NewRGBA(bounds)
	draw.Draw(pixels, bounds, img, bounds.Min, draw.Src)
	texture := newTexture(bounds, gl.RGBA, gl.Ptr(pixels.Pix))
	texture.window, texture.filter = w, filter
	return texture, nil
}

// newTexture leaves the texture bound.
func newTexture(bounds image.Rectangle, format uint32, pixels unsafe.Pointer) *Texture {
	t := &Texture{name: generate(gl.GenTextures), bounds: bounds}
	gl.BindTexture(gl.TEXTURE_2D, t.name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, int32(format), int32(bounds.Dx()), int32(bounds.Dy()), 0, format, gl.UNSIGNED_BYTE, pixels)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return t
}

// Delete frees the texture before the window closes. Drawing it then draws nothing.
func (t *Texture) Delete() {
	if t == nil || !t.window.usable() {
		return
	}
	if t.window.batch.texture == t && len(t.window.batch.vertices) > 0 {
		t.window.flush()
	}
	name := t.name
	gl.DeleteTextures(1, &name)
	t.name, t.bounds = 0, image.Rectangle{}
}

// Sprite draws a texture, or part of one. A texture that is not this window's is left out, and logged once.
func (w *Window) Sprite(texture *Texture, s Sprite) {
	if texture == nil {
		w.sayOnce("a sprite is not drawn, as its texture is nil")
		return
	}
	if texture.window != w {
		w.sayOnce("a sprite is not drawn, as its texture was not made by this window; a window's textures end when it closes")
		return
	}
	source := cmp.Or(s.Source, texture.bounds).Intersect(texture.bounds).Sub(texture.bounds.Min)
	if source.Empty() {
		return
	}
	view := w.view()
	half := cmp.Or(s.Size, mgl64.Vec2{float64(source.Dx()), float64(source.Dy())}).Mul(view.scale / 2)
	q := quad{halfWidth: half[0], halfHeight: half[1], angle: s.Angle, color: cmp.Or(s.Tint, White)}
	q.x, q.y = view.apply(s.Position)
	q.sample(source)
	w.add(texture, &q)
}

func (q *quad) sample(source image.Rectangle) {
	q.from = [2]float32{float32(source.Min.X), float32(source.Min.Y)}
	q.to = [2]float32{float32(source.Max.X), float32(source.Max.Y)}
	q.form = [4]float32{q.from[0] + 0.5, q.from[1] + 0.5, q.to[0] - 0.5, q.to[1] - 0.5}
}
