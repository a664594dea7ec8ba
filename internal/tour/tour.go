// Package tour teaches the loop in six lessons. Each one alternates between two trials that
// differ in one setting, and measures both. It needs no display: the overlay draws it.
package tour

import (
	"time"

	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/loop"
)

const (
	// TrialTime is how long a trial runs before the other takes its turn.
	TrialTime = 4 * time.Second
	// SettleTime is the start of a trial that is not measured, while the pacer adapts.
	SettleTime = time.Second
	// publishEvery is how often the running trial's figures change: slowly enough to be read.
	publishEvery = time.Second / 2
)

// Tour is a tour in progress.
type Tour struct {
	play    *play.Play
	before  setup // what End restores
	display display

	lesson, trial int
	started       time.Duration // when the trial did
	meter         meter
	results       [2]Result
	obstacle      string
}

// Start begins the first lesson. The loop must not be recording or replaying, as the tour changes the step rate.
func Start(p *play.Play, f loop.Frame) *Tour {
	t := &Tour{play: p, before: currentSetup(p, f.Loop)}
	if t.before.unloaded() {
		t.display.observe(f.Loop.Stats())
	}
	t.Go(f, 0)
	return t
}

// End restores the scene and the settings from before the tour.
func (t *Tour) End(f loop.Frame) {
	t.play.Load(t.before.scene)
	t.before.apply(t.play, f.Loop)
	t.play.Freeze = play.Freeze{}
}

// Go starts the lesson at an index of [Lessons].
func (t *Tour) Go(f loop.Frame, lesson int) {
	t.lesson, t.results, t.obstacle = lesson, [2]Result{}, ""
	t.play.Load(t.Lesson().setup().scene)
	t.startTrial(f, 0)
}

func (t *Tour) startTrial(f loop.Frame, trial int) {
	t.trial, t.started = trial, f.Now
	t.meter.restart()
	t.play.Freeze = play.Freeze{}
	if length := t.setup().freeze; length > 0 {
		t.play.Freeze = play.Freeze{Length: length, At: f.Now + freezeAfter}
	}
	t.setup().apply(t.play, f.Loop)
}

func (t *Tour) setup() setup {
	return t.Lesson().Trials[t.trial].change(t.Lesson().setup(), t.display.refreshRate())
}

// Prepare runs before the scene's Update. It switches trials when one has had its time.
func (t *Tour) Prepare(f loop.Frame) {
	if t.setup().unloaded() && f.Now-t.started >= SettleTime/2 {
		t.display.observe(f.Loop.Stats())
	}
	if f.Now-t.started < TrialTime {
		t.setup().apply(t.play, f.Loop) // The setup follows the measured refresh rate.
		return
	}
	t.publish()
	// The verdict waits for whole trials, so that it does not come and go.
	if t.trial == 1 {
		t.obstacle = t.Lesson().obstacle(t.results[0], t.results[1])
	}
	if t.Lesson().restarts {
		t.play.Load(t.setup().scene)
	}
	t.startTrial(f, 1-t.trial)
}

// Measure runs after the scene's Update.
func (t *Tour) Measure(f loop.Frame) {
	age := f.Now - t.started
	t.meter.add(t.play, f, age >= SettleTime)
	if age/publishEvery != (age-f.Real)/publishEvery {
		t.publish()
	}
}

func (t *Tour) publish() {
	if t.meter.span() >= publishEvery/2 {
		t.results[t.trial] = t.meter.result(t.results[t.trial])
	}
}

// Shown takes in a frame's presentation time.
func (t *Tour) Shown(s loop.Shown) { t.meter.shown(s) }

// Index returns the place of the current lesson in [Lessons].
func (t *Tour) Index() int { return t.lesson }

// Lesson returns the current lesson.
func (t *Tour) Lesson() *Lesson { return &Lessons[t.lesson] }

// Trial returns which of the lesson's trials is running, and what share of its time has passed.
func (t *Tour) Trial(f loop.Frame) (trial int, progress float64) {
	return t.trial, min(float64(f.Now-t.started)/float64(TrialTime), 1)
}

// Result returns a trial's latest figures.
func (t *Tour) Result(trial int) Result { return t.results[trial] }

// AnimationError returns that of a presented frame, where 0 is the latest, up to [ErrorHistory].
func (t *Tour) AnimationError(ago int) time.Duration { return t.meter.errorAgo(ago) }

// Obstacle says why this desktop cannot show the lesson, or cannot confirm it. It is "" if nothing is known to be in the way.
func (t *Tour) Obstacle() string {
	if t.Lesson().needsVSync && t.display.lacksVSync {
		return noVSync
	}
	return t.obstacle
}
