package refresh

import (
	"testing"
	"time"
)

func (s *Smoother) repeat(count int, r Reading) {
	for range count {
		s.Advance(r)
	}
}

func lockedOn(period time.Duration) *Smoother {
	s := &Smoother{}
	s.repeat(100, Reading{Interval: period})
	return s
}

func TestSlowFramesLockOntoTheMonitorsPeriodOnlyIfTheyExplainThemselves(t *testing.T) {
	for _, c := range []struct {
		first, then Reading
		want        time.Duration
	}{
		{Reading{20 * ms, 10 * ms, true}, Reading{20 * ms, 10 * ms, true}, 10 * ms},
		{Reading{20 * ms, 10 * ms, false}, Reading{20 * ms, 10 * ms, true}, 10 * ms},
		{Reading{20 * ms, 10 * ms, false}, Reading{20 * ms, 10 * ms, false}, 20 * ms},
		{Reading{10 * ms, 7 * ms, true}, Reading{20 * ms, 7 * ms, true}, 20 * ms},
	} {
		var s Smoother
		s.repeat(10, c.first)
		if s.repeat(30, c.then); !s.Locked() || s.Period() != c.want {
			t.Errorf("%+v: the period is %v; locked %v", c, s.Period(), s.Locked())
		}
	}
}

func TestFirstGuessIsTheMonitorsOnlyForASlowFrame(t *testing.T) {
	var s Smoother
	if s.Advance(Reading{20 * ms, 10 * ms, false}); s.grid.period != float64(20*ms) {
		t.Error(s.grid.period)
	}
}

func TestYoungGridForgivesAPoorFirstGuess(t *testing.T) {
	var s Smoother
	s.Advance(Reading{Interval: 20 * ms})
	if s.repeat(gridProof, Reading{Interval: 16 * ms}); !s.Locked() {
		t.Errorf("%+v", s.grid)
	}
}

func TestThreeStraysInARowEndTheLock(t *testing.T) {
	s := lockedOn(16 * ms)
	s.Advance(Reading{Interval: 22 * ms})
	if s.Advance(Reading{Interval: 16 * ms}); !s.Locked() || s.OnGrid() {
		t.Error("two strays should leave it locked, and off the grid")
	}
	// With the grid goes its rounding, and the time that it held back is made up gently.
	if delta := s.Advance(Reading{Interval: 18 * ms}); s.Locked() || s.OnGrid() || (delta-18*ms).Abs() > maxBleed {
		t.Errorf("advanced %v; locked %v", delta, s.Locked())
	}
}

func TestTwoLongFreezesAreNotARate(t *testing.T) {
	s := lockedOn(10 * ms)
	if s.repeat(2, Reading{Interval: 400 * ms}); s.Period() != 10*ms || !s.OnGrid() {
		t.Error(s.Period())
	}
}

func TestExtraFrameBetweenTwoRefreshesTakesItsShareOfThePeriod(t *testing.T) {
	s := lockedOn(16 * ms)
	if first, second := s.Advance(Reading{Interval: 5 * ms}), s.Advance(Reading{Interval: 11 * ms}); first != 5*ms || second != 11*ms {
		t.Error(first, second)
	}
}

func TestIntervalsOfNothingLeaveTheGridUsable(t *testing.T) {
	var s Smoother
	s.repeat(3, Reading{})
	if s.repeat(gridProof+3, Reading{Interval: 10 * ms}); !s.Locked() || s.Period() != 10*ms {
		t.Errorf("%+v", s.grid)
	}
}
