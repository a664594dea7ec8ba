//go:build !darwin

package gfx

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func textureOf(t testing.TB, win *Window, img image.Image, filter Filter) *Texture {
	t.Helper()
	texture, err := win.NewTexture(img, filter)
	if err != nil {
		t.Fatal(err)
	}
	return texture
}

func plain(bounds image.Rectangle, c color.Color) *image.RGBA {
	img := image.NewRGBA(bounds)
	draw.Draw(img, bounds, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func TestBlendModes(t *testing.T) {
	win := open(t, 1)
	win.Clear(Color{0.5, 0.5, 0.5, 1})
	for i, mode := range []Blend{Over, Add, Multiply} {
		win.SetBlend(mode)
		win.Circle(vec{20 + 40*float64(i), 20}, 10, Color{1, 0.5, 0, 0.5})
	}
	shot := shoot(t, win)
	expectPixel(t, shot, 20, 20, 191, 128, 64)
	expectPixel(t, shot, 60, 20, 255, 191, 128)
	expectPixel(t, shot, 100, 20, 128, 96, 64)
	win.Circle(vec{20, 20}, 10, White)
	expectPixel(t, shoot(t, win), 20, 20, 255, 255, 255) // Multiply ended with its frame.
}

func TestClipHoldsShapesCrowdsAndClearing(t *testing.T) {
	win := open(t, 2)
	crowd := newCrowd(t, win)
	crowd.Load([]vec{{}}, []vec{{}}, []float64{500})
	for _, paint := range []func(){func() { win.Circle(vec{}, 500, White) }, func() { crowd.Draw(0, White) }, func() { win.Clear(White) }} {
		win.SetCamera(vec{30, 30}, 2)
		win.SetClip(Bounds{vec{10, 20}, vec{50, 30}})
		paint()
		win.ResetClip()
		expectInk(t, "the clip", shoot(t, win), vec{60, 50}, 80*20)
	}
}

func TestPolygonHasItsAreaEitherWayRound(t *testing.T) {
	win := open(t, 2)
	ell := []vec{{10.3, 10.2}, {30.3, 10.2}, {30.3, 50.2}, {70.3, 50.2}, {70.3, 70.2}, {10.3, 70.2}}
	for range 2 {
		win.Polygon(ell, White.Fade(0.5))
		expectInk(t, "an L", shoot(t, win), vec{32.3, 48.2}.Mul(2), 4*2000/2)
		slices.Reverse(ell)
	}
}

func TestPolygonsAreAsFaintAsTheirAreaAndPaintedOnce(t *testing.T) {
	win, random := open(t, 1), rand.New(rand.NewPCG(1, 2))
	for range 50 {
		thick := math.Pow(0.1, random.Float64())
		win.SetTurnedCamera(vec{random.Float64(), random.Float64()}, 1, 7*random.Float64())
		win.Polygon([]vec{{-40, 0}, {40, 0}, {40, thick}, {-40, thick}}, White)
		centre := win.ToCanvas(vec{0, thick / 2})
		expectInk(t, "a sliver", shoot(t, win), centre, 80*thick)

		win.SetTurnedCamera(vec{30, 30}, 1, 7*random.Float64())
		win.Polygon([]vec{{0, 0}, {20, 0}, {20, 20}, {40, 20}, {40, 40}, {60, 40}, {60, 60}, {0, 60}}, red.Fade(0.5))
		shot := shoot(t, win)
		for i := 0; i < len(shot.Pix); i += 4 {
			if shot.Pix[i] > 129 {
				t.Fatal("a pixel of half-transparent stairs is", shot.Pix[i])
			}
		}
	}
}

func TestPolygonsThatOutgrowABatchAreAllDrawn(t *testing.T) {
	win := open(t, 1)
	for i := range 200 * 100 {
		at := vec{float64(i % 200), float64(i / 200)}
		win.Polygon([]vec{at, at.Add(vec{1, 0}), at.Add(vec{1, float64(i%5) / 4})}, White)
	}
	shot := shoot(t, win)
	for i := range 200 * 100 {
		grey := 255 * float64(i%5) / 8
		expectPixel(t, shot, i%200, i/200, grey, grey, grey)
		if t.Failed() {
			break
		}
	}
}

func TestTurnedCameraDrawsAllAlikeAndTellsWhatItSees(t *testing.T) {
	win := open(t, 2)
	crowd, white := newCrowd(t, win), textureOf(t, win, plain(image.Rect(0, 0, 4, 4), color.White), Linear)
	at := vec{1000, 520} // below the camera, which a quarter turn puts on the right
	crowd.Load([]vec{at}, []vec{at}, []float64{3})
	for area, paint := range map[float64]func(){
		math.Pi * 9: func() { crowd.Draw(0, White) },
		math.Pi * 4: func() { win.Circle(at, 2, White) },
		16:          func() { win.Sprite(white, Sprite{Position: at}) },
		12:          func() { win.Block(Around(at, vec{2, 6}), White) },
	} {
		win.SetTurnedCamera(vec{1000, 500}, 2, math.Pi/2)
		paint()
		seen := win.Visible()
		if seen.Min.Sub(vec{975, 450}).Len()+seen.Max.Sub(vec{1025, 550}).Len()+win.ToWorld(vec{140, 50}).Sub(at).Len()+win.ToCanvas(at).Sub(vec{140, 50}).Len() > 1e-6 {
			t.Error(seen, win.ToWorld(vec{140, 50}), win.ToCanvas(at))
		}
		expectInk(t, "a thing", shoot(t, win), vec{280, 100}, 16*area)
	}
}

func TestTouchingTilesAndBlocksHaveNoSeam(t *testing.T) {
	win := open(t, 1)
	atlas := plain(image.Rect(0, 0, 24, 24), color.Black)
	draw.Draw(atlas, image.Rect(8, 8, 16, 16), image.White, image.Point{}, draw.Src)
	textures := []*Texture{textureOf(t, win, atlas, Linear), textureOf(t, win, atlas, Nearest)}
	for _, zoom := range []float64{0.37, 1, 1.37, 5} {
		win.SetTurnedCamera(vec{0.3, 0.6}, zoom, zoom-1)
		for i := range 80 * 80 {
			tile := Around(vec{float64(i%80 - 40), float64(i/80 - 40)}.Mul(8), vec{8, 8})
			if i%3 == 2 {
				win.Block(tile, White)
			} else {
				win.Sprite(textures[i%3], Sprite{Position: tile.Centre(), Source: textures[0].Cell(8, 8, 4)})
			}
		}
		if darkest := slices.Min(shoot(t, win).Pix); darkest < 254 {
			t.Errorf("at zoom %v a pixel is %d", zoom, darkest)
		}
	}
}

func TestDrawingLooksLikeItsPartsAndPassesOverTheUnseen(t *testing.T) {
	win := open(t, 1)
	texture := sheet(t, win, Nearest)
	tile := func(i int) Sprite {
		return Sprite{Position: vec{float64(i % 200), float64(i / 200)}.Mul(10), Size: vec{9, 14}, Angle: float64(i), Origin: Texel(0, 1)}
	}
	const broken = 52*200 + 52
	var drawing Drawing
	calls := 0
	for i := range 200 * 200 {
		drawing.Sprite(texture, tile(i))
	}
	drawing.SetSprite(broken, nil, Sprite{})
	drawing.Add(Around(vec{}, vec{5, 5}), func(*Canvas) { calls += 100 })
	drawing.Add(Around(vec{500, 500}, vec{5, 5}), func(*Canvas) { calls++ })

	win.SetTurnedCamera(vec{500.3, 500.7}, 1, 0.2)
	win.Drawing(&drawing)
	quads, built := win.renderer.batch.Len(), shoot(t, win)
	win.SetTurnedCamera(vec{500.3, 500.7}, 1, 0.2)
	for i := range 200 * 200 {
		if i != broken {
			win.Sprite(texture, tile(i))
		}
	}
	same := bytes.Equal(built.Pix, shoot(t, win).Pix)
	if !same || quads > 400 || calls != 1 {
		t.Errorf("the same: %v, with %d sprites and %d calls", same, quads, calls)
	}
}

func TestDrawingByTurnsTakesOneGroupAndLooksTheSame(t *testing.T) {
	win := open(t, 1)
	drawByTurns(t, win)
	if err := win.renderer.batch.Init("a GPU, which gets other shaders than llvmpipe"); err != nil {
		t.Fatal(err)
	}
	drawByTurns(t, win)
}

func drawByTurns(t *testing.T, win *Window) {
	t.Helper()
	var textures []*Texture
	for i := range 20 {
		textures = append(textures, textureOf(t, win, plain(image.Rect(0, 0, 4, 4), color.Gray{uint8(50 + 10*i)}), Filter(i%2)))
	}
	for count, most := range map[int]int{2: 1, 20: 9} {
		paint := func(after func()) {
			for i := range 60 {
				at := vec{3 * float64(i), 50.5}
				win.Sprite(textures[i%count], Sprite{Position: at})
				after()
				win.Circle(at.Add(vec{0, 2}), 2, red.Fade(0.5))
				after()
				win.Text("a", at, 9, green)
				after()
			}
		}
		paint(func() { win.renderer.flush() })
		want := shoot(t, win)
		win.ready()
		paint(func() {})
		groups := win.renderer.batch.Flush()
		if groups > most || difference(want, shoot(t, win)) > 1 {
			t.Errorf("%d textures took %d groups, or look otherwise", count, groups)
		}
	}
}

// difference returns the most by which two pictures differ in any channel.
func difference(a, b *image.RGBA) (most uint8) {
	for i := range a.Pix {
		most = max(most, max(a.Pix[i], b.Pix[i])-min(a.Pix[i], b.Pix[i]))
	}
	return most
}

func TestParticleTakesTheSamePathAtAnyFrameRate(t *testing.T) {
	for _, frames := range []int{1, 8, 250} {
		var particles Particles
		particles.Add(Particle{Velocity: vec{100, 0}, Acceleration: vec{0, 10}, Drag: 1, Life: 4 * time.Second, Color: White})
		particles.Add(Particle{Life: time.Second})
		for range frames {
			particles.Advance(time.Second / time.Duration(frames))
		}
		live := slices.Collect(particles.All)
		want := vec{100 * (1 - 1/math.E), 10 / math.E}
		if len(live) != 1 || live[0].Position.Sub(want).Len() > 1e-9 || live[0].Color.A != 0.75 {
			t.Errorf("%d frames: %+v", frames, live)
		}
	}
}

func TestSteadyFrameOfEverythingAllocatesNothing(t *testing.T) {
	win := open(t, 1)
	texture, view, effect := sheet(t, win, Nearest), newPixelView(t, win, 2), newEffect(t, win, tinting)
	pixels, corners := plain(texture.Bounds(), color.White), []vec{{0, 0}, {50, 10}, {20, 20}, {10, 50}}
	var tiles Drawing
	tiles.Sprite(texture, Sprite{Scale: Times(0.3), Flash: red, Effect: effect})
	var sparks Particles
	size := 20.0
	frame := func() {
		size = 20 + math.Mod(size*1.01, 20)
		sparks.Add(Particle{Life: 3, Radius: 5, Color: White})
		sparks.Advance(1)
		effect.Set("tint", 1, size/40, 0)
		_ = texture.Update(pixels)
		view.Clear(black)
		view.SetTurnedCamera(vec{}, 1, size)
		view.Drawing(&tiles)
		view.SetBlend(Add)
		view.Particles(&sparks)
		view.Draw()
		win.SetClip(Bounds{Max: vec{size, size}})
		win.Polygon(corners, red)
		win.StyledText("to wrap and centre", vec{50, 50}, TextStyle{Size: size, Wrap: 90, Align: Centre}, White)
		win.Swap()
	}
	for range 50 {
		frame()
	}
	if allocations := testing.AllocsPerRun(50, frame); allocations != 0 {
		t.Error(allocations, "allocations a frame")
	}
}
