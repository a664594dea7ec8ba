//go:build linux

package e2e

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/evenstep/evenstep/internal/virtual"
)

func TestShooterIsPlayedFromItsMenuWithNoSoundCard(t *testing.T) {
	virtual.Xvfb(t)
	t.Setenv("ALSA_CONFIG_PATH", os.DevNull)
	p := start(t, "shooter-x11", "-record game.rec")
	const newGame, save, quit = " 576 312 ", " 576 360 ", " 576 504 "
	p.do("timeout 60 xdotool search --sync --onlyvisible --name Glowworm windowmove 0 0 windowfocus --sync")
	p.do("xdotool type Adax; xdotool key BackSpace mousemove" + newGame + "click 1")
	p.runOn(20)
	p.do("xdotool keydown d")
	p.runOn(10)
	p.do("xdotool key Escape")
	p.awaitStandstill()
	p.do("xdotool mousemove" + save + "click 1")
	p.await("the save game", func() bool { return strings.Contains(p.read("shooter.save"), `"Name":"Ada"`) })
	p.do("xdotool mousemove" + quit + "click 1")
	p.exits(0)

	const click, keyD = " +352", " +68"
	recording := p.read("game.rec")
	if strings.Contains(recording, click) || !strings.Contains(recording, keyD) || !strings.Contains(p.read("stderr"), "without sound") {
		t.Error(recording, p.read("stderr"))
	}
	p.do(p.cmd.Path + " -replay game.rec")
}

func TestShooterPausesAndFallsSilentWhenThePlayerLeaves(t *testing.T) {
	virtual.Xvfb(t)
	heard := listen(t)
	p := start(t, "shooter-x11", "-record game.rec")
	const window = "timeout 60 xdotool search --sync --class Glowworm "
	p.do("timeout 60 xdotool search --sync --onlyvisible --class Glowworm")
	for _, leave := range []string{"xdotool search --maxdepth 0 '' windowfocus", window + "windowunmap"} {
		p.do(window + "windowmap --sync windowfocus --sync key --window 0 Return")
		p.runOn(20)
		p.await("the music", heard)
		p.do(leave)
		p.awaitStandstill()
		p.await("silence", func() bool { return !heard() })
	}
	p.do(window + "windowmap --sync windowfocus --sync key --window 0 Next")
	p.await("a smaller window", func() bool { return strings.Contains(p.do(window+"getwindowgeometry"), "768x432") })
	if title := p.do(window + "getwindowname"); title != "Glowworm: Player" {
		t.Error("the title is", title)
	}
}

// listen gives ALSA a pipe for a sound card, and returns a function that tells whether the next ten seconds of samples have any sound.
func listen(t *testing.T) (heard func() bool) {
	t.Helper()
	pipe, config := filepath.Join(t.TempDir(), "pipe"), filepath.Join(t.TempDir(), "alsa.conf")
	card := `pcm.default { type file; slave.pcm { type null }; format raw; file "` + pipe + `" }`
	if err := cmp.Or(syscall.Mkfifo(pipe, 0o600), os.WriteFile(config, []byte(card), 0o600)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ALSA_CONFIG_PATH", config)
	samples, err := os.OpenFile(pipe, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = samples.Close() })
	return func() bool {
		const bytesASecond = 44100 * 2 * 4
		next := make([]byte, 10*bytesASecond)
		_ = samples.SetReadDeadline(time.Now().Add(30 * time.Second))
		if _, err := io.ReadFull(samples, next); err != nil {
			t.Fatal(err)
		}
		return slices.Max(next) > 0
	}
}

func TestShooterHasItsAppIDOnWayland(t *testing.T) {
	virtual.Sway(t, "60")
	t.Setenv("ALSA_CONFIG_PATH", os.DevNull)
	p := start(t, "shooter", "")
	p.await("the app id", func() bool { return strings.Contains(p.do("swaymsg -t get_tree"), `"app_id": "org.example.Glowworm"`) })
	p.do("swaymsg '[app_id=org.example.Glowworm] kill'")
	p.exits(0)
}
