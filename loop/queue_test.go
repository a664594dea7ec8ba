package loop

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

func tap(d *Simulated, b input.Button, at time.Duration) {
	d.Send(at, input.Press(b))
	d.Send(at+2*ms, input.Release(b))
}

type tally struct{ pressed, released, held int }

func (c *tally) count(s *input.State, b input.Button) {
	for counter, seen := range map[*int]bool{&c.pressed: s.Pressed(b), &c.released: s.Released(b), &c.held: s.Held(b)} {
		if seen {
			*counter++
		}
	}
}

func TestEveryTapReachesExactlyOneStep(t *testing.T) {
	for _, hz := range []float64{1, 20, 240} {
		for _, spacing := range []time.Duration{4 * ms, 37 * ms} {
			d := &Simulated{Refresh: hz}
			for i := range 100 {
				tap(d, input.KeySpace, time.Duration(i)*spacing)
			}
			var seen tally
			run(t, d, Game{FixedUpdate: func(s Step) { seen.count(s.Input, input.KeySpace) }}, Options{Duration: 8 * time.Second})
			if seen.pressed != 100 || seen.released != 100 {
				t.Errorf("%v Hz, a tap every %v: %+v", hz, spacing, seen)
			}
		}
	}
}

func TestPressAtTheEndOfAFreezeReachesOnlyItsLastStep(t *testing.T) {
	d := &Simulated{}
	d.Send(1490*ms, input.Press(input.KeyD))
	var seen tally
	var after Frame
	game := freezeAt(d, 500*ms, time.Second, &after)
	game.FixedUpdate = func(s Step) { seen.count(s.Input, input.KeyD) }
	run(t, d, game, Options{Duration: 1500 * ms})
	if after.Steps != 61 || seen != (tally{pressed: 1, held: 1}) {
		t.Errorf("%+v in %d steps", seen, after.Steps)
	}
}

func TestTapsDuringAPauseBelongToUpdate(t *testing.T) {
	d := &Simulated{}
	tap(d, input.KeyEnter, 200*ms)
	d.Send(50*ms, input.Press(input.KeyA))
	d.Send(300*ms, input.Release(input.KeyA))
	d.Send(300*ms, input.Press(input.KeyD))
	var menu, enter, a, right tally
	run(t, d, Game{
		FixedUpdate: func(s Step) {
			enter.count(s.Input, input.KeyEnter)
			a.count(s.Input, input.KeyA)
			right.count(s.Input, input.KeyD)
		},
		Update: func(f Frame) {
			menu.count(f.Input, input.KeyEnter)
			f.Loop.SetPaused(f.Now > 100*ms && f.Now < 500*ms)
		},
	}, Options{Duration: time.Second})
	if menu.pressed != 1 || enter != (tally{}) || a.released != 1 || right.pressed != 1 {
		t.Errorf("menu %+v; steps: Enter %+v, A %+v, D %+v", menu, enter, a, right)
	}
}

func TestAxesKeepTheirValueAndTheWheelAddsUp(t *testing.T) {
	d := &Simulated{Refresh: 240}
	for i := range 50 {
		d.Send(time.Duration(i)*3*ms, input.Move(input.Wheel, 1))
		d.Send(time.Duration(i)*3*ms, input.Move(input.PadLeftX.OnPad(2), float64(i)/49))
	}
	var turned, stick, other float64
	run(t, d, Game{FixedUpdate: func(s Step) {
		turned += s.Input.Axis(input.Wheel)
		stick, other = s.Input.Axis(input.PadLeftX.OnPad(2)), s.Input.Axis(input.PadLeftX)
	}}, Options{Duration: time.Second})
	if turned != 50 || stick != 1 || other != 0 {
		t.Error(turned, stick, other)
	}
}

// walker is a game whose state depends on when each input came.
func walker(faultAt int64) Game {
	x := 1.0
	return Game{
		FixedUpdate: func(s Step) {
			x += float64(s.Tick)*s.Input.Direction(input.KeyA, input.KeyD) + s.Input.Cursor()[0]
			if s.Tick == faultAt {
				x++
			}
		},
		Hash: func() uint64 { return math.Float64bits(x) },
	}
}

func TestReplayRepeatsARunAndNamesWhereItDiverges(t *testing.T) {
	d := &Simulated{Refresh: 47}
	tap(d, input.KeyD, 300*ms)
	d.Send(400*ms, input.Move(input.CursorX, 0.1))
	d.Send(700*ms, input.Press(input.KeyA))
	var file bytes.Buffer
	original := walker(0)
	run(t, d, original, Options{Rate: 50, Record: &file, Duration: 2 * time.Second})
	recording, err := input.ReadRecording(&file)
	if err != nil {
		t.Fatal(err)
	}

	for _, hz := range []float64{7, 144} {
		live := &Simulated{Refresh: hz}
		live.Send(0, input.Press(input.KeyD))
		game := walker(0)
		last := run(t, live, game, Options{Replay: recording})
		if last.Tick != 100 || game.Hash() != original.Hash() {
			t.Errorf("%v Hz: another state after %d steps", hz, last.Tick)
		}
	}

	l, _ := New(&Simulated{}, walker(73), Options{Replay: recording})
	diverged, ok := errors.AsType[*DivergedError](l.Run(t.Context()))
	if !ok || diverged.Tick != 73 {
		t.Errorf("got %v, want divergence at tick 73", diverged)
	}
}

// slowFrame sends events during one frame of 200 ms, and returns the states that steps and frames then saw.
func slowFrame(t *testing.T, events ...input.Event) (steps, frames []input.State) {
	t.Helper()
	d := &Simulated{}
	for _, e := range events {
		d.Send(600*ms, e)
	}
	run(t, d, Game{
		FixedUpdate: func(s Step) { steps = append(steps, *s.Input) },
		Update: func(f Frame) {
			frames = append(frames, *f.Input)
			if f.Number == 30 {
				d.Spend(200 * ms)
			}
		},
	}, Options{Duration: time.Second})
	return steps, frames
}

func TestClickIsSeenWhereAndHowItWasMade(t *testing.T) {
	x, y := func(v float64) input.Event { return input.Move(input.CursorX, v) }, input.Move(input.CursorY, 7)
	left, right, shift := input.MouseLeft, input.MouseRight, input.KeyLeftShift
	steps, frames := slowFrame(t,
		x(50), x(100), input.Press(shift), input.Press(left), input.Release(shift), x(200), input.Release(left),
		y, x(300), input.Press(right), input.Release(right), x(500))
	for _, states := range [][]input.State{steps, frames} {
		var seen []string
		for _, s := range states {
			if s.Pressed(left) || s.Released(left) || s.Pressed(right) {
				seen = append(seen, fmt.Sprint(s.Cursor(), s.Held(shift), s.Released(right)))
			}
		}
		got := fmt.Sprint(seen, states[len(states)-1].Cursor())
		if got != "[[100 0] true false [200 0] false false [300 7] false true] [500 7]" {
			t.Error(got)
		}
	}
}

func TestOnlyAClickHoldsOtherEventsBack(t *testing.T) {
	for _, events := range [][]input.Event{
		{input.Press(input.KeyA), input.Press(input.PadA), input.Move(input.CursorX, 1), input.Release(input.KeyA), input.Press(input.KeyZ)},
		{input.Press(input.PadA), input.Press(input.MouseLeft), input.Move(input.PadLeftX, 1), input.Release(input.PadA), input.Press(input.KeyZ)},
	} {
		steps, _ := slowFrame(t, events...)
		i := slices.IndexFunc(steps, func(s input.State) bool { return s.Pressed(input.PadA) })
		if !steps[i].Pressed(input.KeyZ) {
			t.Errorf("%v did not reach one step", events)
		}
	}
}

func TestUpdateSeesAFramesTapsAtOnceAndStepsOneByOne(t *testing.T) {
	a := input.KeyA
	steps, frames := slowFrame(t, input.Press(a), input.Release(a), input.Press(a), input.Release(a))
	var inSteps, inFrames tally
	for _, s := range steps {
		inSteps.count(&s, a)
	}
	for _, s := range frames {
		inFrames.count(&s, a)
	}
	if inSteps != (tally{2, 2, 0}) || inFrames != (tally{1, 1, 0}) {
		t.Errorf("%+v in steps, %+v in frames", inSteps, inFrames)
	}
}

func unstamped(events ...input.Event) []stamped {
	return new(stamper).stamp(Status{Events: events}, 0, 0)
}

func TestEachReleaseReachesAStepOfItsOwn(t *testing.T) {
	q := queue{forSteps: true}
	q.seed([]input.Event{input.Press(input.KeyA)})
	q.push(unstamped(input.Release(input.KeyA), input.Press(input.KeyA), input.Release(input.KeyA)), false)
	if first := len(q.take(afterAll)); first != 2 {
		t.Errorf("%d events in the first step", first)
	}
}

func TestMovesDoNotPileUp(t *testing.T) {
	var q queue
	for i := range 100 {
		q.push(unstamped(input.Move(input.CursorX, float64(i)), input.Move(input.CursorY, 1)), true)
	}
	if len(q.events) != 2 || q.events[0].Value != 99 {
		t.Error(q.events)
	}
}

func TestPauseKeepsWhatCameBeforeItAndDropsTheWheel(t *testing.T) {
	var q queue
	q.push(unstamped(input.Press(input.KeyA)), false)
	q.push(unstamped(input.Move(input.Wheel, 1), input.Release(input.KeyA), input.Press(input.KeyB), input.Press(input.KeyB)), true)
	q.take(afterAll)
	if !q.state.Pressed(input.KeyA) || !q.state.Held(input.KeyB) || q.state.Axis(input.Wheel) != 0 {
		t.Errorf("%+v", q.state)
	}
}

func TestInputWhileTheGameStandsStillIsNotPlayedLater(t *testing.T) {
	// Each stands still from 1 s to 2 s.
	for name, c := range map[string]struct {
		hide     bool
		update   func(*Simulated, Frame)
		inFrames int
	}{
		"minimised": {true, func(*Simulated, Frame) {}, 0},
		"suspended": {false, func(d *Simulated, f Frame) {
			if f.Now == time.Second {
				d.Spend(time.Second)
			}
		}, 1},
		"at a time scale of 0": {false, func(_ *Simulated, f Frame) { _ = f.Loop.SetTimeScale(float64(1 - f.Now/time.Second%2)) }, 3},
	} {
		d := &minimised{}
		d.Send(500*ms, input.Press(input.KeyW))
		d.Send(1100*ms, input.Release(input.KeyW))
		d.Send(1500*ms, input.Press(input.PadB))
		for _, at := range []time.Duration{1200 * ms, 1400 * ms, 1700 * ms} {
			d.Send(at, input.Press(input.PadA))
			d.Send(at+150*ms, input.Release(input.PadA))
		}
		var display Display = &d.Simulated
		if c.hide {
			display = d
		}
		var tapped, inFrames, w, b tally
		run(t, display, Game{
			FixedUpdate: func(s Step) {
				tapped.count(s.Input, input.PadA)
				w.count(s.Input, input.KeyW)
				b.count(s.Input, input.PadB)
			},
			Update: func(f Frame) {
				inFrames.count(f.Input, input.PadA)
				c.update(&d.Simulated, f)
			},
		}, Options{Duration: 2900 * ms, MaxCatchUp: 500 * ms})
		if tapped != (tally{}) || inFrames.pressed != c.inFrames || w.released != 1 || b.pressed != 1 {
			t.Errorf("%s: taps %+v in steps and %+v in frames; W %+v; B %+v", name, tapped, inFrames, w, b)
		}
	}
}

func TestTapsReachAGameThatRunsHidden(t *testing.T) {
	d := &minimised{}
	tap(&d.Simulated, input.PadA, 1500*ms)
	var seen tally
	run(t, d, Game{FixedUpdate: func(s Step) { seen.count(s.Input, input.PadA) }}, Options{Duration: 3 * time.Second, RunHidden: true})
	if seen.pressed != 1 {
		t.Errorf("%+v", seen)
	}
}

// reused is a display on which another loop ran, and left a key held and the cursor somewhere.
type reused struct{ Simulated }

func (r *reused) Poll(redraw func()) Status {
	status := r.Simulated.Poll(redraw)
	status.Standing = []input.Event{input.Press(input.KeyD), input.Move(input.CursorX, 40)}
	return status
}

func TestNewLoopStartsFromHowTheDevicesAre(t *testing.T) {
	d := &reused{}
	d.Send(500*ms, input.Release(input.KeyD))
	var steps, frames tally
	last := run(t, d, Game{
		FixedUpdate: func(s Step) { steps.count(s.Input, input.KeyD) },
		Update:      func(f Frame) { frames.count(f.Input, input.KeyD) },
	}, Options{Duration: time.Second})
	if want := (tally{released: 1, held: 29}); steps != want || frames != want || last.Input.Cursor()[0] != 40 {
		t.Errorf("%+v in steps, %+v in frames", steps, frames)
	}

	var file bytes.Buffer
	original, replayed := walker(0), walker(0)
	run(t, &reused{}, original, Options{Duration: time.Second, Record: &file})
	recording, err := input.ReadRecording(&file)
	if err != nil {
		t.Fatal(err)
	}
	run(t, &Simulated{}, replayed, Options{Replay: recording})
	// 1, and in each of 60 steps its number and the cursor's 40.
	if want := math.Float64bits(1 + 60*61/2 + 60*40); original.Hash() != want || replayed.Hash() != want {
		t.Error("the recording lacks what was already held")
	}
	run(t, &reused{}, walker(0), Options{Replay: record(t, walker(0))})
}
