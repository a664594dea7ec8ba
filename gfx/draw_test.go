//go:build !darwin

package gfx

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/internal/virtual"
	"github.com/evenstep/evenstep/loop"
)

type vec = mgl64.Vec2

var black, red, green, blue = Color{A: 1}, RGB(0xff0000), RGB(0x00ff00), RGB(0x0000ff)

// open opens a 200x100 canvas on black, in a window some times as large.
func open(t testing.TB, scale int) *Window {
	t.Helper()
	virtual.Xvfb(t)
	win, err := Open(Options{Size: vec{200, 100}, Width: 200 * scale, Height: 100 * scale, Background: black, Depth: true, TimeGPU: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(win.Close)
	if want := image.Pt(200*scale, 100*scale); win.placement.pixels != want { // A HiDPI desktop has scaled it.
		resize(t, win, want.X, want.Y)
	}
	return win
}

// shoot ends the frame and returns it.
func shoot(t *testing.T, win *Window) *image.RGBA {
	t.Helper()
	shot := win.Screenshot()
	win.Swap()
	if code := gl.GetError(); code != 0 {
		t.Fatalf("GL error %#x", code)
	}
	return shot
}

// ink returns the centroid and the area of what is red.
func ink(shot *image.RGBA) (centre vec, area float64) {
	for i := 0; i < len(shot.Pix); i += 4 {
		weight := float64(shot.Pix[i]) / 255
		centre, area = centre.Add(vec{float64(i%shot.Stride/4) + 0.5, float64(i/shot.Stride) + 0.5}.Mul(weight)), area+weight
	}
	return centre.Mul(1 / area), area
}

func expectInk(t *testing.T, what string, shot *image.RGBA, centre vec, area float64) {
	t.Helper()
	got, covered := ink(shot)
	if math.Abs(covered/area-1) > 0.03 || got.Sub(centre).Len() > 0.1 {
		t.Errorf("%s covers %.1f px around %v, want %.1f around %v", what, covered, got, area, centre)
	}
}

func expectPixel(t *testing.T, shot *image.RGBA, x, y int, r, g, b float64) {
	t.Helper()
	got := shot.RGBAAt(x, y)
	if max(math.Abs(float64(got.R)-r), math.Abs(float64(got.G)-g), math.Abs(float64(got.B)-b)) > 2 {
		t.Errorf("pixel %d,%d is %v, want %v %v %v", x, y, got, r, g, b)
	}
}

func newCrowd(t testing.TB, win *Window) *Crowd {
	t.Helper()
	crowd, err := win.NewCrowd()
	if err != nil {
		t.Fatal(err)
	}
	return crowd
}

func TestBallIsDrawnBetweenItsStatesToATenthOfAPixel(t *testing.T) {
	win := open(t, 2)
	crowd := newCrowd(t, win)
	for _, radius := range []float64{1.5, 12, 30} { // The last is too large for a point sprite.
		world := entities.NewWorld(entities.Options{})
		ball := world.AddBall(entities.Ball{Position: vec{60.3, 40.1}, Velocity: vec{10, 3.3}, Radius: radius})
		world.Step(time.Second)
		crowd.Load(world.Balls())
		for alpha := 0.0; alpha < 1; alpha += 0.093 {
			centre, area := vec{60.3 + 10*alpha, 40.1 + 3.3*alpha}.Mul(2), 4*math.Pi*radius*radius
			win.Circle(ball.At(loop.Frame{Alpha: alpha}).Position, radius, White)
			expectInk(t, "a circle", shoot(t, win), centre, area)
			crowd.Draw(alpha, White)
			expectInk(t, "a crowd's ball", shoot(t, win), centre, area)
		}
	}
}

func TestCrowdBallWithItsCentreOffScreenStillShows(t *testing.T) {
	win := open(t, 1)
	crowd := newCrowd(t, win)
	for _, radius := range []float64{20, 45} {
		for _, at := range []vec{{-5, 50}, {205, 50}, {100, -5}, {100, 105}} {
			win.Circle(at, radius, White)
			centre, area := ink(shoot(t, win))
			crowd.Load([]vec{at}, []vec{at}, []float64{radius})
			crowd.Draw(0, White)
			expectInk(t, "a ball at the edge", shoot(t, win), centre, area)
		}
	}
}

func TestEveryOneOfVeryManyIsDrawn(t *testing.T) {
	win := open(t, 1)
	var centres []vec
	for i := range 200 * 100 {
		centres = append(centres, vec{float64(i%200) + 0.5, float64(i/200) + 0.5})
		win.Rect(centres[i], vec{1, 1}, 0, White)
	}
	expectInk(t, "the squares", shoot(t, win), vec{100, 50}, 20000)
	crowd := newCrowd(t, win)
	crowd.Load(centres, centres, slices.Repeat([]float64{0.6}, len(centres)))
	crowd.Draw(0.5, White)
	expectInk(t, "the crowd", shoot(t, win), vec{100, 50}, 0.8*20000)
}

func TestShapesHaveTheirAreas(t *testing.T) {
	win := open(t, 2)
	at := vec{100.3, 50.6}
	for area, draw := range map[float64]func(){
		40 * 20:                     func() { win.Rect(at, vec{40, 20}, 0.5, White) },
		40*20 - (4-math.Pi)*100:     func() { win.RoundRect(at, vec{40, 20}, 0, 10, White) },
		math.Pi * (30*30 - 27*27):   func() { win.Ring(at, 30, 3, White) },
		50*4 + math.Pi*4:            func() { win.Line(at.Sub(vec{20, 15}), at.Add(vec{20, 15}), 4, White) },
		50 * 0.2:                    func() { win.Rect(at, vec{50, 0.2}, 0, White) },
		math.Pi * (3 * 5) * (3 * 5): func() { win.SetCamera(vec{1e6, 0}, 3); win.Circle(vec{1e6 + 0.1, 0.2}, 5, White) },
	} {
		draw()
		expectInk(t, "a shape", shoot(t, win), at.Mul(2), 4*area)
	}
}

// sheet is red and green over blue and half-transparent white, away from the origin.
func sheet(t testing.TB, win *Window, filter Filter) *Texture {
	t.Helper()
	img := image.NewNRGBA(image.Rect(10, 10, 12, 12))
	for i, c := range []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 128}} {
		img.Set(10+i%2, 10+i/2, c)
	}
	texture, err := win.NewTexture(img, filter)
	if err != nil {
		t.Fatal(err)
	}
	return texture
}

func TestSprites(t *testing.T) {
	win := open(t, 1)
	nearest, linear := sheet(t, win, Nearest), sheet(t, win, Linear)
	win.Sprite(nearest, Sprite{Position: vec{20, 20}, Size: vec{40, 40}})
	win.Sprite(linear, Sprite{Position: vec{70.5, 20}, Size: vec{40, 40}})
	win.Sprite(linear, Sprite{Position: vec{120, 20}, Size: vec{40, 40}, Source: image.Rect(11, 10, 12, 11), Tint: Color{1, 0.5, 1, 1}})
	win.Sprite(nearest, Sprite{Position: vec{20, 70}, Size: vec{-40, 40}})
	win.Sprite(nearest, Sprite{Position: vec{70, 70}, Size: vec{40, 40}, Angle: math.Pi / 2})
	nearest.Delete()
	shot := shoot(t, win)
	expectPixel(t, shot, 19, 19, 255, 0, 0)
	expectPixel(t, shot, 20, 20, 128, 128, 128)
	expectPixel(t, shot, 70, 5, 128, 128, 0)
	expectPixel(t, shot, 100, 39, 0, 128, 0)
	expectPixel(t, shot, 10, 60, 0, 255, 0)
	expectPixel(t, shot, 60, 60, 0, 0, 255)
}

func TestEverythingIsDrawnInCallOrder(t *testing.T) {
	win := open(t, 1)
	at, size := vec{100, 50}, vec{60, 60}
	crowd := newCrowd(t, win)
	crowd.Load([]vec{at}, []vec{at}, []float64{20})
	win.Rect(at, size, 0, White)
	win.Raw(func() {
		gl.ClearColor(1, 0, 0, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
		gl.Disable(gl.BLEND)
		gl.Enable(gl.CULL_FACE)
		gl.Viewport(0, 0, 1, 1)
	})
	win.Sprite(sheet(t, win, Linear), Sprite{Position: at, Size: size, Source: image.Rect(11, 10, 12, 11), Tint: White.Fade(0.5)})
	crowd.Draw(0, black.Fade(0.5))
	win.Circle(at, 10, blue.Fade(0.25))
	expectPixel(t, shoot(t, win), 100, 50, 48, 48, 64)
}

func TestTextIsCrispAtAnySizeAndSurvivesAFullAtlas(t *testing.T) {
	win := open(t, 4)
	draw := func() *image.RGBA {
		win.Text("HI é", vec{10, 70}, 60, White)
		return shoot(t, win)
	}
	first := draw()
	var solid, soft, right int
	for i := 0; i < len(first.Pix); i += 4 {
		if first.Pix[i] == 255 {
			solid, right = solid+1, max(right, i%first.Stride/4)
		} else if first.Pix[i] > 0 {
			soft++
		}
	}
	end := 4 * (10 + win.TextWidth("HI é", 60))
	if soft > solid/8 || solid < 5000 || float64(right) > end || float64(right) < end-20 {
		t.Errorf("%d solid and %d soft pixels, ending at %d of %v", solid, soft, right, end)
	}
	for size := 50.0; size < 96; size++ {
		win.Text("WM@QG", vec{0, 90}, size, White)
	}
	win.Swap()
	if !bytes.Equal(first.Pix, draw().Pix) {
		t.Error("the text changed")
	}
}

func TestLayerOutlastsFramesAndResizing(t *testing.T) {
	win := open(t, 1)
	layer := win.NewLayer()
	for _, x := range []float64{30, 70} {
		layer.Paint(func() { win.Circle(vec{x, 20}, 10, White) })
		win.Swap()
	}
	layer.Draw()
	expectInk(t, "the trail", shoot(t, win), vec{50, 20}, 200*math.Pi)
	resize(t, win, 400, 300)
	layer.Paint(func() {})
	layer.Draw()
	expectInk(t, "the resized trail", shoot(t, win), vec{100, 90}, 800*math.Pi)
	layer.Clear()
	layer.Draw()
	if _, area := ink(shoot(t, win)); area != 0 {
		t.Errorf("%v px are left", area)
	}
}

func TestLayerIsErasedByClearInsidePaint(t *testing.T) {
	win := open(t, 1)
	layer := win.NewLayer()
	layer.Paint(func() { win.Circle(vec{30, 20}, 10, White) })
	win.Circle(vec{70, 20}, 10, White)
	layer.Paint(func() { win.Clear(Color{}) })
	layer.Draw()
	expectInk(t, "the window's own circle", shoot(t, win), vec{70, 20}, 100*math.Pi)
}

func TestShaderErrorNamesFileAndLine(t *testing.T) {
	files := fstest.MapFS{
		"a.vert": {Data: []byte("\ufeff#version 410 core\r\nvoid main() { gl_Position = vec4(0); }\r\n")},
		"a.frag": {Data: []byte("#version 410 core\nout vec4 c;\nvoid main() { c = oops; }\n")},
	}
	_, err := open(t, 1).NewShader(files, "a.vert", "a.frag")
	if err == nil || !strings.HasPrefix(err.Error(), "a.frag:3: ") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkDraw20000(b *testing.B) {
	centres := make([]vec, 20000)
	for i := range centres {
		centres[i] = vec{float64(i*37%2000) / 10, float64(i*91%997) / 10}
	}
	b.Run("Circle", func(b *testing.B) {
		win := open(b, 6)
		for b.Loop() {
			for _, at := range centres {
				win.Circle(at, 0.5, green)
			}
			win.Swap()
		}
	})
	b.Run("Crowd", func(b *testing.B) {
		win := open(b, 6)
		crowd, radii := newCrowd(b, win), slices.Repeat([]float64{0.5}, len(centres))
		for b.Loop() {
			crowd.Load(centres, centres, radii)
			crowd.Draw(0.5, green)
			win.Swap()
		}
	})
}
