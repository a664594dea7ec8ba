package loop

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const period60 = time.Second / 60

// every returns times from 3 s on.
func every(interval time.Duration) (times []time.Duration) {
	for at := settling; at < 30*time.Second; at += interval {
		times = append(times, at)
	}
	return times
}

func TestFrameStartsItsCostAndAMarginBeforeItsVBlank(t *testing.T) {
	for pacing, margin := range map[Pacing]time.Duration{VSync: 5 * ms, LowLatency: 2 * ms} {
		for _, queue := range []int{1, 3} {
			v := desktop(60)
			v.Queue = queue
			got := v.play(t, steady(2*ms, 3*ms), Options{Pacing: pacing})
			if (got.latency-5*ms-margin).Abs() > exact || v.during(0, time.Hour).missed > 0 || v.during(0, time.Hour).worst > 2*period60 {
				t.Errorf("%v, queue %d: %v", pacing, queue, got)
			}
			if v.waits > len(v.sights) {
				t.Errorf("%d waits in %d frames", v.waits, len(v.sights))
			}
		}
	}
}

func TestWithoutPresentationTimesOnlyLowLatencyStartsLate(t *testing.T) {
	for _, c := range []struct {
		display Simulated
		queued  time.Duration
	}{{Simulated{}, 0}, {Simulated{Queue: 1}, period60}} {
		for pacing, want := range map[Pacing]time.Duration{VSync: period60, LowLatency: 4 * ms} {
			got := (&viewer{Simulated: c.display}).play(t, steady(2*ms, 0), Options{Pacing: pacing})
			if (got.latency-c.queued-want).Abs() > exact || got.missed > 0 || got.worst > exact {
				t.Errorf("%v, queue %d: %v", pacing, c.display.Queue, got)
			}
		}
	}
}

func TestDesktopsDeadlineIsLearned(t *testing.T) {
	for _, deadline := range []time.Duration{4 * ms, 7 * ms, 16 * ms} {
		for _, v := range []*viewer{desktop(60), {}} {
			v.Deadline = deadline
			if v.Queue == 0 && deadline > 10*ms {
				continue // With no queue that leaves no time for a frame.
			}
			got := v.play(t, steady(ms, 0), Options{Pacing: LowLatency})
			if got.missed > 0 || got.latency > deadline+4500*time.Microsecond {
				t.Errorf("a deadline of %v, presentation times %v: %v", deadline, v.ShowTimes, got)
			}
		}
	}
}

func TestDeadlineThatComesCloserIsFollowed(t *testing.T) {
	v := desktop(60)
	got := v.play(t, between(19*ms, 23*ms), Options{}, func(f Frame) {
		v.Deadline = 14 * ms
		if f.Now > 5*time.Second {
			v.Deadline = ms
		}
	})
	after := v.during(7*time.Second, time.Hour)
	if after.worst > exact || after.latency > v.during(3*time.Second, 5*time.Second).latency-5*ms {
		t.Errorf("%v; at the end, %v", got, after)
	}
}

func TestDeadlineIsLearnedAnewAfterAChangeOfMonitor(t *testing.T) {
	v := desktop(60)
	v.Deadline = 9 * ms
	v.play(t, steady(ms, 0), Options{Pacing: LowLatency}, func(f Frame) {
		if f.Now > 5*time.Second {
			v.Refresh, v.Deadline = 50, ms
		}
	})
	got := v.during(6*time.Second, time.Hour)
	if got.latency > 4100*time.Microsecond || got.missed > 0 || got.worst > exact {
		t.Error(got)
	}
}

func TestRepeatedMissesWidenTheMarginUntilTheyStop(t *testing.T) {
	for _, c := range []struct {
		pacing Pacing
		hitch  time.Duration
		every  time.Duration
	}{{LowLatency, 8 * ms, time.Second}, {VSync, 14 * ms, 5 * time.Second}, {VSync, 28 * ms, 5 * time.Second}} {
		v := desktop(60)
		v.Deadline = 0
		v.play(t, withHitches(steady(ms, 0), c.hitch, every(c.every)...), Options{Pacing: c.pacing, Duration: time.Minute})
		calm, hitching, after := v.during(2*time.Second, 3*time.Second), v.during(9*time.Second, 30*time.Second), v.during(55*time.Second, time.Hour)
		if hitching.missed > 0 || hitching.latency > c.hitch+4*ms || (after.latency-calm.latency).Abs() > exact {
			t.Errorf("%+v: %v, then %v, then %v", c, calm, hitching, after)
		}
	}
}

func TestFreezesThatNoMarginCouldCoverDoNotWidenIt(t *testing.T) {
	v := desktop(60)
	v.play(t, withHitches(steady(ms, 0), 300*ms, every(2*time.Second)...), Options{})
	if got := v.during(11500*ms, 12900*ms); got.latency > 11100*time.Microsecond {
		t.Error(got)
	}
}

func TestSleepsThatEndLateWidenTheMargin(t *testing.T) {
	for _, late := range []time.Duration{5 * ms, 9 * ms} {
		for _, v := range []*viewer{desktop(60), {}} {
			v.oversleep = func() time.Duration { return late * time.Duration(min(v.waits%20, 1)^1) }
			if got := v.play(t, steady(ms, 0), Options{Pacing: LowLatency}); got.missed > 0 {
				t.Errorf("%v late, presentation times %v: %v", late, v.ShowTimes, got)
			}
		}
	}
}

func TestDesktopThatStallsDoesNotMoveTheDeadline(t *testing.T) {
	for _, stalls := range [][]time.Duration{{4 * time.Second}, every(700 * ms)[:8]} {
		v := desktop(60)
		v.play(t, steady(ms, 0), Options{Pacing: LowLatency, Duration: 20 * time.Second}, func(f Frame) {
			v.Deadline = ms
			if len(stalls) > 0 && f.Now > stalls[0] {
				v.Deadline, stalls = 12*ms, stalls[1:]
			}
		})
		if got := v.during(15*time.Second, time.Hour); got.latency > 4100*time.Microsecond {
			t.Error(got)
		}
	}
}

func TestDesktopWhoseDeadlineWandersIsSeldomMissed(t *testing.T) {
	v, random := desktop(60), rand.New(rand.NewPCG(3, 3))
	got := v.play(t, steady(ms, 0), Options{Pacing: LowLatency, Duration: time.Minute}, func(Frame) {
		v.Deadline = time.Duration(random.Int64N(int64(5 * ms)))
	})
	if got.fps < 0.99*60 || got.latency > 9*ms {
		t.Error(got)
	}
}

func TestDriversQueueIsBounded(t *testing.T) {
	plain := (&viewer{Simulated: Simulated{Queue: 3}}).playPlainly(steady(ms, 0))
	got := (&viewer{Simulated: Simulated{Queue: 3}}).play(t, steady(ms, 0), Options{})
	if (plain.latency-4*period60).Abs() > exact || (got.latency-3*period60).Abs() > exact {
		t.Errorf("%v, and plainly %v", got, plain)
	}
}

func TestUncappedIsNeverHeldOrFenced(t *testing.T) {
	v := desktop(60)
	v.Queue = 3
	v.play(t, steady(2*ms, ms), Options{Pacing: Uncapped, Duration: 4 * time.Second})
	if fps := float64(v.last.Number) / 4; v.held != 0 || v.fences != 0 || fps < 330 {
		t.Errorf("held for %v, %d fences, %.0f frames a second", v.held, v.fences, fps)
	}
}

func TestWithoutPresentationTimesOnlyMissesWidenTheMargin(t *testing.T) {
	for queue, want := range map[int]time.Duration{0: 8 * ms, 1: 3*ms + period60} {
		v := &viewer{Simulated: Simulated{Queue: queue}}
		v.play(t, withHitches(steady(ms, 0), 6*ms, every(time.Second)...), Options{Pacing: LowLatency})
		got := v.during(5*time.Second, time.Hour)
		if got.missed > 0 || (got.latency-want).Abs() > ms/2 {
			t.Errorf("queue %d: %v", queue, got)
		}
	}
}

func TestWaitInADrawCallIsSleptBeforeInputIsRead(t *testing.T) {
	display := Simulated{Queue: 1, WaitsInDraw: true}
	plain := (&viewer{Simulated: display}).playPlainly(steady(4*ms, ms))
	got := (&viewer{Simulated: display}).play(t, steady(4*ms, ms), Options{})
	if got.missed > 0 || got.worst > exact || got.latency > plain.latency-10*ms {
		t.Errorf("%v, and plainly %v", got, plain)
	}
}

// The loop sleeps once for each frame, so a sleep that always ends late cannot put a frame off for ever.
func TestSleepsThatAlwaysEndLateStillGiveFrames(t *testing.T) {
	for _, pacing := range []Pacing{VSync, LowLatency} {
		v := desktop(60)
		v.oversleep = func() time.Duration { return 9 * ms }
		got := v.play(t, steady(ms, 0), Options{Pacing: pacing})
		if got.missed > 0 || got.worst > exact {
			t.Errorf("%v: %v", pacing, got)
		}
	}
}

func TestLeavingUncappedDoesNotStall(t *testing.T) {
	v := desktop(60)
	v.editFeedback = func(all []Feedback) []Feedback { // A compositor can be slow to say what it has discarded.
		return slices.DeleteFunc(all, func(f Feedback) bool { return f.Kind == FeedbackDiscarded })
	}
	v.play(t, steady(0, 0), Options{Pacing: Uncapped, Duration: 4 * time.Second}, func(f Frame) {
		if f.Now > 3*time.Second+12*ms {
			f.Loop.SetPacing(LowLatency)
		}
		if f.Real > 3*period60 {
			t.Fatalf("no frame for %v", f.Real)
		}
	})
}

func TestCompositorThatOftenStallsWidensTheMargin(t *testing.T) {
	v, stalls := desktop(60), 0
	got := v.play(t, steady(ms, 0), Options{Pacing: LowLatency, Duration: time.Minute}, func(f Frame) {
		v.Deadline = 0
		if f.Number%10 == 0 {
			v.Deadline, stalls = 2500*time.Microsecond, stalls+1
		}
	})
	if got.missed > stalls/8 {
		t.Errorf("%d stalls: %v", stalls, got)
	}
}
