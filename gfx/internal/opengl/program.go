package opengl

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Source is a shader's text, and the name that errors give it.
type Source struct{ Name, Text string }

// Read reads a shader, without the byte order mark that some editors add.
func Read(files fs.FS, name string) (Source, error) {
	if files == nil {
		return Source{}, errors.New("there are no files to read the shader from")
	}
	text, err := fs.ReadFile(files, name)
	if err == nil && strings.ContainsRune(string(text), 0) {
		err = fmt.Errorf("%s is not text in UTF-8", name)
	}
	return Source{name, strings.TrimPrefix(string(text), "\ufeff")}, err
}

// Link compiles and links a program. An error names the file and the line.
func Link(vertex, fragment Source) (uint32, error) {
	program := gl.CreateProgram()
	err := errors.Join(attach(program, gl.VERTEX_SHADER, vertex), attach(program, gl.FRAGMENT_SHADER, fragment))
	if err == nil {
		gl.LinkProgram(program)
		if log, failed := failure(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog); failed {
			err = fmt.Errorf("%s and %s do not link: %s", vertex.Name, fragment.Name, log)
		}
	}
	if err != nil {
		gl.DeleteProgram(program)
		return 0, err
	}
	return program, nil
}

// Uniform returns a uniform's location, or -1. It allocates.
func Uniform(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

func attach(program, kind uint32, source Source) error {
	shader := gl.CreateShader(kind)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source.Text + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	if log, failed := failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog); failed {
		return errors.New(nameLines(source.Name, log))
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
