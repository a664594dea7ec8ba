//go:build !darwin

package gfx

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPixelViewIsCrispAndScrollsByFractionsOfAPixel(t *testing.T) {
	win := open(t, 2)
	view, dot := newPixelView(t, win, 5), textureOf(t, win, plain(image.Rect(0, 0, 3, 3), color.White), Nearest)
	for x := 0.0; x < 11; x += 0.37 {
		view.Clear(blue)
		view.SetCamera(vec{x, -x / 2}, 5)
		view.Sprite(dot, Sprite{Position: vec{2.3, -1}})
		view.Draw()
		if slices.ContainsFunc(view.Screenshot().Pix, func(v uint8) bool { return v > 0 && v < 255 }) {
			t.Error("the sprite is blurred in the view")
		}
		shot := shoot(t, win)
		expectInk(t, "the dot", shot, vec{200 + 10*(2.5-x), 100 + 10*(x/2-0.5)}, 900)
		for _, corner := range []image.Point{{0, 0}, {399, 199}} {
			expectPixel(t, shot, corner.X, corner.Y, 0, 0, 255)
		}
	}
}

func TestTilesInAPixelViewNeitherPartNorOverlap(t *testing.T) {
	win, random := open(t, 1), rand.New(rand.NewPCG(1, 2))
	view, tile := newPixelView(t, win, 4), textureOf(t, win, plain(image.Rect(0, 0, 8, 8), color.White), Nearest)
	anyAngle := func() float64 {
		return [...]float64{0, math.Pi / 2 * float64(random.IntN(4)), 7 * random.Float64()}[random.IntN(3)]
	}
	for range 150 {
		zoom, cameraAngle, mapAngle := 1.5+float64(random.IntN(80))/16, anyAngle(), anyAngle()
		view.Clear(black)
		view.SetTurnedCamera(vec{random.Float64(), random.Float64()}, zoom, cameraAngle)
		for i := range 24 * 24 {
			x, y := rotationOf(mapAngle).apply(float64(i%24-12)*8, float64(i/24-12)*8)
			if i%5 == 0 && mapAngle == 0 {
				view.Block(Around(vec{x, y}, vec{8, 8}), White.Fade(0.5))
			} else {
				size := vec{8 - 16*float64(i%2), 8}
				view.Sprite(tile, Sprite{Position: vec{x, y}, Size: size, Angle: mapAngle + math.Pi/2*float64(i%3), Opacity: Times(0.5)})
			}
		}
		if slices.ContainsFunc(view.Screenshot().Pix, func(v uint8) bool { return v != 255 && (v < 126 || v > 130) }) {
			t.Fatalf("at zoom %v, with the camera at %v and the map at %v", zoom, cameraAngle, mapAngle)
		}
	}
}

func TestQuarterTurnsInAPixelViewAreCrisp(t *testing.T) {
	win, random := open(t, 1), rand.New(rand.NewPCG(1, 2))
	checks := plain(image.Rect(0, 0, 9, 9), color.Black)
	for i := 0; i < 9*9; i += 2 {
		checks.Set(i%9, i/9, color.White)
	}
	view, texture := newPixelView(t, win, 4), textureOf(t, win, checks, Linear)
	for range 100 {
		size := image.Pt(1+random.IntN(9), 1+random.IntN(9))
		sprite := Sprite{Position: vec{random.Float64(), random.Float64()}, Source: image.Rectangle{Max: size}, Angle: math.Pi / 2 * float64(random.IntN(9)-4)}
		view.Clear(black)
		view.SetTurnedCamera(vec{random.Float64(), random.Float64()}, 4, math.Pi/2*float64(random.IntN(4)))
		view.Sprite(texture, sprite)
		shot := view.Screenshot()
		_, area := ink(shot)
		if math.Round(area) != float64((size.X*size.Y+1)/2) || slices.ContainsFunc(shot.Pix, func(v uint8) bool { return v > 1 && v < 254 }) {
			t.Fatalf("%+v is blurred, or has %v white texels", sprite, area)
		}
	}
}

func TestPixelViewConvertsPointsAsItShowsThem(t *testing.T) {
	win, random := open(t, 1), rand.New(rand.NewPCG(1, 2))
	view := newPixelView(t, win, 4)
	for range 50 {
		at := vec{3 * random.Float64(), 3 * random.Float64()}
		view.Clear(black)
		view.SetTurnedCamera(vec{random.Float64(), random.Float64()}, 2+2*random.Float64(), 7*random.Float64())
		view.Circle(at, 8, White)
		told := view.ToCanvas(at)
		back := view.ToWorld(told)
		view.Draw()
		shown, _ := ink(shoot(t, win))
		if shown.Sub(told).Len() > 0.1 || back.Sub(at).Len() > 1e-9 {
			t.Fatalf("%v is shown at %v, said to be at %v, and comes back as %v", at, shown, told, back)
		}
	}
}

func TestLiftAndRiderMoveAsOneInEachWayThatIsAdvised(t *testing.T) {
	win := open(t, 1)
	// A sprite's edge is hard, so a transparent border lets it be placed to a fraction of a pixel.
	bordered := plain(image.Rect(0, 0, 5, 5), color.Transparent)
	for i := range 9 {
		bordered.Set(1+i%3, 1+i/3, color.White)
	}
	view, dot := newPixelView(t, win, 4), textureOf(t, win, bordered, Nearest)
	seat := vec{0.3, -3.4}
	shake := func(liftOn, riderOn *Canvas, snapped bool) (most float64) {
		var first vec
		for i := range 30 {
			lift := vec{0.13, 0.37}.Mul(float64(i))
			shown := func(on *Canvas, at vec) vec {
				view.Clear(black)
				view.SetCamera(lift.Add(seat), 4)
				win.SetCamera(lift.Add(seat), 4)
				if snapped {
					at = at.Add(view.Snap(lift).Sub(lift))
				}
				on.Sprite(dot, Sprite{Position: at})
				if on == &view.Canvas {
					view.Draw()
				}
				centre, _ := ink(shoot(t, win))
				return centre
			}
			gap := shown(riderOn, lift.Add(seat)).Sub(shown(liftOn, lift))
			if i == 0 {
				first = gap
			}
			most = max(most, gap.Sub(first).Len())
		}
		return most
	}
	if pixels := shake(&view.Canvas, &win.Canvas, false); pixels < 1 {
		t.Fatal("the way that is known to shake does so by only", pixels)
	}
	for way, pixels := range map[string]float64{
		"both on the window":   shake(&win.Canvas, &win.Canvas, false),
		"snapped, in the view": shake(&view.Canvas, &view.Canvas, true),
		"snapped, one on each": shake(&view.Canvas, &win.Canvas, true),
	} {
		if pixels > 0.05 {
			t.Errorf("%s: they shake by %v pixels", way, pixels)
		}
	}
}
