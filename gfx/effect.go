package gfx

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/batch"
	"github.com/evenstep/evenstep/gfx/internal/opengl"
)

// Effect is a custom fragment shader for sprites. Its file is GLSL 4.10 with no #version
// line, and holds any uniforms and one function:
//
//	uniform float time;
//
//	vec4 effect(vec2 at) { return sprite(at + vec2(0.02 * sin(time + 20.0 * at.y), 0.0)); }
//
// at runs from 0 to 1 across and down the sprite's Source. sprite(at) is the texture there, and
// spriteSize() is the Source's size in texels. Colours are premultiplied by their alpha. The
// sprite's Tint, Opacity and Flash apply to the result.
type Effect struct {
	renderer *renderer // nil once it is deleted
	name     string
	program  *batch.Program
	uniforms map[string]uniform
	values   []float32
}

type uniform struct {
	location     int32
	width, count int // the floats in an element, or 0 for another type; the elements
	extra        int // a sampler's place in the program's Extras, or -1
}

var floatsIn = map[uint32]int{gl.FLOAT: 1, gl.FLOAT_VEC2: 2, gl.FLOAT_VEC3: 3, gl.FLOAT_VEC4: 4}

// NewEffect compiles an effect. An error names the file and the line.
func (w *Window) NewEffect(files fs.FS, name string) (*Effect, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	source, err := opengl.Read(files, name)
	if err != nil {
		return nil, err
	}
	program, err := batch.LinkEffect(source)
	if err != nil {
		return nil, err
	}
	e := &Effect{renderer: w.renderer, name: name, program: program, uniforms: map[string]uniform{}}
	if err := e.findUniforms(); err != nil {
		e.Delete()
		return nil, err
	}
	return e, nil
}

func (e *Effect) findUniforms() error {
	var total int32
	gl.GetProgramiv(e.program.Name, gl.ACTIVE_UNIFORMS, &total)
	for i := range uint32(total) {
		var length, count int32
		var kind uint32
		text := make([]byte, 1024)
		gl.GetActiveUniform(e.program.Name, i, int32(len(text)), &length, &count, &kind, &text[0])
		name := strings.TrimSuffix(string(text[:length]), "[0]")
		if name == "quadSheets" || name == "quadToClip" {
			continue
		}
		u := uniform{opengl.Uniform(e.program.Name, name), floatsIn[kind], int(count), -1}
		switch {
		case kind == gl.SAMPLER_2D && count == 1 && len(e.program.Extras) < batch.MaxExtras:
			u.extra = e.program.AddExtra(u.location)
		case u.width == 0:
			return fmt.Errorf("%s: the uniform %s cannot be set; an effect has floats, vectors, arrays of those, and up to %d of sampler2D", e.name, name, batch.MaxExtras)
		}
		e.uniforms[name] = u
	}
	return nil
}

// Set gives a uniform its numbers, for the sprites that follow. It can be a float, a vector, or an
// array of those. A wrong name or count is logged once.
func (e *Effect) Set(name string, values ...float64) {
	u, found := e.find(name)
	if !found {
		return
	}
	if u.width == 0 || len(values) == 0 || len(values)%u.width != 0 {
		e.renderer.logOnce(fmt.Sprintf("%s: the uniform %s is not set, as it takes %d numbers and got %d", e.name, name, u.width*u.count, len(values)))
		return
	}
	e.values = e.values[:0]
	for _, value := range values {
		e.values = append(e.values, float32(value))
	}
	setters := [...]func(uint32, int32, int32, *float32){gl.ProgramUniform1fv, gl.ProgramUniform2fv, gl.ProgramUniform3fv, gl.ProgramUniform4fv}
	setters[u.width-1](e.program.Name, u.location, int32(min(len(values)/u.width, u.count)), &e.values[0])
}

// SetTexture gives a sampler2D its texture, such as a palette, for the sprites that follow. A [Nearest]
// one is read unfiltered. While the effect has a target's texture, it cannot draw on that target.
func (e *Effect) SetTexture(name string, texture *Texture) {
	switch u, found := e.find(name); {
	case !found:
	case u.extra < 0 || texture == nil || texture.renderer != e.renderer:
		e.renderer.logOnce(fmt.Sprintf("%s: the uniform %s is not set; it must be a sampler2D, and the texture one of this window's", e.name, name))
	default:
		e.program.Extras[u.extra] = batch.Extra{Texture: &texture.gpu, Nearest: texture.filter == Nearest}
	}
}

// find looks up a uniform. It first flushes the batch, so that earlier sprites keep the old value.
func (e *Effect) find(name string) (uniform, bool) {
	if e == nil || !e.renderer.flush() {
		return uniform{}, false
	}
	u, found := e.uniforms[name]
	if !found {
		e.renderer.logOnce(e.name + " has no uniform " + name + ", or never uses it")
	}
	return u, found
}

// Delete frees the effect before the window closes.
func (e *Effect) Delete() {
	if e != nil && e.renderer.flush() {
		deleteProgram(e.program.Name)
		*e = Effect{}
	}
}
