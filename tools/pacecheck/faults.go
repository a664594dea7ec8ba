package main

import (
	"math/rand/v2"
	"time"
)

// fault is something that goes wrong with a desktop. Scenarios with one are counted apart.
type fault string

const (
	noFault       fault = ""
	feedbackStops fault = "feedback_stops" // requests for presentation feedback are no longer answered
	discards      fault = "discards"       // the compositor drops every 50th frame, and says so
	failedVSync   fault = "failed_vsync"   // swaps do not wait, on a machine that stalls
)

var faults = []fault{feedbackStops, discards, failedVSync}

const (
	discardEvery = 50
	// In one frame in stallOneIn, a sleep or the swap ends up to longestStall late.
	stallOneIn, longestStall = 100, 30 * ms
)

// withFault returns the scenario with a fault that begins at the change or, for odd seeds, at the start.
func (s scenario) withFault(f fault) scenario {
	tells := s.before.Tells
	if f == failedVSync {
		tells = noFeedback
	} else if tells == noFeedback {
		tells = truthful
	}
	s.before.Tells, s.after.Tells, s.after.Fault = tells, tells, f
	if s.seed%2 == 1 {
		s.before.Fault = f
	}
	return s
}

func stall(r *rand.Rand) time.Duration {
	if r.IntN(stallOneIn) > 0 {
		return 0
	}
	return time.Duration(r.Int64N(int64(longestStall)))
}

// copyTime is what a swap that copies the picture costs: from 5 to 15% of a refresh period.
// The loop must not take it for waiting.
func copyTime(r *rand.Rand, period time.Duration) time.Duration {
	return time.Duration(float64(period) * (0.05 + 0.1*r.Float64()))
}

// harmsWithoutVSync judges a run in which the textbook loop draws as fast as it can. Evenstep must
// instead keep to the monitor's rate, if the game can outrun that by a third, and lose little more
// than the stalls take.
func harmsWithoutVSync(s settings, ours, textbook result) []string {
	period := millis(s.period())
	return those(map[string]bool{
		stalls:         ours.Gap > textbook.Gap+50,
		losesTime:      ours.Drift > textbook.Drift+200,
		tears:          ours.Torn,
		"too fast":     textbook.FrameTime < period*3/4 && ours.FrameTime < period/1.02,
		"too slow":     ours.FrameTime > 1.25*max(textbook.FrameTime, period),
		"over the cap": s.Cap > 0 && 1000/ours.FrameTime > 1.02*s.Cap,
	})
}
