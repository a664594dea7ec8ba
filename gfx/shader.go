package gfx

import (
	"io/fs"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/opengl"
)

// Shader is a linked GL program, for use inside [Window.Raw]. For sprites, an [Effect] needs no GL.
type Shader struct {
	renderer *renderer
	program  uint32
}

// NewShader compiles and links two GLSL files. An error names the file and the line.
func (w *Window) NewShader(files fs.FS, vertex, fragment string) (*Shader, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	program, err := link(files, vertex, fragment)
	if err != nil {
		return nil, err
	}
	return &Shader{w.renderer, program}, nil
}

func link(files fs.FS, vertex, fragment string) (uint32, error) {
	first, err := opengl.Read(files, vertex)
	if err != nil {
		return 0, err
	}
	second, err := opengl.Read(files, fragment)
	if err != nil {
		return 0, err
	}
	return opengl.Link(first, second)
}

// Use makes the shader current.
func (s *Shader) Use() {
	if s != nil && s.renderer.usable() {
		gl.UseProgram(s.program)
	}
}

// Uniform returns a uniform's location, or -1. It allocates, so keep the result.
func (s *Shader) Uniform(name string) int32 {
	if s == nil || !s.renderer.usable() {
		return -1
	}
	return opengl.Uniform(s.program, name)
}

// Delete frees the shader before the window closes. Its methods then do nothing.
func (s *Shader) Delete() {
	if s != nil && s.renderer.usable() {
		deleteProgram(s.program)
		*s = Shader{}
	}
}

func deleteProgram(program uint32) {
	gl.UseProgram(0) // GL keeps one that is in use.
	gl.DeleteProgram(program)
}

// Raw runs a game's own GL calls in order with the rest of the drawing. The
// viewport is the canvas. Bindings, blending, masks, and the depth, stencil,
// scissor and cull state are restored afterwards.
func (w *Window) Raw(draw func()) {
	if !w.ready() || draw == nil {
		return
	}
	gl.Viewport(w.state.Rows(w.viewport))
	draw()
	if !w.closed() {
		opengl.ResetState()
	}
}
