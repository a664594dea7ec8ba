package gfx

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/evenstep/evenstep/shaders"
)

// batchQuads is the most quads in one draw call: 16-bit indices reach no further.
const batchQuads = 1 << 14

// vertex is the input of shaders/quad.vert.
type vertex struct {
	position, local [2]float32
	form            [4]float32
	color           [4]uint8
}

// quad is a rectangle in pixels, and what the fragment shader is told about it.
type quad struct {
	x, y, halfWidth, halfHeight, angle float64
	from, to                           [2]float32 // local coordinates of two opposite corners
	form                               [4]float32
	color                              Color
}

// batch gathers quads until the texture changes.
type batch struct {
	vertices []vertex
	texture  *Texture // nil for shapes

	array, buffer                     uint32
	shapes, sprites                   *Shader
	shapeProjection, spriteProjection int32
	nearest                           int32
}

func (b *batch) init(w *Window) (err error) {
	if b.shapes, err = w.compile(shaders.Files, "quad.vert", "shape.frag"); err != nil {
		return err
	}
	if b.sprites, err = w.compile(shaders.Files, "quad.vert", "sprite.frag"); err != nil {
		return err
	}
	b.shapeProjection, b.spriteProjection = b.shapes.Uniform("projection"), b.sprites.Uniform("projection")
	b.nearest = b.sprites.Uniform("nearest")
	b.vertices = make([]vertex, 0, 4*batchQuads)

	indices := make([]uint16, 0, 6*batchQuads)
	for n := range uint16(batchQuads) {
		indices = append(indices, 4*n, 4*n+1, 4*n+2, 4*n+2, 4*n+1, 4*n+3)
	}
	b.array, b.buffer = newVertexArray()
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, generate(gl.GenBuffers))
	gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, 2*len(indices), gl.Ptr(indices), gl.STATIC_DRAW)
	var v vertex
	attribute(0, 2, gl.FLOAT, unsafe.Sizeof(v), unsafe.Offsetof(v.position))
	attribute(1, 2, gl.FLOAT, unsafe.Sizeof(v), unsafe.Offsetof(v.local))
	attribute(2, 4, gl.FLOAT, unsafe.Sizeof(v), unsafe.Offsetof(v.form))
	attribute(3, 4, gl.UNSIGNED_BYTE, unsafe.Sizeof(v), unsafe.Offsetof(v.color))
	return nil
}

func generate(gen func(int32, *uint32)) (name uint32) {
	gen(1, &name)
	return name
}

// newVertexArray leaves the array and its buffer bound.
func newVertexArray() (array, buffer uint32) {
	array, buffer = generate(gl.GenVertexArrays), generate(gl.GenBuffers)
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	return array, buffer
}

func attribute(location uint32, count int32, kind uint32, stride, offset uintptr) {
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribPointerWithOffset(location, count, kind, kind != gl.FLOAT, int32(stride), offset)
}

func (w *Window) add(texture *Texture, q *quad) {
	b := &w.batch
	if texture != b.texture || len(b.vertices) == cap(b.vertices) {
		w.flush()
		b.texture = texture
	}
	sin, cos := math.Sincos(q.angle)
	color := q.color.bytes()
	for corner := range 4 {
		x, y, local := -q.halfWidth, -q.halfHeight, q.from
		if corner&1 != 0 {
			x, local[0] = -x, q.to[0]
		}
		if corner&2 != 0 {
			y, local[1] = -y, q.to[1]
		}
		position := [2]float32{float32(q.x + x*cos - y*sin), float32(q.y + x*sin + y*cos)}
		b.vertices = append(b.vertices, vertex{position, local, q.form, color})
	}
}

func (b *batch) flush(projection *mgl32.Mat4) {
	if len(b.vertices) == 0 {
		return
	}
	if b.texture == nil {
		b.shapes.Use()
		gl.UniformMatrix4fv(b.shapeProjection, 1, false, &projection[0])
	} else {
		b.sprites.Use()
		gl.UniformMatrix4fv(b.spriteProjection, 1, false, &projection[0])
		gl.Uniform1i(b.nearest, int32(b.texture.filter))
		gl.BindTexture(gl.TEXTURE_2D, b.texture.name)
	}
	gl.BindVertexArray(b.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, b.buffer)
	gl.BufferData(gl.ARRAY_BUFFER, len(b.vertices)*int(unsafe.Sizeof(vertex{})), unsafe.Pointer(&b.vertices[0]), gl.STREAM_DRAW)
	gl.DrawElementsWithOffset(gl.TRIANGLES, int32(len(b.vertices)/4*6), gl.UNSIGNED_SHORT, 0)
	b.vertices = b.vertices[:0]
}
