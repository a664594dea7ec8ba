//go:build !darwin

package gfx

import (
	"image"
	"image/color"
	"os"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// make test runs the drawing tests a second time with Mesa giving another name, to get the shaders that a GPU gets.
func TestOnlyLLVMPipeTakesItsShortcuts(t *testing.T) {
	win := open(t, 1)
	name, _ := win.Driver()
	if forced := os.Getenv("force_gl_renderer"); forced != "" && name != forced {
		t.Fatalf("the renderer is still called %q", name)
	}
	if win.renderer.driver.IndexesSamplers() != strings.HasPrefix(name, "llvmpipe") {
		t.Error("the wrong shaders for", name)
	}
}

func TestEverySamplerHasATextureThatIsNotTheTarget(t *testing.T) {
	win := open(t, 1)
	target, texture, deleted := newTarget(t, win, 8, 8), sheet(t, win, Linear), sheet(t, win, Linear)
	effect := newEffect(t, win, "uniform sampler2D unset, gone;\nvec4 effect(vec2 at) { return texture(unset, at) + texture(gone, at); }")
	effect.SetTexture("gone", deleted)
	deleted.Delete()
	// The first call leaves the target in the second unit, and the second has a program with a spare sampler there.
	win.Sprite(texture, Sprite{})
	win.Sprite(target.Texture(), Sprite{})
	target.Circle(vec{}, 2, White)
	target.Sprite(sheet(t, win, Nearest), Sprite{})
	target.Sprite(texture, Sprite{Effect: effect})
	win.renderer.flush()
	for _, unit := range []uint32{64, 65, 66, 72, 73} {
		var bound int32
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		gl.GetIntegerv(gl.TEXTURE_BINDING_2D, &bound)
		if bound == 0 || uint32(bound) == target.texture.gpu.Name {
			t.Errorf("unit %d has texture %d", unit, bound)
		}
	}
}

func TestNothingReadsWhatItIsDrawnOn(t *testing.T) {
	logged, win := captureLog(t), open(t, 1)
	target, texture := newTarget(t, win, 8, 8), sheet(t, win, Linear)
	effect := newEffect(t, win, "uniform sampler2D last;\nvec4 effect(vec2 at) { return texture(last, at) + 1.0; }")
	effect.SetTexture("last", target.Texture())
	target.Sprite(texture, Sprite{Effect: effect})
	_, area := ink(target.Screenshot())
	if area != 0 || !strings.Contains(logged.String(), "reads the target") {
		t.Error(area, logged)
	}
	win.Sprite(texture, Sprite{Effect: effect})
	expectPixel(t, shoot(t, win), 0, 0, 255, 255, 255)

	layer := win.NewLayer()
	layer.Paint(layer.Draw)
	if !strings.Contains(logged.String(), "its own Paint") {
		t.Error(logged)
	}
}

func TestEffectReadsATextureByItsOwnFilter(t *testing.T) {
	win := open(t, 1)
	ramp := &image.Gray{Pix: []byte{0, 200, 0, 100}, Stride: 4, Rect: image.Rect(0, 0, 4, 1)}
	nearest, white := textureOf(t, win, ramp, Nearest), textureOf(t, win, plain(image.Rect(0, 0, 200, 1), color.White), Linear)
	effect := newEffect(t, win, "uniform sampler2D palette;\nvec4 effect(vec2 at) { return texture(palette, at); }")
	through := func(palette *Texture) *image.RGBA {
		effect.SetTexture("palette", palette)
		win.Sprite(white, Sprite{Origin: Texel(0, 0), Effect: effect})
		return shoot(t, win)
	}
	shot := through(nearest)
	for x := range 200 {
		grey := float64(ramp.Pix[x/50])
		expectPixel(t, shot, x, 0, grey, grey, grey)
	}
	expectPixel(t, through(textureOf(t, win, ramp, Linear)), 50, 0, 102, 102, 102)
}
