//go:build linux

package e2e

import (
	"os"
	"strings"
	"testing"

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
	if recording := p.read("game.rec"); strings.Contains(recording, click) || !strings.Contains(recording, keyD) || !strings.Contains(p.read("stderr"), "without sound") {
		t.Error(recording, p.read("stderr"))
	}
	p.do(p.cmd.Path + " -replay game.rec")
}
