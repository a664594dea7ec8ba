package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
)

const (
	// minWait is the shortest time in a swap that is taken for waiting.
	minWait = 100 * time.Microsecond
	// minSleep is the shortest sleep that the system times accurately.
	minSleep = 250 * time.Microsecond
	// decisive is the majority of votes that ends a test.
	decisive = 12
	// checkFrames is how many frames the median wait and median interval are taken over.
	checkFrames = 12
	// retestEvery is how long a doubtful verdict stands. A swap queue gives no sign that vsync is back.
	retestEvery = 10 * time.Second
)

// VSyncState is whether the display paces the frames.
type VSyncState int

// The states of vsync.
const (
	VSyncUntested VSyncState = iota
	VSyncWorks
	VSyncIdle   // swaps do not wait, but frames do not outrun the monitor either
	VSyncFailed // swaps do not wait, and frames outrun the monitor, so a timer must pace them
)

// vsyncCheck finds out whether swaps wait for a vblank. A frame interval cannot tell a monitor from
// a computer that happens to be as fast, and a swap can take time by copying. So a test holds
// two frames in four back a little. Vsync absorbs the delay; without it, the frame gets longer.
// Each frame has a vote, and the test ends when one side has a decisive majority: a sequential sign test.
type vsyncCheck struct {
	state                VSyncState
	votes                int           // for vsync, less those against
	testedAt, testedWait time.Duration // when the last test ended, and the median wait then

	frames           int
	unblocked        time.Duration // when the latest wait ended
	waits, intervals recent.Durations
}

func (c *vsyncCheck) testing() bool { return -decisive < c.votes && c.votes < decisive }

// delay is how long to hold the next frame back: a part of the time that it would spend waiting anyway.
func (c *vsyncCheck) delay(period time.Duration) time.Duration {
	if !c.testing() || c.frames%4 < 2 || c.waits.Ago(0) < minWait {
		return 0
	}
	late := max(c.intervals.Ago(0)-c.intervals.Median(checkFrames), 0)
	return max(min((c.waits.Median(checkFrames)-late)/2, period/3), minSleep)
}

// observe counts a frame's vote, or between tests decides whether to start one. locked says that waits end on a vblank grid.
func (c *vsyncCheck) observe(wait displayWait, s *Settings, locked bool) {
	c.waits.Add(wait.length)
	c.intervals.Add(wait.ended - c.unblocked)
	c.unblocked = wait.ended
	c.frames++
	if !c.testing() {
		if c.frames%checkFrames == 0 && c.doubtful(s, locked) {
			c.testedWait = c.waits.Median(checkFrames)
			c.votes /= 2 // The verdict stands until this test has overturned it.
		}
		return
	}

	c.votes += c.vote(s.period())
	if c.testing() {
		return
	}
	c.testedAt, c.testedWait = wait.ended, max(c.testedWait, c.waits.Median(decisive/2))
	switch {
	case c.votes > 0:
		c.state = VSyncWorks
	case outruns(c.intervals.Median(decisive/2), s.period()):
		c.state = VSyncFailed
	default:
		c.state = VSyncIdle
	}
}

// vote compares the latest frame with the one two before: did the one with more work take longer?
// Work is all but the wait in the swap, so it includes the test's delay.
// If not, vsync absorbed the work, and the vote is positive. A swap that did not wait at all counts double against.
func (c *vsyncCheck) vote(period time.Duration) int {
	if c.waits.Ago(0) < minWait {
		return -2
	}
	if c.frames < 3 {
		return 0
	}
	longer := c.intervals.Ago(0) - c.intervals.Ago(2)
	moreWork := longer - (c.waits.Ago(0) - c.waits.Ago(2))
	// Whole periods are left out, as a frame with much more work can miss a vblank.
	longer, moreWork = longer-longer.Round(period), moreWork-moreWork.Round(period)
	switch {
	case moreWork.Abs() < max(min(c.waits.Ago(0), period)/8, minSleep/2):
		return 0
	case longer.Abs() < min((longer-moreWork).Abs(), moreWork.Abs()): // The interval's change is nearer to 0 than to the extra work.
		return 1
	default:
		return -1
	}
}

// doubtful reports whether the verdict should be tested again.
func (c *vsyncCheck) doubtful(s *Settings, locked bool) bool {
	wait, tooFast := c.waits.Median(checkFrames), outruns(c.intervals.Median(checkFrames), s.period())
	old, waitsLonger := c.unblocked-c.testedAt > retestEvery, wait > 2*c.testedWait+minSleep
	switch c.state {
	case VSyncWorks:
		return tooFast && !locked
	case VSyncFailed:
		return waitsLonger || old
	default:
		return waitsLonger || tooFast || old && wait > minWait && s.Cap == 0 // A test would disturb a cap's even intervals.
	}
}

// outruns reports whether frames come clearly faster than the refresh rate. It asks for 25% more frames: a game with no
// time to spare fails the test even under vsync, and must not be slowed for being a little faster than the monitor reports.
func outruns(interval, period time.Duration) bool { return interval < period*4/5 }
