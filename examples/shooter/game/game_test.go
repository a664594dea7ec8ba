package game

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

var rerecord = flag.Bool("rerecord", false, "write testdata/latest.rec anew, after a change to the rules")

func play(t *testing.T, display *loop.Simulated, game loop.Game, options loop.Options) {
	t.Helper()
	l, err := loop.New(display, game, options)
	if err == nil {
		err = l.Run(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
}

// raid is a player who walks about, and sweeps the gun round in bursts.
func raid() *loop.Simulated {
	display := &loop.Simulated{}
	for i, key := range []input.Button{input.KeyD, input.KeyS, input.KeyD, input.KeyW, input.KeyA, input.KeyW, input.KeyA, input.KeyS} {
		at := time.Duration(i) * 2 * time.Second
		display.Send(at, input.Press(key))
		display.Send(at+time.Second/2, input.Press(input.MouseLeft))
		display.Send(at+2*time.Second, input.Release(key))
		display.Send(at+2*time.Second, input.Release(input.MouseLeft))
	}
	for i := range 160 {
		cursor := entities.AddScaled(entities.Scale(View, 0.5), entities.Rotate(mgl64.Vec2{1, 0}, float64(i)/4), 80)
		display.Send(time.Duration(i)*time.Second/10, input.Move(input.CursorX, float64(int(cursor[0]))))
		display.Send(time.Duration(i)*time.Second/10, input.Move(input.CursorY, float64(int(cursor[1]))))
	}
	return display
}

func recordedRaid(t *testing.T) *input.Recording {
	t.Helper()
	const path = "testdata/latest.rec"
	if *rerecord {
		var file bytes.Buffer
		g := New("", 1)
		options := loop.Options{Record: &file, Duration: 16 * time.Second, Settings: map[string]string{"name": "Raider", "seed": "1"}}
		play(t, raid(), loop.Game{FixedUpdate: g.Step, Hash: g.Hash, PhysicsRevision: entities.Revision}, options)
		if err := os.WriteFile(path, file.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	recording, err := input.OpenRecording(path)
	if err != nil {
		t.Fatal(err)
	}
	return recording
}

// The loop checks the hash at every step.
func TestRecordedGameIsTheSameAtAnyRefreshRate(t *testing.T) {
	for _, hz := range []float64{24, 143.86} {
		g, most := New("", 1), 0
		count := func(loop.Frame) {
			most = max(most, len(g.World.QueryCircle(nil, Centre(0, 0), 2*Side*Tile, Shot|Spore)))
		}
		play(t, &loop.Simulated{Refresh: hz}, loop.Game{FixedUpdate: g.Step, Hash: g.Hash, Draw: count}, loop.Options{Replay: recordedRaid(t)})
		if g.Score < 10 || g.Health == FullHealth || most < 200 {
			t.Errorf("%v Hz: %+v, with up to %d bullets", hz, g.Progress, most)
		}
	}
}

// raid.rec is of physics revision 2, which reported contacts in another order.
func TestReleasedRecordingNamesTheCorrectionAndPlaysToItsEnd(t *testing.T) {
	recording, err := input.OpenRecording("testdata/raid.rec")
	if err != nil {
		t.Fatal(err)
	}
	g, ticks := New("", 1), int64(0)
	step := func(s loop.Step) {
		g.Step(s)
		ticks = s.Tick
	}
	l, err := loop.New(&loop.Simulated{}, loop.Game{FixedUpdate: step, Hash: g.Hash, PhysicsRevision: entities.Revision}, loop.Options{Replay: recording})
	if err != nil {
		t.Fatal(err)
	}
	var diverged *loop.DivergedError
	if err := l.Run(t.Context()); !errors.As(err, &diverged) || !diverged.Corrected() || diverged.RecordedRevision != 2 {
		t.Errorf("got %v, want a correction since revision 2", err)
	}
	if ticks < 16*60-1 {
		t.Errorf("it stopped at tick %d", ticks)
	}
}

func TestLoadedGameGoesOnAsTheSavedOneDid(t *testing.T) {
	g := New("Zoë", 1)
	play(t, &loop.Simulated{}, loop.Game{Hash: func() uint64 { return g.Hash() }, FixedUpdate: func(s loop.Step) {
		g.Step(s)
		if s.Tick%300 == 0 {
			data, err := g.Save()
			if err == nil {
				g, err = Load(data)
			}
			if err != nil || g.Name != "Zoë" {
				t.Fatal(err)
			}
		}
	}}, loop.Options{Replay: recordedRaid(t)})
}

func TestBadSaveGameIsRefused(t *testing.T) {
	data, _ := New("", 1).Save()
	for want, bad := range map[string]string{
		"no whole": string(data[:100]),
		"format 2": strings.Replace(string(data), `"Format":1`, `"Format":2`, 1),
		"no hero":  strings.Replace(string(data), `"Hero":`, `"Hera":`, 1),
	} {
		_, err := Load([]byte(bad))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCrawlerComesOnlyWithALineOfSight(t *testing.T) {
	for _, walled := range []bool{false, true} {
		g := New("", 1)
		lair := Centre(Side/2+4, Side/2)
		crawler := g.World.AddBall(entities.Ball{Position: lair, Radius: 3, Layer: Crawler})
		if walled {
			g.World.AddBox(entities.Box{Position: Centre(Side/2+2, Side/2), Size: mgl64.Vec2{1, 1}, Layer: Rock})
		}
		play(t, &loop.Simulated{}, loop.Game{FixedUpdate: g.Step}, loop.Options{Duration: time.Second / 2})
		if stayed := crawler.Position() == lair; stayed != walled {
			t.Errorf("with a wall %v, it stayed %v", walled, stayed)
		}
	}
}
