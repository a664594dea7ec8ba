package loop

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

// claims are the periods that desktops give with presentation times: the true one, always 0, and always the mode's.
var claims = []func([]Feedback) []Feedback{
	nil,
	changePresentations(func(f *Feedback) bool { f.Period = 0; return true }),
	changePresentations(func(f *Feedback) bool { f.Period = time.Second / 144; return true }),
}

func TestVariableRefreshIsDetectedFromThePresentationTimes(t *testing.T) {
	for i, claim := range claims {
		for _, variable := range []bool{true, false} {
			for _, options := range []Options{{}, {MaxFPS: 72}, {MaxFPS: 50}, {NoAim: true}} {
				v := desktop(144)
				v.VariableRefresh, v.editFeedback = variable, claim
				var before int64
				got := v.play(t, between(8*ms, 11*ms), options, func(f Frame) {
					if f.Now < settling {
						before = f.Loop.Stats().Missed
					}
				})
				s, wantMissed, wantHz := v.stats(), float64(got.missed), 144.0
				if variable {
					wantMissed, wantHz = 0, got.fps
				}
				aimed := options.NoAim || got.error < 100*time.Microsecond
				if !aimed || math.Abs(float64(s.Missed-before)-wantMissed) > wantMissed/100 || math.Abs(s.Refresh/wantHz-1) > 0.1 {
					t.Errorf("claim %d, variable %v, cap %v, no aim %v: %v; %+v", i, variable, options.MaxFPS, options.NoAim, got, s)
				}
			}
		}
	}
}

func TestChangeBetweenFixedAndVariableRefreshIsFollowed(t *testing.T) {
	for i, claim := range claims {
		for _, limit := range []float64{0, 72, 141} {
			v := desktop(144)
			v.editFeedback = claim
			v.play(t, between(ms, 9*ms), Options{MaxFPS: limit}, func(f Frame) { v.VariableRefresh = f.Now/(3*time.Second)%2 == 0 })
			for from := time.Second; from < 12*time.Second; from += 3 * time.Second {
				if got := v.during(from, from+1900*ms); got.error > 100*time.Microsecond {
					t.Errorf("claim %d, cap %v, from %v: %v", i, limit, from, got)
				}
			}
		}
	}
}

// Below its lowest rate, a panel repeats a frame.
func TestRepeatsUnderVariableRefreshAreCountedFromTheDesktopsVBlanks(t *testing.T) {
	v := variableRefresh(true)
	v.editFeedback = changePresentations(func(f *Feedback) bool { f.VBlank = f.ID + f.ID/10; return true })
	v.play(t, steady(25*ms, 0), Options{})
	if got, want := v.stats().Missed, v.last.Number/10; got != want {
		t.Errorf("%d missed, want %d", got, want)
	}
}

// elsewhere is on another monitor than the one that it reports, as a window on Wayland can be.
type elsewhere struct{ *viewer }

func (elsewhere) Poll(func()) Status { return Status{Refresh: 60} }

func TestWindowOnAFasterMonitorThanItKnowsKeepsThatRate(t *testing.T) {
	for _, variable := range []bool{true, false} {
		v := desktop(144)
		v.VariableRefresh, v.editFeedback = variable, claims[1]
		last := run(t, elsewhere{v}, Game{Draw: func(Frame) { v.Spend(ms) }}, Options{Duration: 5 * time.Second})
		s := last.Loop.Stats()
		if last.Number < 710 || s.ShowTimes != Measured || math.Abs(s.Refresh-144) > 0.1 {
			t.Errorf("variable %v: %d frames; %+v", variable, last.Number, s)
		}
	}
}

func TestChangeOfRefreshRateIsFollowed(t *testing.T) {
	for _, pacing := range []Pacing{VSync, LowLatency, Timer} {
		for _, feedback := range []bool{true, false} {
			for _, c := range []struct{ from, to, limit, want float64 }{{60, 144, 0, 144}, {144, 60, 0, 60}, {60, 144, 100, 100}, {144, 60, 100, 60}, {120, 60, 30, 30}} {
				v := &viewer{Simulated: Simulated{Refresh: c.from, ShowTimes: feedback}}
				got := v.play(t, steady(2*ms, 0), Options{Pacing: pacing, MaxFPS: c.limit}, func(f Frame) {
					if f.Now > time.Second {
						v.Refresh = c.to
					}
				})
				if math.Abs(got.fps/c.want-1) > 0.015 {
					t.Errorf("%v, feedback %v, %+v: %v", pacing, feedback, c, got)
				}
			}
		}
	}
}

func TestUnreportedMoveToAnotherMonitorIsFoundFromSwaps(t *testing.T) {
	for _, hz := range []float64{60, 144, 240} {
		d := &driver{Simulated: Simulated{Refresh: 120}, reported: 120, work: ms}
		d.run(t, 6*time.Second, func(f Frame) {
			if f.Now > 2*time.Second {
				d.Refresh = hz
			}
			s := f.Loop.Stats()
			if f.Now > 4*time.Second && (math.Abs(s.Refresh-hz) > 0.01 || math.Abs(f.Delta.Seconds()*hz-1) > 0.001) {
				t.Fatalf("%v Hz: a step of %v; %+v", hz, f.Delta, s)
			}
		})
	}
}

// Headless GNOME's times wander, and two late ones in a row look like VRR.
func TestNoisyTimesOnAFixedRefreshAreNotTakenForVRRForLong(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	v := desktop(60)
	v.editFeedback = changePresentations(func(f *Feedback) bool {
		f.At += time.Duration(random.Int64N(int64(ms)))
		if f.ID == 60 || f.ID == 61 {
			f.At += 4 * ms
		}
		return true
	})
	got := v.play(t, steady(2*ms, 0), Options{})
	if got.error > 100*time.Microsecond || got.missed > 0 {
		t.Error(got)
	}
}
