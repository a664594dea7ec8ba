package tour

import (
	"math"
	"time"

	"github.com/evenstep/evenstep/loop"
)

// A lesson is judged by what was measured, as nothing else tells of VRR, a driver's queue or a busy computer.

const (
	cannotShow = "This desktop cannot show this lesson: "

	noVSync     = cannotShow + "vsync is not pacing its frames."
	tooSlow     = cannotShow + "it draws too few frames a second."
	unsteady    = cannotShow + "its frames are uneven even at full speed. Close other programs, or make the window smaller."
	followsGame = cannotShow + "the monitor repeats no frames under the timer. It may have a variable refresh rate (VRR)."
	noFeedback  = cannotShow + "it does not report when frames appear, so aiming has too little to go on."
	noGain      = cannotShow + "aiming did not halve the judder here. The computer may be busy, or the monitor may have a variable refresh rate."

	unconfirmed = "This desktop does not report when frames appear, so trust your eyes. With a variable refresh rate (VRR) there is no hitch to see."
)

const (
	// leastSlowdown is by how many times a cap must lower the frame rate for the change to be plain.
	leastSlowdown = 1.25
	// leastGain is by how many times a cure must lower the judder.
	leastGain = 2
	// visibleJudder is the least mean animation error that is worth pointing at.
	visibleJudder = time.Second / 2000
	// visibleMiss is how far apart two landings must be to look different, in units.
	visibleMiss = 50
)

func capObstacle(full, capped Result) string {
	if full.FPS < leastSlowdown*capped.FPS {
		return tooSlow
	}
	return ""
}

func freezeObstacle(plain, frozen Result) string {
	if math.Abs(frozen.VariableLanding-plain.VariableLanding) < visibleMiss {
		return tooSlow
	}
	return ""
}

func interpolationObstacle(off, on Result) string {
	switch {
	case off.FPS < 2*slowRate:
		return tooSlow
	case !cures(off, on):
		return unsteady
	}
	return ""
}

func timerObstacle(vsync, timer Result) string {
	switch {
	case vsync.MissedPerSecond > timerShortfall/2:
		return unsteady
	case timer.MissedPerSecond < timerShortfall/2:
		return followsGame
	case timer.Presentation == loop.Estimated:
		return unconfirmed
	}
	return ""
}

func aimingObstacle(unaimed, aimed Result) string {
	switch {
	case cures(unaimed, aimed):
		return ""
	case aimed.Presentation == loop.Estimated:
		return noFeedback
	}
	return noGain
}

func cures(before, after Result) bool {
	return before.Judder >= visibleJudder && before.Judder >= leastGain*after.Judder
}
