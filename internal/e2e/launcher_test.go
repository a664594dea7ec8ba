//go:build linux

package e2e

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/virtual"
)

// unpack lays out the launcher and some builds as an archive does, and returns a link to the launcher from another folder.
func unpack(t *testing.T, builds ...string) string {
	t.Helper()
	game, link := filepath.Join(t.TempDir(), "my game"), filepath.Join(t.TempDir(), "link")
	errs := []error{os.Link(bin+"/launcher", game), os.Symlink(game, link)}
	for _, build := range builds {
		errs = append(errs, os.Link(bin+"/"+build, game+"-"+build))
	}
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
	return link
}

func TestLauncherRunsTheBuildThatSuitsTheDesktop(t *testing.T) {
	sway := func(t *testing.T) { virtual.Sway(t, "60") }
	xvfb := func(t *testing.T) { virtual.Xvfb(t) }
	set := func(name, value string) func(*testing.T) { return func(t *testing.T) { t.Setenv(name, value) } }
	socket := func(t *testing.T) string {
		t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
		t.Setenv("WAYLAND_DISPLAY", "w")
		return os.Getenv("XDG_RUNTIME_DIR") + "/w"
	}
	mute := func(t *testing.T) {
		listener, err := net.Listen("unix", socket(t))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = listener.Close() })
	}
	type steps = []func(*testing.T)
	for name, c := range map[string]struct {
		desktop    steps
		want, said string
	}{
		"X11":     {steps{xvfb}, "x11", ""},
		"Wayland": {steps{sway}, "wayland", ""},
		"both":    {steps{sway, xvfb}, "wayland", ""},
		"chosen":  {steps{sway, xvfb, set("EVENSTEP_BACKEND", "x11")}, "x11", ""},
		"stale":   {steps{xvfb, func(t *testing.T) { socket(t) }}, "x11", "no display"},
		"mute":    {steps{xvfb, mute}, "x11", "no answer"},
		"no EGL":  {steps{sway, xvfb, set("__EGL_VENDOR_LIBRARY_FILENAMES", os.DevNull)}, "x11", "OpenGL 4.1"},
		"no seat": {steps{xvfb, func(t *testing.T) { virtual.SeatlessWeston(t) }}, "x11", "Wayland cannot be used"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("DISPLAY", "")
			t.Setenv("WAYLAND_DISPLAY", "")
			for _, step := range c.desktop {
				step(t)
			}
			p := launch(t, unpack(t, "x11", "wayland"), "--record", "game.rec", "--size", "320x180")
			p.runOn(5)
			running, _ := os.Readlink(p.proc("exe"))
			p.signal(os.Interrupt)
			p.exits(0)
			if !strings.HasSuffix(running, "-"+c.want) || !strings.Contains(p.read("stderr"), c.said) {
				t.Errorf("it ran %s, and said %q", running, p.read("stderr"))
			}
		})
	}
}

func TestLauncherNamesABadChoiceOrAMissingBuild(t *testing.T) {
	for choice, want := range map[string]string{"mir": "must be x11 or wayland", "wayland": "my game-wayland, which belongs beside"} {
		t.Setenv("EVENSTEP_BACKEND", choice)
		p := launch(t, unpack(t, "x11"), "--version")
		p.exits(1)
		if !strings.Contains(p.read("stderr"), want) {
			t.Error(choice, p.read("stderr"))
		}
	}
}
