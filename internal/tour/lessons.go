package tour

import (
	"time"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/internal/scene"
	"github.com/evenstep/evenstep/loop"
)

const (
	// usualRate is the default step rate. slowRate is far enough below any refresh rate for each step to be seen.
	usualRate, slowRate = 60, 20
	// freezeAfter puts the freeze just before the balls meet the platform.
	freezeAfter = time.Second / 2
	// timerShortfall is how many frames a second the timer is short of the refresh rate. A real
	// timer is closer, such as 60 against 59.94, and would keep the viewer waiting 17 s for a hitch.
	timerShortfall = 2
	// A slow frame takes between these numbers of refresh periods, so some make the next vblank and some miss it.
	leastLag, mostLag = 0.7, 1.4
)

// Chart names what is drawn under a lesson's scene.
type Chart int

// The charts.
const (
	NoChart Chart = iota
	ClocksChart
	JudderChart
)

// Lesson is one part of the tour. Its texts must be true at any refresh rate.
type Lesson struct {
	Title, Watch, Why string
	Trials            [2]Trial
	Figures           []Figure
	Chart             Chart
	ChartMs           float64 // the top of a JudderChart
	Ghosts            bool

	scene      scene.Kind
	rate       float64
	restarts   bool // each trial starts the scene over
	needsVSync bool
	// obstacle says why two results fail to show the lesson, or returns "".
	obstacle func(first, second Result) string
}

// Trial is one of the two settings that a lesson compares.
type Trial struct {
	Name   string
	change change
}

// change turns a lesson's setup into a trial's, given the refresh rate in Hz.
type change func(s setup, refresh float64) setup

func (l *Lesson) setup() setup {
	return setup{scene: scene.Defaults(l.scene), interpolation: entities.Linear, pacing: loop.VSync, rate: l.rate, timeScale: 1, aiming: true}
}

// Lessons lists the lessons in order.
var Lessons = [...]Lesson{
	{
		Title: "Moving by the frame gives the wrong speed",
		Watch: "Both balls should move 120 units a second. Yellow always does. Red's speed follows the frame rate.",
		Why: "Red adds 2 units in each Update, which runs once a frame: that is right only at 60 frames a second. " +
			"Yellow moves in FixedUpdate, which runs 60 times a second on every machine.",
		Trials:  [2]Trial{{"full rate", unchanged}, {"cap of 30", capped(30)}},
		Figures: []Figure{frameRate, runnerSpeed, rivalSpeed},
		scene:   scene.RaceKind, rate: usualRate, restarts: true, obstacle: capObstacle,
	},
	{
		Title: "Steps and frames are different clocks",
		Watch: "The frames come fast and then slowly, but there are always 20 steps a second, and the ball keeps its speed.",
		Why: "Each frame adds its time to the accumulator, and FixedUpdate runs once for each whole step in there: " +
			"never, once or several times. Update then runs once. So game rules belong in FixedUpdate.",
		Trials:  [2]Trial{{"full rate", unchanged}, {"cap of 10", capped(10)}},
		Figures: []Figure{frameRate, stepRate, stepsPerFrame}, Chart: ClocksChart,
		scene: sceneNamed("sweep"), rate: slowRate, obstacle: capObstacle,
	},
	{
		Title: "A freeze does not change the outcome",
		Watch: "Every other throw freezes for a second. Yellow lands in the same place each time, and violet does not.",
		Why: "After the freeze, yellow catches up on the steps that it missed. Violet moves in Update, by the frame's time. " +
			"That gets its speed right, but a long frame is one huge move, which misses the platform.",
		Trials:  [2]Trial{{"no freeze", unchanged}, {"freeze", frozen}},
		Figures: []Figure{mostSteps, fixedLanding, variableLanding},
		scene:   sceneNamed("throw"), rate: usualRate, restarts: true, obstacle: freezeObstacle,
	},
	{
		Title: "Interpolation removes judder",
		Watch: "Follow the ball with your eyes. Without interpolation it stops and jumps, which is judder. With it, the ball glides.",
		Why: "At 20 steps a second, most frames have no new step to draw. Interpolation draws the ball between " +
			"its last two steps (the rings), by how full the accumulator is. The price is one step of delay.",
		Trials:  [2]Trial{{"off", uninterpolated}, {"interpolated", unchanged}},
		Figures: []Figure{frameRate, stepRate, judder}, Chart: JudderChart, ChartMs: 50, Ghosts: true,
		scene: sceneNamed("sweep"), rate: slowRate, obstacle: interpolationObstacle,
	},
	{
		Title: "Vsync keeps time better than a timer",
		Watch: "With vsync the ball glides. With the timer it hitches or tears, as the monitor repeats a frame about twice a second.",
		Why: "Vsync starts one frame for each refresh of the monitor. A timer never quite matches the monitor, so the two drift apart. " +
			"This one is set 2 frames a second slow, to save you the wait.",
		Trials:  [2]Trial{{"vsync", unchanged}, {"timer", onTimer}},
		Figures: []Figure{frameRate, missedRate, judder}, Chart: JudderChart, ChartMs: 20,
		scene: sceneNamed("sweep"), rate: usualRate, needsVSync: true, obstacle: timerObstacle,
	},
	{
		Title: "Aiming keeps a slow game even",
		Watch: "The game is now too slow to fill every refresh. Not aimed, the ball judders. Aimed, it moves evenly, though with fewer frames.",
		Why: "Not aimed, a frame is drawn for when it starts, but appears one or two refreshes later. " +
			"Aiming predicts which refresh will show the frame, and draws the game as it will be then.",
		Trials:  [2]Trial{{"not aimed", slowed(false)}, {"aimed", slowed(true)}},
		Figures: []Figure{frameRate, judder}, Chart: JudderChart, ChartMs: 20,
		scene: sceneNamed("sweep"), rate: usualRate, needsVSync: true, obstacle: aimingObstacle,
	},
}

func sceneNamed(name string) scene.Kind {
	kind, err := scene.Find(name)
	if err != nil {
		panic(err) // The names are the constants above.
	}
	return kind
}

func unchanged(s setup, _ float64) setup { return s }

func frozen(s setup, _ float64) setup {
	s.freeze = time.Second
	return s
}

func uninterpolated(s setup, _ float64) setup {
	s.interpolation = entities.Off
	return s
}

func capped(fps float64) change {
	return func(s setup, _ float64) setup {
		s.cap = play.Cap{Lowest: fps, Highest: fps}
		return s
	}
}

func onTimer(s setup, refresh float64) setup {
	fps := max(refresh-timerShortfall, loop.MinRate)
	s.pacing, s.cap = loop.Timer, play.Cap{Lowest: fps, Highest: fps}
	return s
}

func slowed(aiming bool) change {
	return func(s setup, refresh float64) setup {
		period := float64(time.Second) / refresh
		s.aiming, s.lag = aiming, play.Lag{Least: time.Duration(leastLag * period), Most: time.Duration(mostLag * period)}
		return s
	}
}
