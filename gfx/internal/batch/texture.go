package batch

import (
	"image"
	"math"
	"math/bits"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/opengl"
)

// Texture is a GL texture. It gets mipmaps only once it is drawn at half its size or less.
type Texture struct {
	Name uint32 // 0 once it is deleted
	Size image.Point

	format    uint32
	mipmapped bool // its mipmaps exist, and are up to date
}

// NewTexture makes a texture of gl.RGBA, or of gl.RED that is drawn as white. Its pixels are undefined.
func NewTexture(size image.Point, format uint32) Texture {
	s := Texture{Name: opengl.Generate(gl.GenTextures), Size: size, format: format}
	gl.BindTexture(gl.TEXTURE_2D, s.Name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, int32(format), int32(size.X), int32(size.Y), 0, format, gl.UNSIGNED_BYTE, nil)
	setFilter(gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	if format == gl.RED {
		white := [4]int32{gl.RED, gl.RED, gl.RED, gl.RED}
		gl.TexParameteriv(gl.TEXTURE_2D, gl.TEXTURE_SWIZZLE_RGBA, &white[0])
	}
	return s
}

// setFilter sets how the bound texture is both shrunk and magnified.
func setFilter(filter int32) {
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter)
}

// Upload replaces a part with pixels whose rows start rowLength pixels apart.
func (s *Texture) Upload(part image.Rectangle, pixels []byte, rowLength int) {
	gl.BindTexture(gl.TEXTURE_2D, s.Name)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, int32(rowLength))
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, int32(part.Min.X), int32(part.Min.Y), int32(part.Dx()), int32(part.Dy()),
		s.format, gl.UNSIGNED_BYTE, unsafe.Pointer(&pixels[0]))
	gl.PixelStorei(gl.UNPACK_ROW_LENGTH, 0)
	s.mipmapped = false
}

// Delete frees the texture.
func (s *Texture) Delete() {
	opengl.Delete(gl.DeleteTextures, s.Name)
	*s = Texture{}
}

func (s *Texture) bind(unit int, mipmapped bool) {
	gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
	gl.BindTexture(gl.TEXTURE_2D, s.Name)
	if mipmapped && !s.mipmapped {
		gl.GenerateMipmap(gl.TEXTURE_2D)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
		s.mipmapped = true
	}
}

// Sample makes the quad show a part of its texture, without any of what is beside that.
func (q *Quad) Sample(source image.Rectangle) {
	left, top, right, bottom := float32(source.Min.X), float32(source.Min.Y), float32(source.Max.X), float32(source.Max.Y)
	q.Span = [4]float32{left, top, right, bottom}
	q.Form = [4]float32{left + 0.5, top + 0.5, right - 0.5, bottom - 0.5}
}

const (
	// maxStretch is how much further a sprite can be shrunk one way than the other, and stay sharp that other way.
	maxStretch = 4
	// maxTaps is the most samples that a pixel takes along each axis.
	maxTaps = 16
)

// Level returns the mipmap for a source that is drawn with so many texels to a pixel, across and
// down. A pixel then covers one or two of its texels, or up to eight along a stretch. If that mipmap
// would mix the source's edge with what is beside it, a finer one is used, with more samples.
func (s *Texture) Level(source image.Rectangle, density [2]float64) int {
	least, most := min(density[0], density[1]), max(density[0], density[1])
	longest := float64(max(s.Size.X, s.Size.Y))
	level := math.Ilogb(min(max(least, most/maxStretch, 1), longest))
	unmixed := min(unmixedLevel(source.Min.X, source.Dx(), s.Size.X), unmixedLevel(source.Min.Y, source.Dy(), s.Size.Y))
	for level > unmixed && most <= float64(int(maxTaps)<<(level-1)) {
		level--
	}
	for ; level > 0; level-- {
		if form := s.inner(source, level); form[0] <= form[2] && form[1] <= form[3] {
			break
		}
	}
	return level
}

// unmixedLevel returns the coarsest mipmap that keeps apart all cells of a length, along one side of a texture. It does
// not favour the odd cell of a spaced texture that happens to line up with a mipmap, so that all cells shrink alike.
func unmixedLevel(from, length, side int) int {
	switch {
	case length == side:
		return math.MaxInt
	case from%length == 0 && side%length == 0:
		return bits.TrailingZeros(uint(length))
	}
	return 0
}

// Shrink makes each pixel of a sampled quad the average of the texels that it covers.
func (s *Texture) Shrink(q *Quad, source image.Rectangle, density [2]float64, level int) {
	q.Level, q.Form = uint8(level), s.inner(source, level)
	for axis, texels := range density {
		q.Reach[axis] = float32(max(texels-float64(int(1)<<level), 0))
	}
}

// inner returns the centres of the first and last texels of a level that lie wholly in source.
func (s *Texture) inner(source image.Rectangle, level int) (form [4]float32) {
	along := func(from, to, side int) (first, last float32) {
		count := max(side>>level, 1)
		texel := float32(side) / float32(count)
		return (float32((from*count+side-1)/side) + 0.5) * texel, (float32(to*count/side) - 0.5) * texel
	}
	form[0], form[2] = along(source.Min.X, source.Max.X, s.Size.X)
	form[1], form[3] = along(source.Min.Y, source.Max.Y, s.Size.Y)
	return form
}
