//go:build linux

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/virtual"
)

func TestVersusIsPlayedBetweenTwoProcesses(t *testing.T) {
	virtual.Sway(t, "60")
	versus := func(args string) *program {
		return launch(t, "sh", "-c", "exec "+filepath.Join(bin, "versus")+" "+args+" >stdout")
	}
	host := versus("-host -address 127.0.0.1:0")
	host.await("the host's address", func() bool { return strings.HasSuffix(host.read("stdout"), "\n") })
	address := strings.TrimSpace(strings.TrimPrefix(host.read("stdout"), "Hosting on "))
	guest := versus("-join -delay 0 -address " + address)

	// A game that waits for its peer shows a still picture.
	pictures := map[string]bool{}
	host.await("play", func() bool {
		pictures[host.do("grim - | cksum")] = true
		return len(pictures) > 60
	})
	host.do("swaymsg '[title=Versus] kill'")
	for _, p := range []*program{host, guest} {
		p.exits(0)
		var left, right, ticks int
		_, result, _ := strings.Cut(p.read("stdout"), "\n")
		_, err := fmt.Sscanf(result, "The score is %d to %d after %d ticks.", &left, &right, &ticks)
		if err != nil || ticks < 30 {
			t.Error(p.read("stdout"), p.read("stderr"))
		}
	}
}
