package loop

import (
	"bytes"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/evenstep/evenstep/internal/property"
	"github.com/evenstep/evenstep/loop/input"
)

func TestFrameKnowsWhenAndAStepDoesNot(t *testing.T) {
	d := &Simulated{}
	d.Spend(time.Hour) // The run's clock starts later than the display's.
	for _, at := range []time.Duration{101 * ms, 107 * ms} {
		tap(d, input.KeyD, time.Hour+at)
	}
	var times []time.Duration
	run(t, d, Game{
		FixedUpdate: func(s Step) {
			_, pressed := s.Input.PressedAt(input.KeyD)
			if _, released := s.Input.ReleasedAt(input.KeyD); pressed || released {
				t.Error("a step was told a time")
			}
		},
		Update: func(f Frame) {
			for _, when := range []func(input.Button) (time.Duration, bool){f.Input.PressedAt, f.Input.ReleasedAt} {
				if at, ok := when(input.KeyD); ok {
					times = append(times, at)
				}
			}
		},
	}, Options{Duration: time.Second, TimedInput: true})
	if want := []time.Duration{101 * ms, 103 * ms}; !slices.Equal(times, want) {
		t.Errorf("%v, want %v", times, want)
	}
}

func TestEpochIsTheZeroOfNow(t *testing.T) {
	d := &Simulated{Refresh: 1}
	before := time.Now()
	last := run(t, d, Game{}, Options{Duration: time.Second})
	// The run's first swap has taken a simulated second by the time that the real clock is read.
	start := last.Loop.Epoch().Add(time.Second)
	if start.Before(before) || start.After(time.Now()) {
		t.Errorf("the epoch is %v, and the run began after %v", last.Loop.Epoch(), before)
	}
}

// ticksOf returns the steps that saw D go down, and come up.
func ticksOf(t *testing.T, d Display, update func(Frame), options Options) (down, up []int64) {
	t.Helper()
	run(t, d, Game{Update: update, FixedUpdate: func(s Step) {
		if s.Input.Pressed(input.KeyD) {
			down = append(down, s.Tick)
		}
		if s.Input.Released(input.KeyD) {
			up = append(up, s.Tick)
		}
	}}, options)
	return down, up
}

var timedDisplays = map[string]Simulated{
	"plain": {}, "59.94 Hz": {Refresh: 59.94}, "feedback": {ShowTimes: true, Deadline: 2 * ms},
	"a queue": {Queue: 1}, "a queue and feedback": {Queue: 2, ShowTimes: true},
}

func TestTimedPressesSpreadOverTwoStepsAtMost(t *testing.T) {
	const presses, first, spacing = 200, 2 * time.Second, 23_457 * time.Microsecond
	for name, display := range timedDisplays {
		for _, pacing := range []Pacing{VSync, LowLatency, Timer} {
			spread := map[bool]time.Duration{}
			for _, timed := range []bool{false, true} {
				d := display
				for i := range time.Duration(presses) {
					tap(&d, input.KeyD, first+i*spacing)
				}
				down, _ := ticksOf(t, &d, nil, Options{Rate: 1000, Pacing: pacing, TimedInput: timed, Duration: 7 * time.Second})
				var errs []time.Duration
				for i, tick := range down {
					errs = append(errs, time.Duration(tick)*ms-first-time.Duration(i)*spacing)
				}
				spread[timed] = slices.Max(errs) - slices.Min(errs)
				if len(down) != presses {
					t.Fatalf("%s, %v: %d presses", name, pacing, len(down))
				}
			}
			t.Logf("%s, %v: with TimedInput %v, and without %v", name, pacing, spread[true], spread[false])
			if spread[true] > 2*ms || spread[false] < 15*ms {
				t.Errorf("%s, %v: the spread is %v with TimedInput, and %v without", name, pacing, spread[true], spread[false])
			}
		}
	}
}

// latePolling is a display on which every fourth poll is 3 ms late, as on a busy desktop.
type latePolling struct {
	Simulated
	polls int
}

func (l *latePolling) Poll(redraw func()) Status {
	l.polls++
	if l.polls%4 == 0 {
		l.Spend(3 * ms)
	}
	return l.Simulated.Poll(redraw)
}

// A quarter of all presses are read by a late poll, but only those made in its last 3 ms cannot have their own step.
func TestLatePollMovesOnlyThePressesThatItMust(t *testing.T) {
	const presses, first, spacing = 200, 2 * time.Second, 23_457 * time.Microsecond
	d := &latePolling{Simulated: Simulated{Refresh: 60, ShowTimes: true}}
	for i := range time.Duration(presses) {
		d.Send(first+i*spacing, input.Event{Button: input.KeyD, Down: i%2 == 0})
	}
	down, up := ticksOf(t, d, nil, Options{Rate: 1000, TimedInput: true, Duration: 7 * time.Second})
	var errs []time.Duration
	for i, tick := range slices.Sorted(slices.Values(slices.Concat(down, up))) {
		errs = append(errs, time.Duration(tick)*ms-first-time.Duration(i)*spacing)
	}
	slices.Sort(errs)
	if spread := errs[presses-1] - errs[presses/10]; spread > 2*ms {
		t.Errorf("nine tenths of the presses spread over %v", spread)
	}
}

func TestHoldInsideAHitchKeepsItsLength(t *testing.T) {
	for name, d := range timedDisplays {
		for _, scale := range []float64{1, 0.5, 3} {
			d, hitched := d, false
			down, up := ticksOf(t, &d, func(f Frame) {
				_ = f.Loop.SetTimeScale(scale)
				if f.Now > 2*time.Second && !hitched {
					hitched = true
					d.Send(d.Now()+10*ms, input.Press(input.KeyD))
					d.Send(d.Now()+90*ms, input.Release(input.KeyD))
					d.Spend(100 * ms)
				}
			}, Options{Rate: 1000, TimedInput: true, Duration: 3 * time.Second})
			if len(down) != 1 || len(up) != 1 || up[0]-down[0] != int64(80*scale) {
				t.Errorf("%s at a time scale of %v: down in %v and up in %v", name, scale, down, up)
			}
		}
	}
}

// One step is lost to rounding, and another if the release is too late for the frame's last.
func TestAnyHoldInsideAnyHitchKeepsItsLengthWithinTwoSteps(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		d := &Simulated{Refresh: rapid.Float64Range(30, 240).Draw(r, "refresh"), ShowTimes: rapid.Bool().Draw(r, "feedback")}
		options := Options{Rate: rapid.Float64Range(30, 2000).Draw(r, "rate"), TimedInput: true, Duration: 2 * time.Second}
		options.Pacing = rapid.SampledFrom([]Pacing{VSync, LowLatency, Timer}).Draw(r, "pacing")
		hitch := span(50*ms, 500*ms).Draw(r, "hitch")
		press := span(0, hitch).Draw(r, "press")
		hold, hitched := span(0, hitch-press).Draw(r, "hold"), false
		down, up := ticksOf(t, d, func(f Frame) {
			if f.Now > time.Second && !hitched {
				hitched = true
				d.Send(d.Now()+press, input.Press(input.KeyD))
				d.Send(d.Now()+press+hold, input.Release(input.KeyD))
				d.Spend(hitch)
			}
		}, options)
		want := hold.Seconds() * options.Rate
		if len(down) != 1 || len(up) != 1 || math.Abs(float64(up[0]-down[0])-want) > 2 {
			r.Fatalf("down in %v and up in %v, want %v steps between", down, up, want)
		}
	})
}

func span(from, to time.Duration) *rapid.Generator[time.Duration] {
	return rapid.Map(rapid.Int64Range(int64(from), int64(to)), func(n int64) time.Duration { return time.Duration(n) })
}

func TestTimedMovesGoToTheirOwnSteps(t *testing.T) {
	d := &Simulated{}
	for i := 1; i <= 90; i++ {
		d.Send(time.Duration(i)*ms, input.Move(input.CursorX, float64(i)))
		d.Send(time.Duration(i)*ms, input.Move(input.Wheel, 1))
	}
	run(t, d, Game{FixedUpdate: func(s Step) {
		x, wheel := s.Input.Cursor()[0], s.Input.Axis(input.Wheel)
		if s.Tick <= 90 && (x != float64(s.Tick) || wheel != 1) {
			t.Errorf("step %d saw the cursor at %v, and %v notches", s.Tick, x, wheel)
		}
	}}, Options{Rate: 1000, TimedInput: true, Duration: 200 * ms})
}

func TestTimedMovesDoNotPileUp(t *testing.T) {
	q := queue{timed: true}
	for i := range 100 {
		q.push(unstamped(input.Move(input.CursorX, float64(i)), input.Move(input.CursorX, float64(i))), false)
	}
	if len(q.events) > 3 {
		t.Error(q.events)
	}
}

// misstamping is a display that adds an error to each timestamp, or gives none.
type misstamping struct {
	Simulated
	errs []time.Duration
	sent int
}

func (m *misstamping) Poll(redraw func()) Status {
	status := m.Simulated.Poll(redraw)
	if len(m.errs) == 0 {
		status.Times = nil
	}
	for i := range status.Times {
		m.sent++
		status.Times[i] += m.errs[m.sent%len(m.errs)]
	}
	return status
}

func TestTimestampThatCannotBeTrueGivesWayToThePoll(t *testing.T) {
	for _, errs := range [][]time.Duration{nil, {20 * ms}, {-300 * ms}, {math.MinInt64}, {-time.Hour}} {
		d := &misstamping{errs: errs}
		d.Send(501*ms, input.Press(input.KeyD))
		seen := 0
		run(t, d, Game{Update: func(f Frame) {
			if at, ok := f.Input.PressedAt(input.KeyD); ok && at == f.Now {
				seen++
			}
		}}, Options{Duration: time.Second})
		if seen != 1 {
			t.Errorf("with errors of %v, the press did not have the poll's time", errs)
		}
	}
}

type sighting struct {
	event input.Event
	tick  int64
}

// sightings returns the presses, releases and characters of a recording.
func sightings(recording *input.Recording) (seen []sighting) {
	for tick := int64(1); tick <= recording.Steps(); tick++ {
		events, _ := recording.Step(tick)
		for _, e := range events {
			if e.Axis == 0 || e.Types() {
				seen = append(seen, sighting{e, tick})
			}
		}
	}
	return seen
}

func TestAnyTimestampsKeepEveryEventInOrderAndNoLater(t *testing.T) {
	buttons := []input.Button{input.KeyA, input.KeyD, input.MouseLeft, input.PadA}
	property.Check(t, func(r *rapid.T) {
		errs := rapid.SliceOfN(rapid.OneOf(rapid.Just(time.Duration(0)), span(-400*ms, 50*ms), span(-time.Hour, time.Hour)), 0, 7).Draw(r, "errors")
		hz, rate := rapid.Float64Range(20, 240).Draw(r, "refresh"), rapid.Float64Range(40, 1000).Draw(r, "rate")
		lags := rapid.SliceOfN(span(0, 60*ms), 1, 5).Draw(r, "lags")
		var script []scripted
		var want []input.Event
		var at time.Duration
		held := map[input.Button]bool{}
		for _, choice := range rapid.SliceOfN(rapid.IntRange(0, len(buttons)+1), 1, 30).Draw(r, "events") {
			at += span(0, 20*ms).Draw(r, "gap")
			e := input.Move(input.CursorX, float64(at))
			switch {
			case choice < len(buttons):
				b := buttons[choice]
				held[b] = !held[b]
				e = input.Event{Button: b, Down: held[b]}
				want = append(want, e)
			case choice == len(buttons):
				e = input.Type('x')
				want = append(want, e)
			}
			script = append(script, scripted{at, e})
		}

		play := func(timed bool) []sighting {
			d := &misstamping{Simulated: Simulated{Refresh: hz, script: script}, errs: errs}
			var file bytes.Buffer
			var pressedAt time.Duration = math.MinInt64
			run(t, d, Game{Update: func(f Frame) {
				if at, ok := f.Input.PressedAt(input.KeyA); ok {
					if at < pressedAt || at > f.Now {
						r.Fatalf("a press at %v follows one at %v, in a frame at %v", at, pressedAt, f.Now)
					}
					pressedAt = at
				}
				d.Spend(lags[f.Number%int64(len(lags))])
			}}, Options{Rate: rate, TimedInput: timed, Record: &file, Duration: 1600 * ms})
			return sightings(readBack(t, &file))
		}
		plain, timed := play(false), play(true)
		if len(plain) != len(want) || len(timed) != len(want) {
			r.Fatalf("%d events were sent, and steps saw %d, and %d with TimedInput", len(want), len(plain), len(timed))
		}
		for i, e := range want {
			if plain[i].event != e || timed[i].event != e || timed[i].tick > plain[i].tick {
				r.Fatalf("event %d is %v, and steps saw %v, and %v with TimedInput", i, e, plain[i], timed[i])
			}
		}
	})
}

func TestTimedRunReplays(t *testing.T) {
	d := &Simulated{Refresh: 23}
	for i := range time.Duration(20) {
		tap(d, input.KeyD, i*41*ms)
	}
	var file bytes.Buffer
	live, replayed := walker(0), walker(0)
	run(t, d, live, Options{Rate: 500, TimedInput: true, Record: &file, Duration: time.Second})
	if !bytes.HasPrefix(file.Bytes(), []byte("evenstep-recording 1\n")) {
		t.Error("the recording has another format")
	}
	run(t, &Simulated{}, replayed, Options{Replay: readBack(t, &file)})
	if replayed.Hash() != live.Hash() {
		t.Error("the replay ends elsewhere")
	}
}
