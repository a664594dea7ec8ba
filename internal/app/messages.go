package app

import (
	"fmt"

	"github.com/evenstep/evenstep/entities"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/loop"
)

// What the app says when a key changes something: what it now is, and what to watch.

var interpolationMessages = map[entities.Interpolation]string{
	entities.Linear: "Linear interpolation: a straight line from the previous step to the current one.",
	entities.Off:    "Interpolation is off: each frame draws the latest step. It judders unless every frame has the same number of steps.",
	entities.Path:   "Path interpolation: along the real arc, and through each bounce.",
	entities.Ahead:  "Ahead: extrapolation from the latest step, with less delay and some overshoot.",
}

var pacingMessages = map[loop.Pacing]string{
	loop.VSync:      "Vsync: the monitor starts each frame, as with requestAnimationFrame. Where it works, every refresh gets one frame: watch the motion stay even.",
	loop.Timer:      "Timer: a clock starts each frame, as with setInterval. It drifts against the monitor: watch for a hitch or a tear now and then.",
	loop.Uncapped:   "Uncapped: each frame starts when the last has ended. Watch frames / s go as high as they can while steps / s stay.",
	loop.LowLatency: "Low latency: as requestAnimationFrame, but each frame starts as late as it can. Where vsync works, watch the latency fall.",
}

func ghostsMessage(ghosts bool) string {
	if ghosts {
		return "Ghosts: blue is the previous step, and green the current one. Interpolation draws the frame between them."
	}
	return "No ghosts."
}

func clearingMessage(clearing bool) string {
	if clearing {
		return "Clearing is on: each frame starts from an empty picture."
	}
	return "Clearing is off: each frame is drawn over the last. At a steady speed, even gaps in the trail mean even motion."
}

func rateMessage(from, to float64) string {
	switch {
	case to < from:
		return fmt.Sprintf("Fewer steps: %v a second. FixedUpdate runs less often, and the game keeps its speed. Press I to change the interpolation, or Shift-T for more steps.", to)
	case to > from:
		return fmt.Sprintf("More steps: %v a second. FixedUpdate runs more often, and the game keeps its speed. Press T for fewer.", to)
	case to <= stepRates[0]:
		return fmt.Sprintf("T goes no lower than %v steps a second. Press Shift-T for more.", to)
	}
	return fmt.Sprintf("Shift-T goes no higher than %v steps a second. Press T for fewer.", to)
}

func pauseMessage(paused bool) string {
	if paused {
		return "Paused: FixedUpdate has stopped, while Update and drawing go on. Press N for one step, or Space to resume."
	}
	return "Resumed. The time spent paused is not caught up."
}

func oneStepMessage(rate float64) string {
	return fmt.Sprintf("One step: FixedUpdate ran once, for %.1f ms of game time. Press N for another, or Space to resume.", 1000/rate)
}

func timeScaleMessage(scale float64) string {
	return fmt.Sprintf("Game time runs at %v× real time. Each step is as long as before, so the outcome is the same.", scale)
}

func capMessage(c play.Cap) string {
	if c == (play.Cap{}) {
		return "No cap on frames."
	}
	return fmt.Sprintf("At most %v frames a second. Steps keep their rate, so only what moves by the frame slows down.", c.Highest)
}

func lagMessage(lag play.Lag) string {
	if lag.Most == 0 {
		return "No lag."
	}
	return fmt.Sprintf("Each frame now takes up to %v longer. Press J to turn aiming off and on, and the judder comes and goes.", lag.Most)
}

func aimingMessage(aiming, lagging bool) string {
	switch {
	case !lagging:
		return "Aiming matters only when frames are slow: press L for lag."
	case aiming:
		return "Aiming is on: each frame is drawn for its predicted presentation time. There may be fewer frames, but they move evenly."
	}
	return "Aiming is off: a frame is drawn for when it starts, and shown at whichever refresh comes next. Watch it judder."
}
