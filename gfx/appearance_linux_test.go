package gfx

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/virtual"
	"github.com/evenstep/evenstep/loop"
)

// expectProperties asks the X server itself about the window that has a class.
func expectProperties(t *testing.T, win *Window, class string, wants ...string) {
	t.Helper()
	win.handle.GetPos() // A round trip: the server has then done all that was asked.
	got := shell(t, "LC_ALL=C.UTF-8 xprop -notype -f _NET_WM_ICON 32x -id $(xdotool search --class "+class+")")
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}

func TestDesktopGetsTheTitleIconAndAppID(t *testing.T) {
	virtual.Xvfb(t)
	icon := func(c color.Color) image.Image { return plain(image.Rect(5, 5, 7, 6), c) }
	win := mustOpen(t, "linux", Options{Width: 20, Height: 20, Title: "First", AppID: "org.example.Game", Icon: icon(color.White)})
	expectProperties(t, win, "Game", `_NET_WM_NAME = "First"`, `WM_CLASS = "org.example.Game", "org.example.Game"`, "0x2, 0x1, 0xffffffff, 0xffffffff")
	win.SetTitle("Zweite \xffStraße")
	if err := win.SetIcon(icon(color.RGBA{R: 255, A: 255})); err != nil {
		t.Fatal(err)
	}
	expectProperties(t, win, "Game", `_NET_WM_NAME = "Zweite Straße"`, "0x2, 0x1, 0xffff0000")
	win.SetTitle("a" + strings.Repeat("é", 5000))
	expectProperties(t, win, "Game", `= "a`+strings.Repeat("é", 511)+`"`)
}

// This is what macOS does to a title, done by hand on X11.
func TestTitleComesBackWithTheBorder(t *testing.T) {
	virtual.Xvfb(t)
	win := mustOpen(t, "darwin", Options{Width: 20, Height: 20, Title: "Kept", AppID: "game", Fullscreen: true})
	win.handle.SetTitle("")
	if err := win.SetFullscreen(false); err != nil {
		t.Fatal(err)
	}
	expectProperties(t, win, "game", `_NET_WM_NAME = "Kept"`)
}

func TestBadIconSizeOrAppIDIsRefused(t *testing.T) {
	virtual.Xvfb(t)
	for want, options := range map[string]Options{
		"the icon is 0x0":    {Icon: &image.RGBA{}},
		"the icon is 1025x1": {Icon: image.NewGray(image.Rect(0, 0, 1025, 1))},
		`id is "my game"`:    {AppID: "my game"},
		"up to 255":          {AppID: strings.Repeat("a", 256)},
	} {
		if _, err := Open(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Fatalf("got %v, want %q", err, want)
		}
	}
	if err := mustOpen(t, "linux", Options{}).SetWindowSize(MaxWindowSide+1, 5); err == nil {
		t.Error("the window took a size that is too large")
	}
}

func awaitSize(t *testing.T, win *Window, width, height int) {
	t.Helper()
	pollUntil(t, win, fmt.Sprint("a size of ", width, height), func(loop.Status) bool { return image.Pt(win.WindowSize()) == image.Pt(width, height) })
	win.Swap()
}

func TestSizeThatIsSetInFullscreenWaitsForItsEnd(t *testing.T) {
	win := open(t, 1)
	_ = win.SetFullscreen(true)
	awaitSize(t, win, 1400, 900)
	_ = win.SetWindowSize(300, 250)
	awaitSize(t, win, 1400, 900)
	_ = win.SetFullscreen(false)
	awaitSize(t, win, 300, 250)
}

func TestWholePixelsMakeEveryUnitEquallyLargeAndCrisp(t *testing.T) {
	virtual.Xvfb(t)
	win, random := mustOpen(t, "linux", Options{Size: vec{40, 30}, Background: black, WholePixels: true}), rand.New(rand.NewPCG(1, 2))
	checks := plain(image.Rect(0, 0, 40, 30), color.Black)
	for i := range 40 * 30 {
		checks.Set(i%40, i/40, color.Gray{uint8(255 * ((i%40 + i/40) % 2))})
	}
	texture := textureOf(t, win, checks, Nearest)
	for range 15 {
		width, height := 40+random.IntN(300), 30+random.IntN(300)
		if err := win.SetWindowSize(width, height); err != nil {
			t.Fatal(err)
		}
		awaitSize(t, win, width, height)
		win.Sprite(texture, Sprite{Origin: Texel(0, 0)})
		shot, scale := shoot(t, win), min(width/40, height/30)
		_, area := ink(shot)
		if int(area+0.5) != 600*scale*scale || slices.ContainsFunc(shot.Pix, func(v uint8) bool { return v > 1 && v < 254 }) {
			t.Fatalf("in %dx%d the checks are blurred, or cover %v pixels", width, height, area)
		}
	}
	for _, c := range []struct {
		whole bool
		width int
		scale float64
	}{{true, 20, 0.5}, {true, 100, 2}, {false, 100, 2.5}} {
		_ = win.SetWindowSize(c.width, 200)
		awaitSize(t, win, c.width, 200)
		win.SetWholePixels(c.whole)
		if win.PixelsPerUnit() != c.scale {
			t.Errorf("%+v: the scale is %v", c, win.PixelsPerUnit())
		}
	}
}

func TestFocusFollowsTheDesktop(t *testing.T) {
	virtual.Xvfb(t)
	win := mustOpen(t, "linux", Options{Width: 20, Height: 20, AppID: "game"})
	for range 2 {
		shell(t, "xdotool search --class game windowfocus --sync")
		pollUntil(t, win, "the focus", func(loop.Status) bool { return win.Focused() })
		shell(t, "xdotool search --maxdepth 0 '' windowfocus") // the root window
		pollUntil(t, win, "its loss", func(loop.Status) bool { return !win.Focused() })
	}
}

func TestGameHearsThatItIsHiddenBeforeItStopsAndAgainBeforeItGoesOn(t *testing.T) {
	virtual.Xvfb(t)
	win := mustOpen(t, "linux", Options{Width: 20, Height: 20, AppID: "game"})
	var story []string
	win.OnHidden(func(hidden bool) {
		story = append(story, fmt.Sprint("hidden ", hidden))
		if hidden {
			shell(t, "xdotool search --class game windowmap")
		}
	})
	l, err := loop.New(win, loop.Game{Update: func(f loop.Frame) {
		if len(story) == 0 {
			shell(t, "xdotool search --class game windowunmap --sync")
		}
		story = slices.Compact(append(story, "update"))
		if len(story) > 1 {
			f.Loop.Stop()
		}
	}}, loop.Options{Duration: 30 * time.Second})
	if err == nil {
		err = l.Run(t.Context())
	}
	if err != nil || !slices.Equal(story, []string{"update", "hidden true", "hidden false", "update"}) {
		t.Error(story, err)
	}
}
