//go:build !darwin

package gfx

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func newTarget(t testing.TB, win *Window, width, height int) *Target {
	t.Helper()
	target, err := win.NewTarget(width, height, Nearest)
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func newPixelView(t testing.TB, win *Window, pixel float64) *PixelView {
	t.Helper()
	view, err := win.NewPixelView(pixel)
	if err != nil {
		t.Fatal(err)
	}
	return view
}

func TestTargetIsDrawnOnAsTheWindowIs(t *testing.T) {
	win := open(t, 1)
	target, texture, crowd := newTarget(t, win, 200, 100), sheet(t, win, Linear), newCrowd(t, win)
	crowd.Load([]vec{{150, 20}}, []vec{{150, 20}}, []float64{9})
	paint := func(c *Canvas) {
		c.Clear(blue)
		c.SetClip(Bounds{vec{0, 5}, vec{190, 80}})
		c.SetTurnedCamera(vec{100, 50}, 1, 0.1)
		c.Ring(vec{40, 70}, 30, 4, red)
		c.Text("Fq", vec{80, 30}, 30, White)
		c.Sprite(texture, Sprite{Position: vec{120, 60}, Scale: Times(10)})
		crowd.DrawOn(c, 0, green)
	}
	paint(&win.Canvas)
	want := shoot(t, win)
	paint(&target.Canvas)
	win.Swap()
	win.Sprite(target.Texture(), Sprite{Origin: Texel(0, 0)})
	target.Clear(red)
	if most := difference(want, shoot(t, win)); most > 3 {
		t.Error("a pixel differs by", most)
	}
	target.Circle(vec{10, 10}, 5, green)
	expectPixel(t, target.Screenshot(), 10, 10, 0, 255, 0)
}

func TestTargetThatCannotBeIsRefused(t *testing.T) {
	logged, win := captureLog(t), open(t, 1)
	for _, side := range []int{0, -5, 1 << 30} {
		_, err := win.NewTarget(side, 10, Linear)
		if err == nil || !strings.Contains(err.Error(), "each side") {
			t.Error(side, err)
		}
	}
	for _, pixel := range []float64{0, -1, 1e-9, math.NaN(), math.Inf(1)} {
		if _, err := win.NewPixelView(pixel); err == nil {
			t.Error("a view has pixels of", pixel)
		}
	}
	target := newTarget(t, win, 4, 4)
	target.Sprite(target.Texture(), Sprite{})
	if !strings.Contains(logged.String(), "on itself") {
		t.Error(logged)
	}
}

func TestScreenshotOfATargetSurvivesBeingSaved(t *testing.T) {
	win, random := open(t, 1), rand.New(rand.NewPCG(1, 2))
	target := newTarget(t, win, 200, 100)
	for i := range 60 {
		target.SetBlend(Blend(i % 3))
		target.Circle(vec{200 * random.Float64(), 100 * random.Float64()}, 15, RGB(random.Uint32()).Fade(random.Float64()))
	}
	var file bytes.Buffer
	if err := png.Encode(&file, target.Screenshot()); err != nil {
		t.Fatal(err)
	}
	loaded, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	onBlack := plain(loaded.Bounds(), color.Black)
	draw.Draw(onBlack, onBlack.Rect, loaded, image.Point{}, draw.Over)
	win.Sprite(target.Texture(), Sprite{Origin: Texel(0, 0)})
	if most := difference(onBlack, shoot(t, win)); most > 1 {
		t.Error("a pixel differs by", most)
	}
}
