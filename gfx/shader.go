package gfx

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Shader is a linked GL program, for use inside [Window.Raw].
type Shader struct {
	window  *Window
	program uint32
}

// NewShader compiles and links two GLSL files. An error names the file and the line.
func (w *Window) NewShader(files fs.FS, vertex, fragment string) (*Shader, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	if files == nil {
		return nil, errors.New("there are no files to read the shader from")
	}
	return w.compile(files, vertex, fragment)
}

// Use makes the shader current.
func (s *Shader) Use() {
	if s != nil && s.window.usable() {
		gl.UseProgram(s.program)
	}
}

// Uniform returns a uniform's location, or -1. It allocates, so keep the result.
func (s *Shader) Uniform(name string) int32 {
	if s == nil || !s.window.usable() {
		return -1
	}
	return gl.GetUniformLocation(s.program, gl.Str(name+"\x00"))
}

func (w *Window) compile(files fs.FS, vertex, fragment string) (*Shader, error) {
	program := gl.CreateProgram()
	err := errors.Join(attach(program, gl.VERTEX_SHADER, files, vertex), attach(program, gl.FRAGMENT_SHADER, files, fragment))
	if err == nil {
		gl.LinkProgram(program)
		if log, failed := failure(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); failed {
			err = fmt.Errorf("%s and %s do not link: %s", vertex, fragment, log)
		}
	}
	if err != nil {
		gl.DeleteProgram(program)
		return nil, err
	}
	return &Shader{w, program}, nil
}

func attach(program, kind uint32, files fs.FS, name string) error {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader)
	source, free := gl.Strs(strings.TrimPrefix(string(text), "\ufeff") + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, source, nil)
	gl.CompileShader(shader)
	if log, failed := failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); failed {
		return errors.New(nameLines(name, log))
	}
	gl.AttachShader(program, shader)
	return nil
}

func failure(object, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) (string, bool) {
	var ok, length int32
	get(object, status, &ok)
	log := make([]byte, 8192)
	getLog(object, int32(len(log)), &length, &log[0])
	return strings.TrimSpace(string(log[:length])), ok == gl.FALSE
}

// logPlace matches "0:12(3): " from Mesa, "0(12) : " from NVIDIA, and "ERROR: 0:12: " from AMD and Apple.
var logPlace = regexp.MustCompile(`^(?:[A-Z]+: )?\d+[:(](\d+)\)?(?:\(\d+\))? ?: `)

func nameLines(file, log string) string {
	lines := strings.Split(log, "\n")
	for i, line := range lines {
		lines[i] = file + ": " + line
		if place := logPlace.FindStringSubmatch(line); place != nil {
			lines[i] = file + ":" + place[1] + ": " + line[len(place[0]):]
		}
	}
	return strings.Join(lines, "\n")
}
