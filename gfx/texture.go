package gfx

import (
	"errors"
	"fmt"
	"image"
	"image/draw"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/batch"
)

// Filter is a texture's magnification filter. A minified texture is always averaged, and does not shimmer.
type Filter int

// The filters.
const (
	// Linear is bilinear filtering: it interpolates between texels.
	Linear Filter = iota
	// Nearest keeps texels square, for pixel art. Unlike with GL_NEAREST, a screen pixel that straddles two
	// gets some of each, so the sprite still moves by fractions of a pixel.
	Nearest
)

var errNilImage = errors.New("the image is nil; was an error from decoding it passed over?")

// Texture is an image on the GPU.
type Texture struct {
	renderer *renderer
	gpu      batch.Texture
	bounds   image.Rectangle // empty once it is deleted
	filter   Filter
	target   *Target // the target that draws into it, or nil
}

// NewTexture copies an image to the GPU.
func (w *Window) NewTexture(img image.Image, filter Filter) (*Texture, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	if img == nil {
		return nil, errNilImage
	}
	return w.renderer.textureOf(img, filter)
}

func (r *renderer) textureOf(img image.Image, filter Filter) (*Texture, error) {
	t, err := r.newTexture("image", img.Bounds(), filter)
	if err == nil {
		t.upload(img)
	}
	return t, err
}

func (r *renderer) newTexture(what string, bounds image.Rectangle, filter Filter) (*Texture, error) {
	var limit int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &limit)
	if bounds.Empty() || max(bounds.Dx(), bounds.Dy()) > int(limit) {
		return nil, fmt.Errorf("the %s is %dx%d; each side must be from 1 to %d", what, bounds.Dx(), bounds.Dy(), limit)
	}
	return &Texture{renderer: r, gpu: batch.NewTexture(bounds.Size(), gl.RGBA), bounds: bounds, filter: filter}, nil
}

// Bounds returns the bounds of the image that the texture was made from.
func (t *Texture) Bounds() image.Rectangle {
	if t == nil {
		return image.Rectangle{}
	}
	return t.bounds
}

// Update replaces the part of the texture that an image's bounds cover. What was drawn before
// keeps the old picture. With an *image.RGBA it allocates nothing.
func (t *Texture) Update(img image.Image) error {
	if t == nil {
		return errors.New("the texture is nil")
	}
	switch err := t.renderer.check(); {
	case err != nil:
		return err
	case img == nil:
		return errNilImage
	case !img.Bounds().In(t.bounds):
		return fmt.Errorf("the image covers %v, which is not inside the texture's %v", img.Bounds(), t.bounds)
	case !img.Bounds().Empty():
		t.renderer.flush()
		t.upload(img)
	}
	return nil
}

func (t *Texture) upload(img image.Image) {
	bounds := img.Bounds()
	pixels, isRGBA := img.(*image.RGBA)
	if !isRGBA {
		pixels = image.NewRGBA(bounds)
		draw.Draw(pixels, bounds, img, bounds.Min, draw.Src)
	}
	t.gpu.Upload(bounds.Sub(t.bounds.Min), pixels.Pix, pixels.Stride/4)
}

// Delete frees the texture before the window closes, with its target if it has one. Drawing it then draws nothing.
func (t *Texture) Delete() {
	if t == nil || !t.renderer.flush() {
		return
	}
	if t.target != nil {
		t.target.release()
	}
	t.gpu.Delete()
	t.bounds, t.target = image.Rectangle{}, nil
}
