package batch

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/opengl"
)

const (
	// firstUnit is the texture unit of a call's first texture. GL 4.1 has at least 80, and
	// a game's own GL calls may keep textures in the low ones.
	firstUnit      = 64
	firstExtraUnit = firstUnit + maxTextures
	// MaxExtras is how many textures an effect can have besides its sprite's.
	MaxExtras = 8
)

// Extra is the texture of one of an effect's own samplers. Until it is set, and once it is deleted, it reads as black.
type Extra struct {
	Texture *Texture
	Nearest bool
}

// units binds a texture to every sampler of a program, read or not. Apple's driver complains of one
// that has none, and a texture left from an earlier call could be the target that is being drawn on.
type units struct {
	black           Texture
	linear, nearest uint32 // GL's sampler objects, for extras
}

func (u *units) init() {
	u.black = NewTexture(image.Pt(1, 1), gl.RGBA)
	u.black.Upload(image.Rect(0, 0, 1, 1), []byte{0, 0, 0, 255}, 1)
	u.linear, u.nearest = newSampler(gl.LINEAR), newSampler(gl.NEAREST)
}

func newSampler(filter int32) uint32 {
	sampler := opengl.Generate(gl.GenSamplers)
	gl.SamplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, filter)
	gl.SamplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, filter)
	gl.SamplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.SamplerParameteri(sampler, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	return sampler
}

func (u *units) bind(program *Program, g *group) {
	for i, texture := range g.textures[:program.can.textures] {
		u.orBlack(texture).bind(firstUnit+i, g.mipmapped[i])
	}
	for i, extra := range program.Extras {
		u.orBlack(extra.Texture).bind(firstExtraUnit+i, false)
		sampler := u.linear
		if extra.Nearest {
			sampler = u.nearest
		}
		gl.BindSampler(uint32(firstExtraUnit+i), sampler)
	}
}

func (u *units) orBlack(texture *Texture) *Texture {
	if texture == nil || texture.Name == 0 {
		return &u.black
	}
	return texture
}
