package batch

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// State is where quads go, and how they are blended.
type State struct {
	Framebuffer uint32
	Size        image.Point
	// Texture is the framebuffer's texture, if that is drawn as an image is: with its first row at the top.
	Texture *Texture
	// Clip is in pixels, with y down.
	Clip image.Rectangle
	// Blend is GL's factors for the source's colour, the destination's colour, and their two alphas.
	Blend [4]uint32
}

// TopDown reports whether GL's y is the same as the canvas's, and not upside down.
func (s *State) TopDown() bool { return s.Texture != nil }

// Rows returns a rectangle of pixels in GL's window coordinates.
func (s *State) Rows(r image.Rectangle) (x, y, width, height int32) {
	y = int32(r.Min.Y)
	if !s.TopDown() {
		y = int32(s.Size.Y - r.Max.Y)
	}
	return int32(r.Min.X), y, int32(r.Dx()), int32(r.Dy())
}

// Apply binds the framebuffer, and sets GL's viewport, scissor and blend function.
func (s *State) Apply() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, s.Framebuffer)
	gl.Viewport(0, 0, int32(s.Size.X), int32(s.Size.Y))
	if s.Clip.Size() == s.Size {
		gl.Disable(gl.SCISSOR_TEST)
	} else {
		gl.Enable(gl.SCISSOR_TEST)
		gl.Scissor(s.Rows(s.Clip))
	}
	gl.BlendFuncSeparate(s.Blend[0], s.Blend[1], s.Blend[2], s.Blend[3])
	if s.Texture != nil {
		s.Texture.mipmapped = false
	}
}
