package gfx

import (
	"image"
	"testing"
	"time"
)

func TestFullscreenOnEachSystem(t *testing.T) {
	for system, want := range map[desktop][2]bool{"linux": {false, false}, "windows": {false, true}, "darwin": {true, true}} {
		got := [2]bool{system.borderless(false), system.minimisesOnFocusLoss()}
		if got != want || system.borderless(true) {
			t.Errorf("%s: borderless and minimises are %v", system, got)
		}
	}
}

func TestDefaultWindowAt150PercentFitsA1080pScreen(t *testing.T) {
	asked := image.Pt(1280, 720)
	for _, c := range []struct {
		system     desktop
		scale      float64
		room, want image.Point
	}{
		{"windows", 1.5, image.Pt(1920, 1040), image.Pt(1664, 936)},
		{"windows", 1.5, image.Pt(3840, 2100), image.Pt(1920, 1080)},
		{"windows", 1, image.Pt(1024, 768), asked},
		{"darwin", 2, image.Pt(2560, 1400), asked},
	} {
		if got := c.system.windowSize(asked, c.scale, c.room); got != c.want {
			t.Errorf("%+v: %v", c, got)
		}
	}
}

func TestWaitIsExactWhateverTheGrainOfGLFWs(t *testing.T) {
	const windowsGrain = 15625 * time.Microsecond
	for d := time.Millisecond; d < time.Second; d += time.Millisecond {
		events := eventWait(d, false)
		if events > 0 && events+windowsGrain > d || eventWait(d, true) > 0 {
			t.Fatalf("%v of %v is spent in GLFW", events, d)
		}
	}
	if eventWait(time.Second, false) == 0 {
		t.Error("no event can end a long wait")
	}
}
