package loop

import (
	"math"
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
)

// spanClock places a frame's steps on the real clock, for [Options.TimedInput].
//
// A frame's game time stands for the real time up to its poll. But game time is smoothed and polls
// jitter, so the two are matched by their median offset, and a late poll does not move its events.
type spanClock struct {
	smoothed time.Duration // the pacer's clock, before pauses and the time scale
	offsets  recent.Durations
	frameEnd time.Duration // the real time at which the latest frame's game time ends
}

func (c *spanClock) advance(elapsed, polledAt time.Duration) {
	c.smoothed += elapsed
	c.offsets.Add(polledAt - c.smoothed)
	c.frameEnd = c.smoothed + c.offsets.Median(recent.Size)
}

// inputLimit returns the latest timestamp that a step takes from the latest poll.
// due is the number of steps in this frame, and after is how many of them follow this step.
//
// The last step takes all that is left: a later one might be more exact, but would be a frame later.
func (l *Loop) inputLimit(due, after int64) time.Duration {
	switch {
	case after == 0:
		return afterAll
	case !l.options.TimedInput || l.timeScale == 0:
		return beforeAll
	}
	// Around a hitch, presses and releases can fall outside the frame's span.
	// Moving the span to cover them keeps the time from one to the next.
	end := l.spans.frameEnd
	if l.stamper.lastButtonAt > end {
		end = l.stamper.lastButtonAt + l.realSpan(0)
	}
	end = min(end, l.stamper.firstButtonAt+l.realSpan(due)-time.Nanosecond)
	return end - l.realSpan(after)
}

// realSpan returns the real time that the frame's last steps, and the remainder after them, stand for.
func (l *Loop) realSpan(steps int64) time.Duration {
	const longest = math.MaxInt64 / 4 // The time scale can be next to 0.
	gameTime := l.accumulator.rate.span(steps, l.accumulator.remainder)
	return time.Duration(min(math.Round(float64(gameTime)/l.timeScale), longest))
}
