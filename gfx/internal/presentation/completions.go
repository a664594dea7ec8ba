package presentation

import "time"

const (
	// swapHistory is how many swaps are remembered: a refresh period's worth at any frame rate.
	swapHistory = 1024
	// feedbackTimeout is the longest that a frame is believed to take from its swap to the screen.
	feedbackTimeout = 200 * time.Millisecond
	// maxAhead is how far in the future a true time can be. The kernel
	// stamps a vblank with its end, and reports it at its start.
	maxAhead = 3 * time.Millisecond
	// Mesa numbers a window's swaps from 1, and GLFW makes that one while it creates the window.
	glfwSerial, firstSerial = 1, 2
	// settleLimit is how long GLFW's own frame may take to be presented: two refresh periods at 60 Hz.
	settleLimit = 35 * time.Millisecond
	// The queue is drained at most maxDrains times for one doubt, drainEvery apart, as
	// each drain costs a vblank if the count is behind.
	maxDrains, drainEvery = 3, 500 * time.Millisecond
	// maxDrainWait is the longest that a drain waits for one event.
	maxDrainWait = 60 * time.Millisecond
)

// completion is a PresentCompleteNotify event.
type completion struct {
	serial      uint32
	skipped     bool
	at, arrived time.Duration
	vblank      uint64
}

// eventSource is the connection on which completions arrive.
type eventSource interface {
	next() (completion, bool)
	// await returns the time at which an event arrived, or else at which the limit had passed.
	await(limit time.Duration) time.Duration
	close()
}

// trust is how far the driver's serials are known to be the count of swaps.
type trust int

const (
	unchecked trust = iota // the driver's count may be ahead, as no serial up to firstSerial has come
	doubted                // the driver's count may be behind
	confirmed              // the driver's count is not behind
	refuted                // an event was impossible, and no later one is believed
)

// completions is the feed of X11, where the driver presents the frames and the feed only listens to
// the events. These name a frame by the driver's count of swaps, which no interface promises. A count
// that is one off gives believable times and bad judder, so each event is checked against the swaps.
//
// A count that is ahead never names the first swap, and can show as a frame that is presented before
// its own swap. One that is behind looks like a longer queue. It is ruled out when a frame is presented
// before the next swap. A fast game's queue is never that short, so see drain.
//
// Nothing may be inferred from the order of events. When frames share a vblank, the X server skips all
// but the last, and sends their events in any order.
type completions struct {
	source eventSource
	trust  trust
	period refreshPeriod

	swaps          [swapHistory]swap // by serial
	latest, oldest int64             // the serials of the last swap, and of the first that is still awaited
	newestEvent    int64             // the highest serial of an event
	doubtedAfter   int64             // no serial up to this one confirms the count
	answers        []Feedback

	presentedAt, interval time.Duration // the latest event's time, and how long after the one before
	drains                int           // since the count was last confirmed
	drainedAt             time.Duration
}

type swap struct {
	at        time.Duration
	vsync     bool
	frame     uint64
	requested bool // feedback was requested, and has not yet been given
	completed bool
}

func newCompletions(source eventSource) *completions {
	// While GLFW's frame is queued, a count that is ahead would pass its event off as the first swap's.
	source.await(settleLimit)
	return &completions{source: source, latest: glfwSerial, oldest: firstSerial, answers: make([]Feedback, 0, swapHistory)}
}

func (c *completions) swap(serial int64) *swap { return &c.swaps[serial%swapHistory] }

// next returns the record of the coming swap.
func (c *completions) next() *swap { return c.swap(c.latest + 1) }

func (c *completions) Request(frame uint64, now time.Duration) bool {
	c.update(now)
	*c.next() = swap{frame: frame, requested: c.trust == confirmed}
	return c.next().requested
}

func (c *completions) Swap(now time.Duration, vsync bool) {
	c.update(now) // Unread events would pile up in the X server.
	if vsync && c.mayDrain(now) {
		now = c.drain(now)
	}
	s := c.next()
	s.at, s.vsync = now, vsync
	if !vsync { // The frame tears in at once, and is stamped with the vblank before.
		c.answer(s, Feedback{Fate: Unknown})
	}
	c.latest++
	c.oldest = max(c.oldest, c.earliest())
	*c.next() = swap{}
}

// nextEventBy is when the next event is overdue, if a frame is queued.
func (c *completions) nextEventBy() time.Duration {
	return c.presentedAt + min(c.interval*3/2, maxDrainWait)
}

func (c *completions) mayDrain(now time.Duration) bool {
	queued := c.latest > c.newestEvent && c.latest > c.doubtedAfter
	return c.trust == doubted && queued && now < c.nextEventBy() && c.drains < maxDrains && now-c.drainedAt >= drainEvery
}

// drain holds a swap until the queued frames are presented, which confirms the count. The frame
// would have waited for them anyway, so it makes the same vblank. It returns the time afterwards.
func (c *completions) drain(now time.Duration) time.Duration {
	for c.trust == doubted && now < c.nextEventBy() {
		now = c.source.await(c.nextEventBy() - now)
		c.update(now)
	}
	if c.trust != confirmed {
		c.drains, c.drainedAt = c.drains+1, now
	}
	return now
}

// earliest returns the first serial that is still remembered.
func (c *completions) earliest() int64 { return max(c.latest+2-swapHistory, glfwSerial) }

// Resized allows for a driver that drops a swap while it replaces its buffers.
func (c *completions) Resized() { c.doubt() }

func (c *completions) Read(now time.Duration) []Feedback {
	c.update(now)
	answers := c.answers
	c.answers = c.answers[:0]
	return answers
}

func (c *completions) SetPeriod(reported time.Duration) { c.period.reported = reported }

func (c *completions) Close() { c.source.close() }

// update reads the events that have arrived, and notices those that have not.
func (c *completions) update(now time.Duration) {
	for {
		event, ok := c.source.next()
		if !ok {
			break
		}
		if c.trust != refuted {
			c.observe(event)
		}
	}
	for ; c.oldest <= c.latest; c.oldest++ {
		s := c.swap(c.oldest)
		if s.completed {
			continue
		}
		if now-s.at <= feedbackTimeout {
			break
		}
		c.answer(s, Feedback{Fate: Unknown})
		if c.oldest > c.newestEvent { // The events have stopped, or the count is behind.
			c.doubt()
		}
	}
}

func (c *completions) observe(event completion) {
	serial := c.latest + int64(int32(event.serial-uint32(c.latest))) // The event's has only 32 bits.
	if !c.possible(serial, event) {
		c.withdraw(refuted)
		return
	}
	s := c.swap(serial)
	s.completed, c.newestEvent = true, max(c.newestEvent, serial)
	if c.trust == unchecked && serial <= firstSerial {
		c.trust = doubted
	}
	switch {
	case c.trust == unchecked: // The first swap's event may yet come.
	case serial > glfwSerial && event.at-s.at > feedbackTimeout:
		c.withdraw(doubted) // It may be the event of the frame after a pause.
	case serial > c.doubtedAfter && c.precedesNextSwap(serial, event):
		c.trust, c.drains = confirmed, 0
	}
	if event.skipped {
		c.answer(s, Feedback{Fate: Discarded})
	} else {
		c.interval, c.presentedAt = event.at-c.presentedAt, min(event.at, event.arrived)
		c.answer(s, Feedback{At: event.at, Period: c.period.after(event), VBlank: event.vblank})
	}
}

// possible reports whether an event can be that of the swap which it names.
func (c *completions) possible(serial int64, event completion) bool {
	if serial < c.earliest() || serial > c.latest {
		return false
	}
	s := c.swap(serial)
	timed := s.vsync && !event.skipped
	return !s.completed && (!timed || s.at <= event.at && event.at <= event.arrived+maxAhead)
}

// precedesNextSwap reports whether an event is too early to be that of a later swap than it names.
func (c *completions) precedesNextSwap(serial int64, event completion) bool {
	if serial == c.latest {
		return true
	}
	later := c.swap(serial + 1)
	return later.vsync && !event.skipped && event.at < later.at
}

func (c *completions) doubt() {
	if c.trust == confirmed {
		c.withdraw(doubted)
	}
}

// withdraw lowers the trust, and answers the pending requests with Unknown, so that nobody waits for them.
func (c *completions) withdraw(to trust) {
	c.trust, c.doubtedAfter = to, c.latest
	for serial := c.oldest; serial <= c.latest+1; serial++ {
		c.answer(c.swap(serial), Feedback{Fate: Unknown})
	}
}

func (c *completions) answer(s *swap, answer Feedback) {
	if s.requested {
		s.requested, answer.Frame = false, s.frame
		c.answers = append(c.answers, answer)
	}
}
