package play

import (
	"cmp"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
	"github.com/evenstep/evenstep/loop/input"
)

type setup struct {
	scene         string
	refresh, tick float64
	mode          entities.Interpolation
	length        time.Duration
	speed         float64
	freeze        Freeze
	keys          map[time.Duration]input.Event
}

func trace(t *testing.T, s setup) (rows []framelog.Row, _ scene.Scene) {
	t.Helper()
	kind, err := scene.Find(s.scene)
	if err != nil {
		t.Fatal(err)
	}
	settings := scene.Defaults(kind)
	settings.Speed, settings.Balls = cmp.Or(s.speed, kind.Speed), 500
	p := &Play{Interpolation: s.mode, Freeze: s.freeze}
	p.Load(settings)
	display := &loop.Simulated{Refresh: s.refresh}
	for at, event := range s.keys {
		display.Send(at, event)
	}
	_, err = p.Trace(t.Context(), display, loop.Options{Rate: s.tick, Duration: cmp.Or(s.length, 5*time.Second)}, func(row framelog.Row) error {
		rows = append(rows, row)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return rows, p.Scene
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it simulates for too long for -short")
	}
}

var refreshRates = []float64{24, 30, 59.94, 60, 75, 144, 240, 500}

func TestSweepMovesEvenlyInEveryFrame(t *testing.T) {
	for _, mode := range []entities.Interpolation{entities.Linear, entities.Path, entities.Ahead} {
		for _, tick := range []float64{10, 60, 240} {
			for _, hz := range refreshRates {
				rows, _ := trace(t, setup{scene: "sweep", refresh: hz, tick: tick, mode: mode})
				restarts := 0
				for i := 1; i < len(rows); i++ {
					moved := rows[i].X - rows[i-1].X
					if moved < 0 {
						moved, restarts = moved+1280, restarts+1
					}
					if rows[i].Ticks >= 2 && rows[i-1].Ticks >= 1 && math.Abs(moved-600/hz) > 0.01 {
						t.Fatalf("%v, %v Hz, tick %v: frame %d moved %v", mode, hz, tick, i+1, moved)
					}
				}
				if restarts != 2 {
					t.Errorf("%v Hz, tick %v: started over %d times", hz, tick, restarts)
				}
			}
		}
	}
}

func TestHashAtATickIsTheSameAtEveryRefreshRate(t *testing.T) {
	skipIfShort(t)
	for _, kind := range scene.Kinds {
		for _, tick := range []float64{10, 60, 240} {
			hashes := map[int64]uint64{}
			for i, hz := range refreshRates {
				rows, _ := trace(t, setup{scene: kind.Name, refresh: hz, tick: tick, mode: Interpolations[i%4], freeze: Freeze{time.Duration(i) * 100 * time.Millisecond, time.Second}})
				for _, row := range rows {
					if hash, seen := hashes[row.Ticks]; seen && hash != row.Hash {
						t.Fatalf("%s, tick rate %v: tick %d differs at %v Hz", kind.Name, tick, row.Ticks, hz)
					}
					hashes[row.Ticks] = row.Hash
				}
			}
			if moves := hashes[10] != hashes[20]; moves == (kind.Name == "player" || kind.Name == "flash") {
				t.Errorf("%s: the hash does not follow the state", kind.Name)
			}
		}
	}
}

func TestBallIsWhereItWouldHaveBeenAfterAFreeze(t *testing.T) {
	plain, _ := trace(t, setup{scene: "bounce"})
	frozen, _ := trace(t, setup{scene: "bounce", freeze: Freeze{time.Second, 500 * time.Millisecond}})
	if got, want := frozen[30], plain[90]; got.Steps != 61 || got.X != want.X || got.Y != want.Y {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestBounceKeepsItsBoxAndItsHeightForAnHour(t *testing.T) {
	skipIfShort(t)
	for _, speed := range []float64{700, 100_000} {
		rows, s := trace(t, setup{scene: "bounce", length: time.Hour, speed: speed, mode: entities.Path})
		for _, row := range rows {
			if !(row.X > 35.999 && row.X < 1244.001 && row.Y > 35.999 && row.Y < 684.001) {
				t.Fatalf("speed %v: %+v", speed, row)
			}
		}
		ball := s.(*scene.Bounce).Body
		rise := func(speed float64) float64 { return speed * speed / (2 * 900) }
		peak := 684 - ball.Position()[1] + rise(ball.Velocity()[1])
		if want := 344 + rise(0.6*speed); math.Abs(peak/want-1) > 1e-6 {
			t.Errorf("speed %v: it peaks at %v, want %v", speed, peak, want)
		}
	}
}

func TestPathAtTenStepsFollowsAThousand(t *testing.T) {
	fine, _ := trace(t, setup{scene: "bounce", refresh: 1000, tick: 1000, length: 6 * time.Second})
	worst := map[entities.Interpolation]float64{}
	for _, mode := range []entities.Interpolation{entities.Path, entities.Linear} {
		coarse, _ := trace(t, setup{scene: "bounce", refresh: 500, tick: 10, mode: mode, length: 5100 * time.Millisecond})
		for _, row := range coarse[50:] {
			want := fine[row.Animation.Round(time.Millisecond).Milliseconds()]
			worst[mode] = max(worst[mode], math.Hypot(row.X-want.X, row.Y-want.Y))
		}
	}
	if t.Log(worst); worst[entities.Path] > 0.5 || worst[entities.Linear] < 10 {
		t.Error("path should stay within 0.5 units, where linear strays")
	}
}

func TestThrowLandsAlikeAfterAFreezeAndTheVariableStepDoesNot(t *testing.T) {
	rows, s := trace(t, setup{scene: "throw", length: 3500 * time.Millisecond})
	plain := s.(*scene.Throw)
	hit := slices.IndexFunc(rows[2:], func(row framelog.Row) bool {
		before := rows[row.Frame-3 : row.Frame-1]
		return before[1].Y > before[0].Y && row.Y < before[1].Y
	})
	if at := rows[hit+2]; at.Animation < 500*time.Millisecond || at.Animation > 1500*time.Millisecond || at.Y > 560 {
		t.Errorf("the first bounce is %+v", at)
	}
	_, s = trace(t, setup{scene: "throw", length: 3500 * time.Millisecond, freeze: Freeze{time.Second, 500 * time.Millisecond}})
	frozen := s.(*scene.Throw)
	if !frozen.Trajectory.Landed || frozen.Trajectory.Landing != plain.Trajectory.Landing || len(frozen.Trajectory.Marks) != len(plain.Trajectory.Marks)-60 {
		t.Errorf("it landed at %v, and at %v after a freeze", plain.Trajectory.Landing, frozen.Trajectory.Landing)
	}
	if variable := frozen.VariableStepTrajectory; !variable.Landed || math.Abs(variable.Landing-frozen.Trajectory.Landing) < 100 {
		t.Errorf("the variable-step ball landed at %v", variable.Landing)
	}
}

func TestPlayerMovesAt42(t *testing.T) {
	const ms, diagonal = time.Millisecond, 42 / math.Sqrt2
	press, release := input.Press, input.Release
	for name, c := range map[string]struct {
		keys map[time.Duration]input.Event
		x, y float64
	}{
		"right":         {map[time.Duration]input.Event{0: press(input.KeyD)}, 42, 0},
		"two ways up":   {map[time.Duration]input.Event{0: press(input.KeyW), ms: press(input.KeyUp)}, 0, -42},
		"diagonal":      {map[time.Duration]input.Event{0: press(input.KeyLeft), ms: press(input.KeyS)}, -diagonal, diagonal},
		"opposite":      {map[time.Duration]input.Event{0: press(input.KeyA), ms: press(input.KeyRight)}, 0, 0},
		"one is let go": {map[time.Duration]input.Event{0: press(input.KeyA), ms: press(input.KeyD), 200 * ms: release(input.KeyA)}, 42, 0},
	} {
		for _, hz := range []int{24, 60, 144} {
			rows, _ := trace(t, setup{scene: "player", refresh: float64(hz), length: 1500 * ms, keys: c.keys})
			from, to := rows[len(rows)-1-hz], rows[len(rows)-1]
			if math.Hypot(to.X-from.X-c.x, to.Y-from.Y-c.y) > 1e-3 || math.Hypot(rows[0].X-150, rows[0].Y-75) > 42.0/60 {
				t.Errorf("%s at %d Hz: moved %v, %v in a second", name, hz, to.X-from.X, to.Y-from.Y)
			}
		}
	}
}

func TestRivalCoversGroundByTheFrame(t *testing.T) {
	keys := map[time.Duration]input.Event{time.Second: input.Press(input.KeyD), 2 * time.Second: input.Release(input.KeyD)}
	for _, hz := range []float64{30, 60, 144} {
		_, s := trace(t, setup{scene: "player", refresh: hz, keys: keys})
		if moved := s.(*scene.Player).Rival[0] - 150; math.Abs(moved-42*hz/60) > 1.5 {
			t.Errorf("%v Hz: it moved %v in a second", hz, moved)
		}
	}
}

func TestVariableStepLaneSinksAsItsNoteSays(t *testing.T) {
	highest := math.Inf(1)
	for length := 10 * time.Second; length < 11*time.Second; length += 50 * time.Millisecond {
		_, s := trace(t, setup{scene: "lanes", length: length})
		highest = min(highest, s.(*scene.Lanes).Lanes[4].Position[1])
	}
	if start := scene.LaneRadius + 2.0; highest < start+20 {
		t.Errorf("it started at %v, and after ten seconds still rises to %v", start, highest)
	}
}

func TestLanesMeasureWhatSetsThemApart(t *testing.T) {
	_, s := trace(t, setup{scene: "lanes", refresh: 100, tick: 10})
	lanes := s.(*scene.Lanes).Lanes
	// With no interpolation, nine frames in ten are 10 ms short and the tenth is 90 ms long.
	if math.Abs(lanes[0].Error-0.018) > 0.002 || max(lanes[1].Error, lanes[2].Error, lanes[3].Error, lanes[4].Error) > 1e-6 {
		t.Errorf("%+v", lanes)
	}
	if lanes[2].PositionError > 1e-3 || min(lanes[1].PositionError, lanes[3].PositionError, lanes[4].PositionError) < 0.3 {
		t.Errorf("%+v", lanes)
	}
}

func TestNoInterpolationNeverLooksTheMostAccurate(t *testing.T) {
	for _, tick := range []float64{10, 20, 60, 120, 240} {
		for _, hz := range refreshRates {
			_, s := trace(t, setup{scene: "lanes", refresh: hz, tick: tick, length: 2 * time.Second})
			lanes := s.(*scene.Lanes).Lanes
			off, linear, path := lanes[0], lanes[1], lanes[2]
			// Where each frame ends on a step, all three draw exact positions, and tie.
			const unseen = 0.001
			if off.PositionError+unseen < max(linear.PositionError, path.PositionError) || off.Error+1e-6 < max(linear.Error, path.Error) {
				t.Errorf("%v steps a second at %v Hz: %+v", tick, hz, lanes[:3])
			}
		}
	}
}

// lagging plays a scene whose frames take 20 ms on a 60 Hz desktop that gives presentation feedback.
func lagging(t *testing.T, name string, options loop.Options) (rows []framelog.Row, _ scene.Scene) {
	t.Helper()
	kind, _ := scene.Find(name)
	p := &Play{Lag: Lag{20 * time.Millisecond, 20 * time.Millisecond}}
	p.Load(scene.Defaults(kind))
	options.Duration = 5 * time.Second
	_, err := p.Trace(t.Context(), &loop.Simulated{ShowTimes: true, Queue: 1}, options, func(row framelog.Row) error {
		rows = append(rows, row)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return rows, p.Scene
}

func TestLogAndLanesMeasureAgainstPresentationTimes(t *testing.T) {
	// Unaimed, four frames in five are shown 3.3 ms short of their 20, and the fifth 13.3 ms long.
	for noAim, want := range map[bool]float64{false: 0, true: 16.0 / 3} {
		rows, s := lagging(t, "lanes", loop.Options{NoAim: noAim})
		var logged float64
		for _, row := range rows[len(rows)-100:] {
			logged += math.Abs(framelog.Milliseconds(row.AnimationError)) / 100
			if refreshes := row.DisplayChange.Seconds() * 60; math.Abs(refreshes-1) > 1e-6 && math.Abs(refreshes-2) > 1e-6 {
				t.Fatalf("%+v", row)
			}
		}
		if shown := 1000 * s.(*scene.Lanes).Lanes[1].Error; math.Abs(logged-want) > 0.01 || math.Abs(shown-want) > want/3+0.01 {
			t.Errorf("NoAim %v: the log has %.3f ms and the lane %.3f, want %.3f", noAim, logged, shown, want)
		}
	}
}

func TestNoPacingChangesAHash(t *testing.T) {
	hashes := map[int64]uint64{}
	for _, pacing := range Pacings {
		for _, limit := range []float64{0, 24} {
			rows, _ := lagging(t, "throw", loop.Options{Pacing: pacing, MaxFPS: limit})
			for _, row := range rows {
				if hash, seen := hashes[row.Ticks]; seen && hash != row.Hash {
					t.Fatalf("%v, cap %v: tick %d differs", pacing, limit, row.Ticks)
				}
				hashes[row.Ticks] = row.Hash
			}
		}
	}
}

func TestFlashAnswersInTheFrameThatReadsTheKeyWithoutAStep(t *testing.T) {
	for _, button := range []input.Button{input.KeyD, input.KeySpace, input.MouseLeft} {
		kind, _ := scene.Find("flash")
		p, display := &Play{}, &loop.Simulated{Refresh: 100}
		p.Load(scene.Defaults(kind))
		display.Send(95*time.Millisecond, input.Press(button))
		display.Send(125*time.Millisecond, input.Release(button))
		var lit []int64
		l, _ := loop.New(display, p.Game(Hooks{After: func(f loop.Frame) {
			if p.Scene.(*scene.Flash).Lit {
				lit = append(lit, f.Number)
			}
		}}), loop.Options{Rate: 1, Duration: 500 * time.Millisecond})
		if err := l.Run(t.Context()); err != nil || !slices.Equal(lit, []int64{10, 11, 12}) {
			t.Errorf("button %d lit frames %v; %v", button, lit, err)
		}
	}
}

func TestFlashTimesAKeyFromItsTimestampToTheScreen(t *testing.T) {
	const ms = time.Millisecond
	kind, _ := scene.Find("flash")
	p, display := &Play{}, &loop.Simulated{Refresh: 100, ShowTimes: true}
	p.Load(scene.Defaults(kind))
	display.Send(1002*ms, input.Press(input.KeySpace))
	display.Send(1003*ms, input.Press(input.KeyD))
	display.Send(1102*ms, input.Release(input.KeyD))
	display.Send(1103*ms, input.Release(input.KeySpace))
	lit := map[int64]bool{}
	var changes []time.Duration
	l, _ := loop.New(display, p.Game(Hooks{
		After: func(f loop.Frame) { lit[f.Number] = p.Scene.(*scene.Flash).Lit },
		Shown: func(s loop.Shown) {
			if lit[s.Frame] != lit[s.Frame-1] {
				changes = append(changes, s.At)
			}
		},
	}), loop.Options{Duration: 2 * time.Second})
	if err := l.Run(t.Context()); err != nil || len(changes) != 2 {
		t.Fatal(changes, err)
	}
	on, off := changes[0]-1002*ms, changes[1]-1103*ms
	if got := p.Scene.(*scene.Flash).Latency; got != (scene.KeyLatency{Count: 2, Last: off, Total: on + off, ShowTimes: loop.Measured}) {
		t.Errorf("%+v, and the lamp changed after %v and %v", got, on, off)
	}
}
