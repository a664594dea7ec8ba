package loop

import (
	"bytes"
	"errors"
	"math"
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
		if last := run(t, live, game, Options{Replay: recording}); last.Tick != 100 || game.Hash() != original.Hash() {
			t.Errorf("%v Hz: another state after %d steps", hz, last.Tick)
		}
	}

	l, _ := New(&Simulated{}, walker(73), Options{Replay: recording})
	if diverged, ok := errors.AsType[*DivergedError](l.Run(t.Context())); !ok || diverged.Tick != 73 {
		t.Errorf("got %v, want divergence at tick 73", diverged)
	}
}
