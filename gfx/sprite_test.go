//go:build !darwin

package gfx

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/gl/v4.1-core/gl"
)

func TestShrunkenTextureKeepsItsBrightnessAsItMoves(t *testing.T) {
	win := open(t, 1)
	stripes := plain(image.Rect(0, 0, 256, 256), color.Black)
	for x := 0; x < 256; x += 4 {
		draw.Draw(stripes, image.Rect(x, 0, x+1, 256), image.White, image.Point{}, draw.Src)
	}
	for _, filter := range []Filter{Linear, Nearest} {
		texture := textureOf(t, win, stripes, filter)
		for _, size := range []vec{{64, 64}, {32, 32}, {16, 90}, {9, 9}} {
			for shift := 0.0; shift < 1; shift += 0.13 {
				win.Sprite(texture, Sprite{Position: vec{100 + shift, 50}, Size: size})
				expectPixel(t, shoot(t, win), 100, 50, 64, 64, 64)
			}
		}
	}
}

func TestCellsOfASpacedSheetAreFoundAndShrinkAlike(t *testing.T) {
	win, random := open(t, 1), rand.New(rand.NewPCG(1, 2))
	for range 30 {
		const columns, rows = 5, 2
		side := 8 << random.IntN(3)
		grid := Grid{Width: side, Height: side, Margin: random.IntN(4), Spacing: 1 + random.IntN(3)}
		pitch, outside := side+grid.Spacing, 2*grid.Margin-grid.Spacing
		// Each cell is black with a white left column and top row, and all around the cells is blue.
		img := plain(image.Rect(0, 0, columns*pitch+outside, rows*pitch+outside), color.RGBA{B: 255, A: 255})
		for i := range columns * rows * side * side {
			cell, x, y := i/(side*side), i%side, i/side%side
			img.Set(grid.Margin+cell%columns*pitch+x, grid.Margin+cell/columns*pitch+y, color.Gray{uint8(255 * hint(x*y == 0))})
		}
		texture, pixels := textureOf(t, win, img, Filter(random.IntN(2))), side>>(1+random.IntN(3))
		var firstShot *image.RGBA
		for cell := range columns * rows {
			win.Sprite(texture, Sprite{Origin: Texel(0, 0), Source: texture.GridCell(grid, cell), Size: vec{1, 1}.Mul(float64(pixels))})
			shot := shoot(t, win)
			firstShot = cmp.Or(firstShot, shot)
			want := float64((2*side-1)*pixels*pixels) / float64(side*side)
			_, area := ink(shot)
			if math.Abs(area/want-1) > 0.03 || difference(firstShot, shot) > 1 || shot.Pix[0] != shot.Pix[2] {
				t.Fatalf("%+v at %d pixels: cell %d has %v of ink, want %v, and starts with %v", grid, pixels, cell, area, want, shot.Pix[:4])
			}
		}
	}
}

func TestScaleAndOpacityGoToZeroWithNoJump(t *testing.T) {
	win := open(t, 1)
	white, at := textureOf(t, win, plain(image.Rect(0, 0, 40, 40), color.White), Linear), vec{100, 50}
	for _, part := range []float64{1, 0.5, 0} {
		for want, s := range map[*float64]Sprite{
			new(1600 * part * part): {Position: at, Scale: Times(part)},
			new(1600 * part):        {Position: at, Opacity: Times(part)},
			new(0.0):                {Position: at, Tint: black.Fade(part)},
		} {
			win.Sprite(white, s)
			if _, area := ink(shoot(t, win)); math.Abs(area-*want) > 10 {
				t.Errorf("%+v covers %v px, want %v", s, area, *want)
			}
		}
	}
}

func TestOddSpriteIsCrispByItsOriginAndTurnsAboutIt(t *testing.T) {
	win := open(t, 1)
	checks := plain(image.Rect(0, 0, 15, 15), color.Black)
	for i := 0; i < 15*15; i += 2 {
		checks.Set(i%15, i/15, color.White)
	}
	texture := textureOf(t, win, checks, Nearest)
	for angle, centre := range map[float64]vec{0: {50.5, 42.5}, math.Pi / 2: {57.5, 50.5}} {
		win.Sprite(texture, Sprite{Position: vec{50, 50}, Origin: Texel(7, 15), Angle: angle})
		shot := shoot(t, win)
		expectInk(t, "the checks", shot, centre, 113)
		if slices.ContainsFunc(shot.Pix, func(v uint8) bool { return v > 1 && v < 254 }) {
			t.Error("they are blurred at an angle of", angle)
		}
	}
}

func TestFlashKeepsTheOutline(t *testing.T) {
	win := open(t, 1)
	win.Sprite(sheet(t, win, Nearest), Sprite{Position: vec{20, 20}, Scale: Times(20), Flash: green.Fade(0.5)})
	shot := shoot(t, win)
	expectPixel(t, shot, 10, 10, 128, 128, 0)
	expectPixel(t, shot, 30, 30, 64, 128, 64)
}

func TestUpdateChangesOnlyItsPartAndWhatFollows(t *testing.T) {
	win := open(t, 1)
	texture := sheet(t, win, Nearest)
	win.Sprite(texture, Sprite{Position: vec{20, 20}, Scale: Times(20)})
	if err := texture.Update(plain(image.Rect(0, 0, 20, 20), color.White).SubImage(image.Rect(11, 10, 12, 11))); err != nil {
		t.Fatal(err)
	}
	win.Sprite(texture, Sprite{Position: vec{70, 20}, Scale: Times(20)})
	shot := shoot(t, win)
	expectPixel(t, shot, 30, 10, 0, 255, 0)
	expectPixel(t, shot, 80, 10, 255, 255, 255)
	expectPixel(t, shot, 60, 10, 255, 0, 0)
	if err := texture.Update(plain(image.Rect(0, 0, 2, 2), color.White)); err == nil || !strings.Contains(err.Error(), "not inside") {
		t.Error(err)
	}
}

func TestShrunkenTextureShowsItsUpdate(t *testing.T) {
	win := open(t, 1)
	bounds := image.Rect(0, 0, 64, 64)
	texture := textureOf(t, win, plain(bounds, color.Black), Linear)
	for _, grey := range []uint8{100, 200} {
		if err := texture.Update(plain(bounds, color.Gray{grey})); err != nil {
			t.Fatal(err)
		}
		win.Sprite(texture, Sprite{Position: vec{20, 20}, Scale: Times(0.1)})
		expectPixel(t, shoot(t, win), 20, 20, float64(grey), float64(grey), float64(grey))
	}
}

// tinting mirrors a sprite and tints it.
const tinting = `uniform vec3 tint;
vec4 effect(vec2 at) { return sprite(vec2(1.0 - at.x, at.y)) * vec4(tint, 1.0); }`

func compile(win *Window, text string) (*Effect, error) {
	return win.NewEffect(fstest.MapFS{"a.frag": {Data: []byte(text)}}, "a.frag")
}

func newEffect(t testing.TB, win *Window, text string) *Effect {
	t.Helper()
	effect, err := compile(win, text)
	if err != nil {
		t.Fatal(err)
	}
	return effect
}

func TestEffectGivesEachSpriteTheUniformsOfItsTime(t *testing.T) {
	logged, win := captureLog(t), open(t, 1)
	texture, effect := sheet(t, win, Nearest), newEffect(t, win, "\ufeff"+strings.ReplaceAll(tinting, "\n", "\r\n"))
	for i, level := range []float64{1, 0.5} {
		effect.Set("tint", level, level, level)
		win.Sprite(texture, Sprite{Position: vec{20 + 50*float64(i), 20}, Scale: Times(20), Effect: effect})
	}
	palette := newEffect(t, win, "uniform sampler2D colours;\nvec4 effect(vec2 at) { return texelFetch(colours, ivec2(0, spriteSize().y - 1), 0); }")
	palette.SetTexture("colours", sheet(t, win, Linear))
	win.Sprite(texture, Sprite{Position: vec{120, 20}, Scale: Times(20), Effect: palette})
	effect.Set("tint", 1, 2)
	effect.Set("tnit", 1)
	shot := shoot(t, win)
	expectPixel(t, shot, 10, 10, 0, 255, 0)
	expectPixel(t, shot, 60, 10, 0, 128, 0)
	expectPixel(t, shot, 110, 10, 0, 0, 255)
	if !strings.Contains(logged.String(), "takes 3 numbers and got 2") || !strings.Contains(logged.String(), "no uniform tnit") {
		t.Error(logged)
	}
}

func TestBadEffectIsAnErrorThatNamesItsCause(t *testing.T) {
	win := open(t, 1)
	for text, want := range map[string]string{
		"\nvec4 effect(vec2 at) { return oops; }": "a.frag:2: ",
		"": "effect",
		"uniform int n; vec4 effect(vec2 at) { return vec4(n); }": "the uniform n cannot be set",
		"v\x00e\x00c\x00": "UTF-8",
	} {
		_, err := compile(win, text)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestDeleteFreesWhatGLHolds(t *testing.T) {
	win := open(t, 1)
	count := func() (objects int) {
		for _, is := range []func(uint32) bool{gl.IsTexture, gl.IsBuffer, gl.IsFramebuffer, gl.IsVertexArray, gl.IsProgram, gl.IsShader} {
			for name := range uint32(500) {
				if is(name) {
					objects++
				}
			}
		}
		return objects
	}
	newCrowd(t, win).Delete() // All crowds share a program, which the first links.
	before := count()
	things := furnish(t, win)
	if count() <= before {
		t.Fatal("nothing was counted")
	}
	for _, thing := range things[1:] {
		if layer, ok := thing.(*Layer); ok {
			layer.Clear()
		} else {
			thing.(interface{ Delete() }).Delete()
		}
	}
	shoot(t, win)
	if count() != before {
		t.Errorf("GL had %d objects, and now has %d", before, count())
	}
	captureLog(t)
	callAll(things[1:]...)
	shoot(t, win)
}
