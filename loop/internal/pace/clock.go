package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// clock hands out game time. It follows the smoothed readings, or an aim where there is
// one, and keeps count of how far they differ, so that game time never drifts from real time.
type clock struct {
	refresh.Smoother
	readAt    time.Duration
	fresh     bool // it was read since the last frame began
	suspended bool

	elapsed, dropped time.Duration // since the last frame began
	ahead            time.Duration // of the smoothed readings, by choice
	strayed          time.Duration // further ahead of them, from following something else
}

// read takes a reading. After a suspension the game goes on by one usual frame.
func (c *clock) read(now time.Duration, r refresh.Reading, usual, maxCatchUp time.Duration) {
	r.Interval = max(now-c.readAt, 0)
	c.readAt, c.fresh = c.readAt+r.Interval, true
	// An interval holds a frame, and the wait for a refresh, on top of any freeze.
	if !c.suspended && r.Interval <= maxCatchUp+2*usual {
		c.elapsed += c.Advance(r)
		return
	}
	gap := c.elapsed + r.Interval
	c.elapsed, c.suspended = min(gap, usual), false
	c.dropped += gap - c.elapsed
}

// smooth returns the time since the last frame, for a frame that is drawn some way ahead of the readings.
func (c *clock) smooth(ahead time.Duration) (delta, dropped time.Duration) {
	elapsed, dropped := c.take()
	c.Owe(-c.strayed)
	delta = max(elapsed+ahead-c.ahead, 0)
	c.ahead, c.strayed = c.ahead+delta-elapsed, 0
	return delta, dropped
}

// follow returns the time since the last frame, for a frame whose time is decided elsewhere.
func (c *clock) follow(interval time.Duration) (delta, dropped time.Duration) {
	elapsed, dropped := c.take()
	if dropped > 0 {
		return elapsed, dropped
	}
	delta = max(interval, 0)
	c.ahead, c.strayed = 0, c.strayed+c.ahead+delta-elapsed
	return delta, 0
}

// Owed is real time, up to the latest frame, that the game has neither been given nor has dropped.
func (p *Pacer) Owed() time.Duration { return p.clock.Owed() - p.clock.ahead - p.clock.strayed }

func (c *clock) take() (elapsed, dropped time.Duration) {
	elapsed, dropped = c.elapsed, c.dropped
	c.elapsed, c.dropped, c.fresh = 0, 0, false
	return elapsed, dropped
}
