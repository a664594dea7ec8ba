//go:build linux

package e2e

import (
	"strings"
	"testing"

	"github.com/evenstep/evenstep/internal/virtual"
)

// The scenes are told apart by the y of their logged body: it is 0 in the tour's race, and 360 in sweep.
func TestTourStartsByFlagAndFollowsRealKeys(t *testing.T) {
	virtual.Xvfb(t)
	p := start(t, "x11", "--tour --scene player --size 640x360 --json --log log.csv")
	const race, sweep, player = 0, 360, 75
	awaitScene := func(y float64) {
		p.await("another scene", func() bool {
			rows := strings.Split(p.read("log.csv"), "\n")
			return len(rows) > 2 && number(strings.Split(rows[len(rows)-2], ",")[7]) == y
		})
	}
	awaitScene(race)
	p.do(window + "windowfocus --sync; xdotool key Return")
	awaitScene(sweep)
	p.do("xdotool key Escape")
	awaitScene(player)
	p.do("xdotool key Escape")
	p.finish()
}
