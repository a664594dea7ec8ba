package loop

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// changePresentations returns an editFeedback that passes each presentation time through change, which may return false to lose it.
func changePresentations(change func(*Feedback) bool) func([]Feedback) []Feedback {
	return func(all []Feedback) (edited []Feedback) {
		for _, n := range all {
			if n.Kind != FeedbackShown || change(&n) {
				edited = append(edited, n)
			}
		}
		return edited
	}
}

func expectEachOutcomeOnce(t *testing.T, v *viewer) {
	t.Helper()
	for i, s := range v.outcomes {
		if s.Frame != int64(i+1) {
			t.Fatalf("outcome %d is of frame %d", i+1, s.Frame)
		}
	}
	if int64(len(v.outcomes)) != v.last.Number {
		t.Fatalf("%d outcomes for %d frames", len(v.outcomes), v.last.Number)
	}
}

func TestFeedbackThatFailsIsEstimatedUntilItRecovers(t *testing.T) {
	var first time.Duration
	for name, fault := range map[string]func(*Feedback) bool{
		"silent":           func(*Feedback) bool { return false },
		"all discarded":    func(f *Feedback) bool { f.Kind = FeedbackDiscarded; return true },
		"a wrong period":   func(f *Feedback) bool { f.Period = f.Period * 5 / 6; return true },
		"a period below 0": func(f *Feedback) bool { f.Period = -1; return true },
		"in the future":    func(f *Feedback) bool { f.At += time.Hour; return true },
		"in the past":      func(f *Feedback) bool { f.At -= time.Second; return true },
		"always one time": func(f *Feedback) bool {
			first = max(first, f.At-f.At%(60*ms))
			f.At, f.Period = first+period60, 0
			return true
		},
	} {
		v := desktop(60)
		failing := func(at time.Duration) bool { return at > 4*time.Second && at < 8*time.Second }
		v.editFeedback = changePresentations(func(f *Feedback) bool { return !failing(f.At) || fault(f) })
		v.play(t, steady(2*ms, 0), Options{}, func(f Frame) {
			s := f.Loop.Stats()
			if f.Now > time.Second && failing(f.Now) == failing(f.Now-time.Second) && (s.ShowTimes == Estimated) != failing(f.Now) {
				t.Fatalf("%s, at %v: %+v", name, f.Now, s)
			}
		})
		expectEachOutcomeOnce(t, v)
		during, after := v.during(5500*ms, 8*time.Second), v.during(9*time.Second, time.Hour)
		if during.missed > 0 || during.worst > 100*time.Microsecond || after.missed > 0 || after.worst > exact || after.latency > 13*ms {
			t.Errorf("%s: %v, then %v", name, during, after)
		}
		if o := v.outcomes[6*60]; o.ShowTimes == Measured && !o.Discarded {
			t.Errorf("%s: %+v", name, o)
		}
	}
}

func TestPresentationTimesThatNeverAgreeAreNeverAimedFrom(t *testing.T) {
	v := desktop(50)
	v.editFeedback = changePresentations(func(f *Feedback) bool { f.Period = period60; return true })
	v.play(t, steady(2*ms, 0), Options{})
	if got := v.during(100*ms, time.Hour); got.missed > 0 || got.worst > exact {
		t.Error(got)
	}
}

func TestFeedbackThatIsLostNowAndThenChangesNothing(t *testing.T) {
	v := desktop(60)
	v.editFeedback = changePresentations(func(f *Feedback) bool { return f.ID%50 != 0 })
	got := v.play(t, steady(2*ms, 0), Options{}, func(f Frame) {
		if received := int64(len(v.outcomes)); f.Number-received > 4 {
			t.Fatalf("at frame %d, %d outcomes", f.Number, received)
		}
	})
	expectEachOutcomeOnce(t, v)
	if got.missed > 0 || got.worst > exact || got.latency > 12100*time.Microsecond || v.stats().Missed != 0 {
		t.Error(got, v.stats())
	}
}

func TestJitterInPresentationTimesDoesNotReachTheGame(t *testing.T) {
	v, random := desktop(59.94), rand.New(rand.NewPCG(1, 1))
	v.editFeedback = changePresentations(func(f *Feedback) bool {
		f.At, f.Period = f.At-time.Duration(random.Int64N(int64(ms))), period60
		return true
	})
	got := v.play(t, steady(2*ms, 0), Options{})
	if got.error > 50*time.Microsecond || got.missed > 0 || math.Abs(v.stats().Refresh-59.94) > 0.01 {
		t.Error(got, v.stats())
	}
}

func TestMoveToAnotherMonitorIsFollowedFromPresentationTimes(t *testing.T) {
	v := desktop(60)
	rates := []float64{60, 144, 120, 59.94, 60}
	v.play(t, steady(2*ms, 0), Options{Duration: 9900 * ms}, func(f Frame) {
		v.Refresh = rates[f.Now/(2*time.Second)]
		s := f.Loop.Stats()
		if f.Now%(2*time.Second) > time.Second && (math.Abs(s.Refresh-v.Refresh) > 0.001 || s.ShowTimes != Measured) {
			t.Fatalf("at %v: %+v", f.Now, s)
		}
	})
	for i := range rates {
		from := time.Duration(i) * 2 * time.Second
		got := v.during(from+300*ms, from+1900*ms)
		if got.worst > exact || math.Abs(got.fps-rates[i]) > 0.01 {
			t.Errorf("at %v Hz: %v", rates[i], got)
		}
	}
}

// mailbox ignores vsync: its swaps never wait, and the newest frame is shown.
type mailbox struct{ *viewer }

func (m mailbox) SetVSync(bool) { m.Simulated.SetVSync(false) }

func TestPresentationTimesPaceADriverThatIgnoresVSync(t *testing.T) {
	v := desktop(144)
	run(t, mailbox{v}, Game{
		Update: func(f Frame) { v.last, v.game = f, v.game+f.Delta },
		Draw:   func(Frame) { v.draw(steady(ms, 0)) },
		Shown:  func(s Shown) { v.outcomes = append(v.outcomes, s) },
	}, Options{Duration: 5 * time.Second})
	got := v.during(time.Second, time.Hour)
	if got.missed > 0 || got.worst > exact || v.last.Number > 5*144+100 {
		t.Error(got, v.last.Number)
	}
}

func TestFramesThatStartEarlyDoNotReplaceEachOtherInAMailbox(t *testing.T) {
	v := desktop(240)
	costs := between(ms/2, 3*ms)
	run(t, mailbox{v}, Game{
		Update: func(f Frame) { v.last, v.game = f, v.game+f.Delta },
		Draw:   func(Frame) { v.draw(costs) },
	}, Options{Duration: 5 * time.Second})
	if got := v.during(time.Second, time.Hour); got.missed > 0 || got.worst > exact {
		t.Error(got)
	}
}

func TestOnePresentationTimeThatMakesNoSenseLosesNothingThatWasLearned(t *testing.T) {
	v := desktop(60)
	v.Deadline = 7 * ms
	v.editFeedback = changePresentations(func(f *Feedback) bool {
		if f.ID%100 == 0 {
			f.At += time.Duration(int(f.ID/100%2)*10-5) * ms
		}
		return true
	})
	got := v.play(t, steady(ms, 0), Options{Pacing: LowLatency})
	if got.missed > 0 || got.worst > exact || got.latency > 11*ms {
		t.Error(got)
	}
}

func TestUncappedFramesAreMostlyDiscarded(t *testing.T) {
	v := desktop(60)
	v.play(t, steady(0, 0), Options{Pacing: Uncapped, Duration: 4 * time.Second})
	expectEachOutcomeOnce(t, v)
	shown := slices.DeleteFunc(v.outcomes, func(s Shown) bool { return s.Discarded })
	if s := v.stats(); len(shown) != len(v.sights) || s.Missed != 0 || !s.RefreshMeasured || math.Abs(s.Refresh-60) > 0.001 || s.VSync {
		t.Errorf("%d of %d were shown; %+v", len(shown), len(v.sights), s)
	}
}

func TestSilentDesktopNeverStallsTheLoop(t *testing.T) {
	for _, pacing := range []Pacing{VSync, LowLatency, Uncapped} {
		v := desktop(240)
		v.editFeedback = changePresentations(func(f *Feedback) bool { return f.At < 3*time.Second })
		if pacing == Uncapped {
			v.editFeedback = func([]Feedback) []Feedback { return nil }
		}
		got := v.play(t, steady(0, 0), Options{Pacing: pacing, Duration: 5 * time.Second})
		expectEachOutcomeOnce(t, v)
		if got.missed > 0 || v.now > 5010*ms {
			t.Errorf("%v: %v, ending at %v", pacing, got, v.now)
		}
	}
}

func TestEndOfARunWaitsOnlyBrieflyForPresentationTimes(t *testing.T) {
	v := desktop(60)
	v.editFeedback = changePresentations(func(f *Feedback) bool { return f.At < 4*time.Second })
	v.play(t, steady(0, 0), Options{Duration: 4 * time.Second})
	expectEachOutcomeOnce(t, v)
	if v.now > 4130*ms {
		t.Errorf("ended at %v", v.now)
	}
}

func TestFeedbackOnAnotherClockDoesNoHarm(t *testing.T) {
	for _, offset := range []time.Duration{-time.Hour, time.Hour} {
		v := desktop(60)
		v.editFeedback = func(all []Feedback) []Feedback {
			for i := range all {
				all[i].At, all[i].Waited = all[i].At+offset, offset
			}
			return append(all, Feedback{ID: 1 << 40}, Feedback{ID: 1 << 40, Kind: FeedbackShown}, Feedback{ID: 1 << 40, Kind: FeedbackDiscarded}, Feedback{ID: 1 << 40, Kind: FeedbackUnknown})
		}
		got := v.play(t, steady(2*ms, 0), Options{Pacing: LowLatency})
		if got.missed > 0 || got.worst > exact || v.stats().ShowTimes != Estimated {
			t.Errorf("%v: %v", offset, got)
		}
	}
}

// plain hides all of a display but loop.Display.
type plain struct{ Display }

func TestDisplayThatIsNoPresenterIsStillAimedAndAccountedFor(t *testing.T) {
	v, costs := &viewer{}, between(12*ms, 22*ms)
	v.Spend(time.Hour)
	run(t, plain{v}, Game{
		Update: func(f Frame) { v.last, v.game = f, v.game+f.Delta },
		Draw:   func(Frame) { v.draw(costs) },
		Shown: func(s Shown) {
			v.outcomes = append(v.outcomes, s)
			if s.Frame != v.last.Number || s.At != v.now-time.Hour {
				t.Fatalf("%+v in frame %d", s, v.last.Number)
			}
		},
	}, Options{Duration: 10 * time.Second})
	got := v.during(time.Hour+settling, 2*time.Hour)
	if got.worst > exact || len(v.outcomes) != len(v.sights) {
		t.Error(got)
	}
}

func TestEstimatedMissesAreCountedButALateSwapIsNone(t *testing.T) {
	v := &viewer{}
	v.play(t, withHitches(steady(ms, 0), 40*ms, 4*time.Second, 5*time.Second, 6*time.Second), Options{})
	if s := v.stats(); s.Missed != 6 || (s.Latency-period60).Abs() > exact {
		t.Errorf("%+v", s)
	}
	d := &wakesLate{Simulated: Simulated{Refresh: 59.94}}
	if s := run(t, d, Game{}, Options{Duration: time.Minute}).Loop.Stats(); s.Missed != 0 {
		t.Errorf("%+v", s)
	}
}

// wakesLate returns from every tenth swap nearly a period late.
type wakesLate struct {
	Simulated
	swaps int
}

func (w *wakesLate) Swap() {
	w.Simulated.Swap()
	w.swaps++
	if w.swaps%10 == 0 {
		w.Spend(15 * ms)
	}
}

func TestVBlanksOfASuspensionAreNotMissed(t *testing.T) {
	for _, feedback := range []bool{true, false} {
		v := &viewer{Simulated: Simulated{ShowTimes: feedback}}
		v.play(t, withHitches(steady(ms, 0), 5*time.Second, 4*time.Second), Options{})
		d := &minimised{Simulated: Simulated{ShowTimes: feedback}}
		hidden := run(t, d, Game{}, Options{Duration: 4 * time.Second}).Loop.Stats()
		s := v.stats()
		if s.Missed != 0 || hidden.Missed != 0 || (v.game+s.Dropped-v.last.Now).Abs() > 2*period60 {
			t.Errorf("%+v after a freeze, %+v after hiding", s, hidden)
		}
	}
}
