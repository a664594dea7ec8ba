package refresh

import (
	"math/rand/v2"
	"testing"
	"time"
)

// Two times in a row that are off the grid look like VRR. A game that fills every vblank then never
// waits for one, so only a time that comes sooner than any panel could show it tells that they were noise.
func TestTimesThatComeTooSoonEndAFalseVRR(t *testing.T) {
	const period, late = time.Second / 60, 4 * time.Millisecond
	for seed := range uint64(20) {
		random, misled := rand.New(rand.NewPCG(seed, 1)), false
		var p Presentations
		for frame := range time.Duration(120) {
			at := frame*period + time.Duration(random.Int64N(int64(time.Millisecond)))
			if frame >= 60 {
				at += late
			}
			p.Observe(at-period/2, at, period, period)
			misled = misled || p.VBlanks().Variable
		}
		if !misled || p.VBlanks().Variable {
			t.Errorf("seed %d: taken for VRR: %v; still so after a second: %v", seed, misled, p.VBlanks().Variable)
		}
	}
}
