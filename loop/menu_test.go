package loop

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop/input"
)

func readBack(t *testing.T, file *bytes.Buffer) *input.Recording {
	t.Helper()
	recording, err := input.ReadRecording(file)
	if err != nil || recording.Cut {
		t.Fatalf("%+v, %v", recording, err)
	}
	return recording
}

func TestTypingReachesStepsFramesAndAReplayWhole(t *testing.T) {
	text := strings.Repeat("aab ü", 30) // It comes in one poll, and is more than a state holds.
	for _, hz := range []float64{13, 240} {
		d := &Simulated{Refresh: hz}
		for _, r := range text {
			d.Send(100*ms, input.Type(r))
		}
		tap(d, input.KeyBackspace, 100*ms)
		var stepped, framed string
		game := Game{
			FixedUpdate: func(s Step) { stepped = s.Input.Edit(stepped, 1000) },
			Update:      func(f Frame) { framed += f.Input.Typed() },
		}
		var file bytes.Buffer
		run(t, d, game, Options{Duration: time.Second, Record: &file})
		live := stepped
		stepped = ""
		run(t, &Simulated{}, game, Options{Replay: readBack(t, &file)})
		want := strings.TrimSuffix(text, "ü")
		if live != want || stepped != want || framed != text {
			t.Errorf("%v Hz: steps saw %q, a replay %q, and frames %q", hz, live, stepped, framed)
		}
	}
}

func TestMotionIsSummedAndWhatAPauseSawIsNotTheGames(t *testing.T) {
	d := &Simulated{Refresh: 240}
	for i := range 100 {
		d.Send(time.Duration(i)*ms, input.Move(input.MotionX, 2))
	}
	d.Send(300*ms, input.Move(input.MotionX, 1000))
	d.Send(300*ms, input.Type('x'))
	moved, typed := 0.0, ""
	run(t, d, Game{
		FixedUpdate: func(s Step) { moved, typed = moved+s.Input.Axis(input.MotionX), typed+s.Input.Typed() },
		Update:      func(f Frame) { f.Loop.SetPaused(f.Now > 200*ms && f.Now < 400*ms) },
	}, Options{Duration: time.Second})
	if moved != 200 || typed != "" {
		t.Errorf("steps saw %v units and %q", moved, typed)
	}
}

func TestClickOnResumeDoesNotFire(t *testing.T) {
	d := &Simulated{}
	d.Send(200*ms, input.Press(input.MouseLeft))
	d.Send(400*ms, input.Release(input.MouseLeft))
	tap(d, input.MouseLeft, 600*ms)
	var fire tally
	run(t, d, Game{
		FixedUpdate: func(s Step) { fire.count(s.Input, input.MouseLeft) },
		Update: func(f Frame) {
			if f.Number == 1 {
				f.Loop.SetPaused(true)
			} else if f.Loop.Paused() && f.Input.Consume(input.MouseLeft) {
				f.Loop.SetPaused(f.Input.Pressed(input.MouseLeft))
			}
		},
	}, Options{Duration: time.Second})
	if fire.pressed != 1 || fire.released != 1 || fire.held > 1 {
		t.Errorf("steps should see only the later click: %+v", fire)
	}
}

func TestPressIsConsumedWhileTheGameRuns(t *testing.T) {
	for _, hz := range []float64{20, 60, 240} {
		var seen tally
		typed := ""
		play := func(game Game) {
			d := &Simulated{Refresh: hz}
			d.Send(200*ms, input.Press(input.KeyM))
			d.Send(200*ms, input.Type('m'))
			game.FixedUpdate = func(s Step) { seen.count(s.Input, input.KeyM); typed += s.Input.Typed() }
			run(t, d, game, Options{Duration: time.Second})
		}
		play(Game{Intercept: func(in *input.State) { in.Consume(input.KeyM) }})
		if seen != (tally{}) || typed != "" {
			t.Errorf("%v Hz, before the steps: %+v, %q", hz, seen, typed)
		}
		play(Game{Update: func(f Frame) { f.Input.Consume(input.KeyM) }})
		if seen.held > 1 {
			t.Errorf("%v Hz: it stays held after Update took it: %+v", hz, seen)
		}
	}
}

func TestRecordingThatStartsAfterAMenuReplaysItsTicksAndHeldKeys(t *testing.T) {
	type sight struct {
		tick  int64
		input input.State
	}
	for _, inStep := range []bool{false, true} {
		d := &Simulated{Refresh: 23}
		d.Send(100*ms, input.Press(input.KeyD))
		d.Send(150*ms, input.Move(input.CursorX, 5))
		d.Send(600*ms, input.Release(input.KeyD))
		var file, again bytes.Buffer
		var live, replayed []sight
		var l *Loop
		recording := false
		start := func(now bool) {
			if now && live == nil && !recording {
				recording = l.StartRecording(&file, map[string]string{"name": "Zoë"}) == nil
			}
		}
		run(t, d, Game{
			FixedUpdate: func(s Step) {
				if recording {
					live = append(live, sight{s.Tick, *s.Input})
				}
				start(inStep && s.Tick == 20)
			},
			Update: func(f Frame) {
				l = f.Loop
				start(f.Now > 400*ms)
				if recording && (l.SetRate(10) == nil || l.StartRecording(io.Discard, nil) == nil) {
					t.Error("the rate changed, or a second recording began")
				}
				if f.Now > 800*ms {
					recording = l.StopRecording() != nil
				}
			},
		}, Options{Duration: time.Second})
		written := slices.Clone(file.Bytes())
		replay := readBack(t, &file)
		game := Game{FixedUpdate: func(s Step) { replayed = append(replayed, sight{s.Tick, *s.Input}) }}
		run(t, &Simulated{}, game, Options{Replay: replay, Record: &again, Settings: replay.Settings})
		if len(live) < 20 || !live[0].input.Held(input.KeyD) || !slices.Equal(live, replayed) || !bytes.Equal(written, again.Bytes()) {
			t.Errorf("in a step %v: %d steps live and %d replayed\n%s\n%s", inStep, len(live), len(replayed), written, &again)
		}
	}
}

func TestConsumedKeyTypesNothingUntilItIsPressedAgain(t *testing.T) {
	for _, delay := range []time.Duration{0, 30 * ms} { // An input method delivers the character late.
		for _, consumer := range []string{"Intercept", "each for itself"} {
			d := &Simulated{}
			stroke := func(at time.Duration, key input.Event, character rune) {
				d.Send(at, key)
				d.Send(at+delay, input.Type(character))
			}
			stroke(100*ms, input.Press(input.KeyT), 't')
			stroke(200*ms, input.Repeat(input.KeyT), 't')
			stroke(300*ms, input.Press(input.KeyA), 'a')
			d.Send(400*ms, input.Release(input.KeyT))
			stroke(500*ms, input.Press(input.KeyT), 'T')
			stroke(600*ms, input.Repeat(input.KeyT), 'T')
			d.Send(700*ms, input.Press(input.KeyBackspace))
			d.Send(800*ms, input.Repeat(input.KeyBackspace))
			consume := func(who string, in *input.State) {
				if who == consumer {
					_ = d.Now() < 400*ms && in.Consume(input.KeyT) || in.Consume(input.KeyBackspace)
				}
			}
			var stepped, framed string
			run(t, d, Game{
				Intercept:   func(in *input.State) { consume("Intercept", in) },
				FixedUpdate: func(s Step) { consume("each for itself", s.Input); stepped = s.Input.Edit(stepped, 9) },
				Update:      func(f Frame) { consume("each for itself", f.Input); framed = f.Input.Edit(framed, 9) },
			}, Options{Duration: time.Second})
			if stepped != "aTT" || framed != "aTT" {
				t.Errorf("%s, %v late: steps saw %q, and frames %q", consumer, delay, stepped, framed)
			}
		}
	}
}
