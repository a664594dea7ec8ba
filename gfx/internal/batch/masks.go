package batch

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/polygon"
)

// maskCapacity is the most columns that wait to be drawn: the height that GL 4.1 promises a texture.
const maskCapacity = 1 << 14

// masks is the coverage of the polygon strips in a batch. Each column of a strip is one row of the texture.
type masks struct {
	columns []polygon.Column
	texture Texture
}

func (m *masks) init() {
	m.columns = make([]polygon.Column, 0, maskCapacity)
	m.texture = NewTexture(image.Pt(polygon.StripHeight, 1), gl.RED)
	setFilter(gl.NEAREST)
}

// upload gives the texture new storage, so that it need not wait for draw calls that read the old.
func (m *masks) upload() {
	if len(m.columns) > 0 {
		gl.BindTexture(gl.TEXTURE_2D, m.texture.Name)
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RED, polygon.StripHeight, int32(len(m.columns)), 0, gl.RED, gl.UNSIGNED_BYTE, unsafe.Pointer(&m.columns[0]))
	}
}

// HasRoomFor reports whether a strip can be added before the next flush.
func (b *Batch) HasRoomFor(strip polygon.Strip) bool {
	return b.Len() < Capacity && len(b.masks.columns)+len(strip.Columns) <= maskCapacity
}

// AddStrip adds a part of a polygon, in a premultiplied colour.
func (b *Batch) AddStrip(state *State, strip polygon.Strip, color [4]uint8) {
	first := len(b.masks.columns)
	b.masks.columns = append(b.masks.columns, strip.Columns...)
	q, to := b.Add(state, Material{Texture: &b.masks.texture}), strip.Bounds
	q.Sample(image.Rect(0, first, to.Dy(), len(b.masks.columns)))
	left, top, right, bottom := float32(to.Min.X), float32(to.Min.Y), float32(to.Max.X), float32(to.Max.Y)
	q.Corners = [4][2]float32{{left, top}, {left, bottom}, {right, top}, {right, bottom}} // transposed, as the texture is
	q.Color = color
}
