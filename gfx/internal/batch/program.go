package batch

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/opengl"
)

var (
	//go:embed quad.vert
	vertexText string
	//go:embed quad.frag
	fragmentText string
)

// features is what a shader variant can draw, or what a group needs.
type features struct {
	shapes, rich bool
	textures     int
	anyIndex     bool // see [opengl.Driver.IndexesSamplers]
}

// variants lists the shader variants from the cheapest up. They are few, and linked at the start, as
// linking one in mid-game would be a hitch. A software renderer runs every branch of a shader, so
// there a feature costs time even where it is not used.
var variants = []features{
	{shapes: true},
	{textures: 1},
	{textures: 1, rich: true},
	{shapes: true, textures: 1},
	{shapes: true, textures: 3},
	{shapes: true, textures: 3, rich: true},
	{shapes: true, textures: maxTextures, rich: true},
}

// Program is quad.vert and quad.frag, linked with some of their features.
type Program struct {
	Name uint32
	// Extras are the textures of an effect's own samplers; see [Program.AddExtra].
	Extras []Extra

	can    features
	toClip int32
}

func linkPrograms(driver opengl.Driver) (programs []*Program, err error) {
	for _, can := range variants {
		can.anyIndex = driver.IndexesSamplers()
		program, err := link(can, opengl.Source{Name: "quad.frag"})
		if err != nil {
			return nil, err
		}
		programs = append(programs, program)
	}
	return programs, nil
}

// LinkEffect makes a program that draws sprites through a game's own function.
func LinkEffect(effect opengl.Source) (*Program, error) {
	effect.Text = "#line 1\n" + effect.Text
	return link(features{textures: 1, rich: true}, effect)
}

func link(can features, effect opengl.Source) (*Program, error) {
	head := fmt.Sprintf("#version 410 core\n#define SHEETS %d\n#define QUAD_MAX_TAPS %d\n", can.textures, maxTaps)
	define := func(name string, on bool) {
		if on {
			head += "#define " + name + "\n"
		}
	}
	define("SHAPES", can.shapes)
	define("ANY_INDEX", can.anyIndex)
	define("RICH", can.rich)
	define("EFFECT", effect.Text != "")
	name, err := opengl.Link(
		opengl.Source{Name: "quad.vert", Text: head + vertexText},
		opengl.Source{Name: effect.Name, Text: head + fragmentText + effect.Text})
	if err != nil {
		return nil, err
	}
	for i := range can.textures {
		gl.ProgramUniform1i(name, opengl.Uniform(name, fmt.Sprintf("quadSheets[%d]", i)), int32(firstUnit+i))
	}
	return &Program{Name: name, can: can, toClip: opengl.Uniform(name, "quadToClip")}, nil
}

// AddExtra gives a sampler a texture unit, and returns its place in Extras.
func (p *Program) AddExtra(location int32) int {
	index := len(p.Extras)
	gl.ProgramUniform1i(p.Name, location, int32(firstExtraUnit+index))
	p.Extras = append(p.Extras, Extra{})
	return index
}

// Reads reports whether one of an effect's own samplers has a texture.
func (p *Program) Reads(texture *Texture) bool {
	return texture != nil && slices.ContainsFunc(p.Extras, func(e Extra) bool { return e.Texture == texture })
}

func cheapest(programs []*Program, needs features) *Program {
	for _, p := range programs {
		if (p.can.shapes || !needs.shapes) && (p.can.rich || !needs.rich) && p.can.textures >= needs.textures {
			return p
		}
	}
	return programs[len(programs)-1]
}

func (p *Program) use(state *State) {
	gl.UseProgram(p.Name)
	down := float32(-1)
	if state.TopDown() {
		down = 1
	}
	gl.Uniform4f(p.toClip, 2/float32(max(state.Size.X, 1)), 2*down/float32(max(state.Size.Y, 1)), -1, -down)
}
