// Package batch gathers a frame's quads, and draws them in order with few draw calls.
//
// Adding a quad makes no GL call. Consecutive quads with the same state and material form a run. When the
// batch is flushed, a heavy run is drawn by the cheapest shader variant that suits it, and light runs that
// follow each other share one draw call, with up to eight textures. So interleaving textures costs about
// what sorting by texture does.
package batch

import (
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/opengl"
)

const (
	// Capacity is the most quads that wait to be drawn: 22 MB of them.
	Capacity = 1 << 18
	// quadsPerCall lets a driver start on the first quads while it sets up the next.
	quadsPerCall    = 1 << 12
	verticesPerQuad = 6
	// A run is worth a call of its own from heavyWork pixels on, where setting up a quad counts as quadWork.
	heavyWork, quadWork = 1 << 15, 1 << 7
)

// Quad is one instance of quad.vert: a shape, a sprite or a glyph.
type Quad struct {
	// Corners are in pixels: top left, top right, bottom left, bottom right.
	Corners [4][2]float32
	// Span is the local x and y at the first corner and at the last: a sprite's texels, or pixels from a shape's centre.
	Span [4]float32
	// Form is a shape's half width, half height, corner radius and depth of fill, or the rectangle in which a sprite is sampled.
	Form [4]float32
	// Color and Flash are premultiplied.
	Color, Flash [4]uint8
	// Reach is the texels between the first and last of a pixel's samples, across and down.
	Reach [2]float32
	// Level is the mipmap to sample, and Sharp is 1 for square texels.
	Level, Sharp uint8

	slot uint8 // 0 for a shape, or which of the call's textures, from 1
	_    uint8
}

// Material is what a quad is drawn with. The zero value is that of shapes.
type Material struct {
	Texture *Texture
	Effect  *Program // a game's own
	// Rich says that the quad uses Flash, Reach, Level or Sharp, and Mipmapped that Level is above 0.
	Rich, Mipmapped bool
}

type run struct {
	Material
	state      int32 // in Batch.states
	first, end int32 // in Batch.quads
}

// Batch holds the quads that have yet to be drawn.
type Batch struct {
	quads   []Quad
	runs    []run
	states  []State
	current *State // what the last of states is a copy of, unless it may have changed

	masks masks

	driver        opengl.Driver
	units         units
	programs      []*Program
	array, buffer uint32
}

// Init makes the batch's GL objects.
func (b *Batch) Init(driver opengl.Driver) (err error) {
	if b.programs, err = linkPrograms(driver); err != nil {
		return err
	}
	const usual = 1 << 12
	b.quads, b.runs, b.states = make([]Quad, 0, usual), make([]run, 0, usual), make([]State, 0, 16)
	b.driver = driver
	b.masks.init()
	b.units.init()
	b.array, b.buffer = opengl.NewVertexArray()
	var q Quad
	for location, input := range []struct {
		count  int32
		kind   uint32
		offset uintptr
	}{
		{4, gl.FLOAT, 0},
		{4, gl.FLOAT, unsafe.Sizeof(q.Corners) / 2},
		{4, gl.FLOAT, unsafe.Offsetof(q.Span)},
		{4, gl.FLOAT, unsafe.Offsetof(q.Form)},
		{4, gl.UNSIGNED_BYTE, unsafe.Offsetof(q.Color)},
		{4, gl.UNSIGNED_BYTE, unsafe.Offsetof(q.Flash)},
		{2, gl.FLOAT, unsafe.Offsetof(q.Reach)},
		{4, gl.UNSIGNED_BYTE, unsafe.Offsetof(q.Level)},
	} {
		opengl.Attribute(uint32(location), input.count, input.kind, unsafe.Sizeof(q), input.offset)
		gl.VertexAttribDivisor(uint32(location), 1)
	}
	return nil
}

// Len returns how many quads wait to be drawn.
func (b *Batch) Len() int { return len(b.quads) }

// StateChanged must be called when a State that was given to Add has changed.
func (b *Batch) StateChanged() { b.current = nil }

// Add returns a new, zero quad, to be filled in before the next call.
func (b *Batch) Add(state *State, material Material) *Quad {
	if state != b.current || b.runs[len(b.runs)-1].Material != material {
		b.startRun(state, material)
	}
	b.runs[len(b.runs)-1].end++
	b.quads = append(b.quads, Quad{})
	return &b.quads[len(b.quads)-1]
}

func (b *Batch) startRun(state *State, material Material) {
	if state != b.current && (len(b.states) == 0 || b.states[len(b.states)-1] != *state) {
		b.states = append(b.states, *state)
	}
	b.current = state
	at := int32(len(b.quads))
	b.runs = append(b.runs, run{material, int32(len(b.states) - 1), at, at})
}

// Drop forgets the quads.
func (b *Batch) Drop() {
	b.quads, b.runs, b.states, b.current = b.quads[:0], b.runs[:0], b.states[:0], nil
	b.masks.columns = b.masks.columns[:0]
}

// Flush draws the quads, and returns how many groups they made.
func (b *Batch) Flush() (groups int) {
	b.masks.upload()
	gl.BindVertexArray(b.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, b.buffer)
	applied := int32(-1)
	for rest := b.runs; len(rest) > 0; groups++ {
		var g group
		state := rest[0].state
		rest = b.gather(&g, rest)
		if state != applied {
			b.states[state].Apply()
			applied = state
		}
		b.draw(&g, &b.states[state])
	}
	gl.ActiveTexture(gl.TEXTURE0)
	b.Drop()
	return groups
}

// gather puts the first run into a group, with those after it that can share its call, and returns the others.
func (b *Batch) gather(g *group, runs []run) []run {
	first := &runs[0]
	g.first, g.effect = first.first, first.Effect
	g.take(first, b.quads)
	n := 1
	if !b.heavy(first) {
		for ; n < len(runs); n++ {
			next := &runs[n]
			if next.state != first.state || !g.fits(next) || b.heavy(next) {
				break
			}
			g.take(next, b.quads)
		}
	}
	return runs[n:]
}

func (b *Batch) heavy(s *run) bool {
	work := 0.0
	for i := s.first; i < s.end && work < heavyWork; i++ {
		c := &b.quads[i].Corners
		area := (c[1][0]-c[0][0])*(c[2][1]-c[0][1]) - (c[1][1]-c[0][1])*(c[2][0]-c[0][0])
		work += quadWork + math.Abs(float64(area))
	}
	return work >= heavyWork
}

func (b *Batch) draw(g *group, state *State) {
	program := g.effect
	if program == nil {
		program = cheapest(b.programs, g.needs)
	}
	program.use(state)
	b.units.bind(program, g)
	for quads := b.quads[g.first:g.end]; len(quads) > 0; {
		count := min(len(quads), quadsPerCall)
		gl.BufferData(gl.ARRAY_BUFFER, count*int(unsafe.Sizeof(Quad{})), unsafe.Pointer(&quads[0]), gl.STREAM_DRAW)
		gl.DrawArraysInstanced(gl.TRIANGLES, 0, verticesPerQuad, int32(count))
		quads = quads[count:]
		if len(quads) > 0 {
			b.driver.FlushMidFrame()
		}
	}
}
