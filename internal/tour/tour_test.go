package tour

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

// The lessons, by their place in the tour.
const (
	wrongSpeed = iota
	twoClocks
	freeze
	interpolation
	timer
	aiming
)

const (
	ms = time.Millisecond
	// glance is long enough on each lesson for the refresh rate to be measured.
	glance = 2 * time.Second
)

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

// holds reports whether a viewer saw what a lesson's text promises.
func holds(lesson int, hz float64, trials [2]seen) bool {
	first, second := trials[0], trials[1]
	speed := func(s seen) float64 { return s.perSecond(func(p picture) float64 { return p.x }) }
	rivalSpeed := func(s seen) float64 { return s.perSecond(func(p picture) float64 { return p.rival }) }
	hasFrameOf := func(s seen, least, most int) bool {
		return slices.ContainsFunc(s.pictures, func(p picture) bool { return p.steps >= least && p.steps <= most })
	}
	switch lesson {
	case wrongSpeed:
		return near(speed(first), 120, 1.5) && near(speed(second), 120, 1.5) &&
			near(rivalSpeed(first), 2*first.fps(), 1) && near(rivalSpeed(second), 60, 1) && rivalSpeed(first) > 75
	case twoClocks:
		return near(first.stepRate(), 20, 0.5) && near(second.stepRate(), 20, 0.5) && near(second.fps(), 10, 0.2) &&
			hasFrameOf(first, 0, 0) && hasFrameOf(first, 1, 1) && hasFrameOf(second, 2, 3)
	case freeze:
		plain, frozen := first.scene.(*scene.Throw), second.scene.(*scene.Throw)
		// A driver's queue spreads the second's 60 steps over the first few frames.
		caughtUp := 0
		for _, p := range second.pictures[:5] {
			caughtUp += p.steps
		}
		return plain.Trajectory.Landing > 0 && plain.Trajectory.Landing == frozen.Trajectory.Landing && caughtUp >= 60 &&
			plain.VariableStepTrajectory.Landing-frozen.VariableStepTrajectory.Landing > 300
	case interpolation:
		return first.judder() > 5 && second.judder() < first.judder()/4 && first.fps() > 2*first.stepRate()
	case timer:
		return first.repeats(hz) == 0 && first.judder() < 0.01 && near(second.repeats(hz), 2, 0.7) && second.judder() > 0.05
	default:
		return first.judder() > 0.5 && second.judder() < first.judder()/2 && second.fps() < first.fps() && first.fps() < hz
	}
}

func TestEveryLessonIsTrueAt60And144Hz(t *testing.T) {
	for name, d := range map[string]desktop{
		"feedback":               {},
		"feedback, with a queue": {Simulated: loop.Simulated{Queue: 1, Deadline: 2 * ms}},
		"no feedback":            {silent: true},
	} {
		for _, d.Refresh = range []float64{59.94, 60, 144} {
			for lesson := range Lessons {
				d.cost = ms
				trials, tour := watch(t, d, lesson, glance)
				if !holds(lesson, d.Refresh, trials) || strings.HasPrefix(tour.Obstacle(), cannotShow) {
					t.Errorf("%s at %v Hz: %q does not hold. %s\n%+v", name, d.Refresh, tour.Lesson().Title, tour.Obstacle(), tour.results)
				}
			}
		}
	}
}

func TestTourSaysWhatADesktopCannotShow(t *testing.T) {
	vrr := loop.Simulated{VariableRefresh: true}
	for _, c := range []struct {
		desktop desktop
		lesson  int
		want    string
	}{
		{desktop{silent: true, ignoresVSync: true}, timer, noVSync},
		{desktop{silent: true, ignoresVSync: true}, aiming, noVSync},
		{desktop{silent: true, ignoresVSync: true}, interpolation, ""},
		{desktop{Simulated: vrr}, timer, followsGame},
		{desktop{Simulated: vrr, silent: true}, timer, unconfirmed},
		{desktop{Simulated: loop.Simulated{Queue: 1}, silent: true}, aiming, noFeedback},
		{desktop{cost: 30 * ms}, wrongSpeed, tooSlow},
		{desktop{cost: 90 * ms}, twoClocks, tooSlow},
		{desktop{cost: 30 * ms}, interpolation, tooSlow},
		{desktop{cost: 20 * ms}, timer, unsteady},
	} {
		for _, c.desktop.Refresh = range []float64{60, 144} {
			if _, tour := watch(t, c.desktop, c.lesson, glance); tour.Obstacle() != c.want {
				t.Errorf("%q at %v Hz:\ngot  %q\nwant %q", tour.Lesson().Title, c.desktop.Refresh, tour.Obstacle(), c.want)
			}
		}
	}
}

// The viewer may also skip to a lesson before the refresh rate has been measured.
func TestOnAnyDesktopALessonHoldsOrTheTourSaysSo(t *testing.T) {
	random, desktops, held := rand.New(rand.NewPCG(1, 0)), 150, 0
	if testing.Short() {
		desktops = 10
	}
	oneIn := func(n int) bool { return random.IntN(n) == 0 }
	for range desktops {
		d := desktop{silent: oneIn(2), ignoresVSync: oneIn(8), cost: time.Duration(random.Int64N(int64(3 * ms)))}
		d.Refresh = []float64{59.94, 60, 75, 120, 144, 165}[random.IntN(6)]
		d.Queue, d.Deadline, d.VariableRefresh = random.IntN(3), time.Duration(random.IntN(3))*ms, oneIn(5)
		d.silent = d.silent || d.ignoresVSync
		stay := []time.Duration{0, glance}[random.IntN(2)]
		for lesson := range Lessons {
			trials, tour := watch(t, d, lesson, stay)
			if holds(lesson, d.Refresh, trials) {
				held++
			} else if tour.Obstacle() == "" {
				t.Errorf("%q fails in silence after stays of %v on %+v\n%+v", tour.Lesson().Title, stay, d, tour.results)
			}
		}
	}
	t.Logf("%d of %d held", held, desktops*len(Lessons))
}

func TestFiguresAgreeWithWhatTheViewerSaw(t *testing.T) {
	for _, hz := range []float64{60, 144} {
		for _, lesson := range []int{interpolation, timer, aiming} {
			trials, tour := watch(t, desktop{Simulated: loop.Simulated{Refresh: hz, Queue: 1}, cost: ms}, lesson, glance)
			for i, s := range trials {
				r := tour.Result(i)
				// The tour's span differs by the frames in flight, each of which can be a period off.
				const inFlight = 3
				tolerance := inFlight * 1000 / hz / float64(len(s.pictures))
				if !near(r.FPS, s.fps(), 1) || !near(framelog.Milliseconds(r.Judder), s.judder(), tolerance) || !near(r.MissedPerSecond, s.repeats(hz), 1) {
					t.Errorf("%v Hz, lesson %d: %+v, but the viewer saw %v FPS, %v ms and %v repeats", hz, lesson, r, s.fps(), s.judder(), s.repeats(hz))
				}
			}
		}
	}
}

func TestJudderUnderATimerIsUnknownWithoutFeedback(t *testing.T) {
	for _, silent := range []bool{false, true} {
		_, tour := watch(t, desktop{silent: silent}, timer, glance)
		if _, known := judder.Of(tour.Result(1)); known == silent {
			t.Errorf("silent %v: known %v", silent, known)
		}
	}
}

func TestEndRestoresEverySettingFromAnyLesson(t *testing.T) {
	for lesson := range Lessons {
		display := &loop.Simulated{}
		p := &play.Play{Stall: display.Spend, Interpolation: entities.Path, Lag: play.Lag{Least: ms, Most: ms}, Cap: play.Cap{Lowest: 45, Highest: 45}}
		p.Load(scene.Defaults(scene.Kinds[2]))
		var tour *Tour
		l, _ := loop.New(display, p.Game(play.Hooks{Before: func(f loop.Frame) {
			if tour == nil {
				tour = Start(p, f)
				tour.Go(f, lesson)
			}
			tour.Prepare(f)
			if trial, _ := tour.Trial(f); trial == 1 {
				tour.End(f)
				f.Loop.Stop()
			}
		}}), loop.Options{Rate: 33, Pacing: loop.LowLatency, NoAim: true})
		l.SetPaused(true)
		_ = l.SetTimeScale(2)
		state := func() string {
			return fmt.Sprintf("%T", p.Scene) + fmt.Sprint(p.Interpolation, p.Lag, p.Cap, p.Freeze, l.Rate(), l.Pacing(), l.Aiming(), l.Paused(), l.TimeScale())
		}
		want := state()
		if err := l.Run(t.Context()); err != nil || state() != want {
			t.Errorf("lesson %d: %v\ngot  %s\nwant %s", lesson, err, state(), want)
		}
	}
}
