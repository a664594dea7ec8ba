package refresh

import (
	"testing"
	"time"
)

const period = 10 * ms

// show adds intervals of one period, but for those that an x stands for, which are half as long again.
func (s *Shows) show(pattern string) {
	for _, c := range pattern {
		interval := period
		if c == 'x' {
			interval += period / 2
		}
		s.Observe(s.last+interval, period)
	}
}

func TestShowTimesEarnAndLoseTrust(t *testing.T) {
	for pattern, want := range map[string]trust{
		"":                                 silent,
		"........":                         trial,
		".........":                        steady,
		"....x....":                        steady,
		"..x..x...":                        trial,
		"..x..x......":                     steady,
		".........xxxxxxx":                 steady,
		".........xxxxxxxx":                trial,
		".........xxxxxxxxxxxxx":           trial,
		".........xxxxxxxxxxxxxx":          contradicted,
		".........xxxxxxxxxxxxxx........":  contradicted,
		".........xxxxxxxxxxxxxx.........": steady,
	} {
		var s Shows
		if s.show(pattern); s.trust != want || s.Measured() != (want == trial || want == steady) || s.Steady() != (want == steady) {
			t.Errorf("%q: trust is %d, want %d", pattern, s.trust, want)
		}
	}
}

func TestPeriodIsForgottenWhenRefreshBecomesVariable(t *testing.T) {
	var s Shows
	s.show("..............................")
	if s.Observe(time.Second, 0); s.Period() != 0 || !s.Variable() || s.Last() != time.Second {
		t.Errorf("%+v", s)
	}
}
