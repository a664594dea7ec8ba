package gfx

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/modal"
	"github.com/evenstep/evenstep/gfx/internal/sleep"
	"github.com/evenstep/evenstep/loop"
)

const (
	// stuckAfter is how long a poll must last to be taken for a drag or a live resize.
	stuckAfter = 10 * time.Millisecond
	// exactWait is the longest wait that leaves events for later. GLFW's own wait can end
	// 15.6 ms late on Windows, so a longer one leaves half of this for the next call.
	exactWait = 50 * time.Millisecond
)

// eventPump is the state of a poll, which Windows and macOS block in a modal loop during a drag or a resize.
type eventPump struct {
	polling   bool
	polledAt  time.Duration
	redraw    func() // set during Poll, except while it runs
	onBlocked func() // redrawIfStuck, which would allocate if it were made for each Poll
}

// Now implements loop.Display with the platform's high-resolution clock.
func (w *Window) Now() time.Duration {
	if w == nil {
		return 0
	}
	if w.closed() {
		return w.closedAt + time.Since(w.closedOn) // GLFW's clock may have gone with its connection.
	}
	ticks, perSecond := glfw.GetTimerValue()-w.epoch, glfw.GetTimerFrequency()
	return time.Duration(ticks/perSecond)*time.Second + time.Duration(ticks%perSecond*1e9/perSecond)
}

// Wait implements loop.Display. An event ends a long wait; a short one is slept exactly.
func (w *Window) Wait(d time.Duration) {
	if events := eventWait(d, w.check() != nil || w.pump.polling); events > 0 {
		glfw.WaitEventsTimeout(events.Seconds())
	} else if d > 0 {
		sleep.For(d)
	}
}

// eventWait returns how much of a wait to spend handling events. None may be handled inside a callback.
func eventWait(d time.Duration, inCallback bool) time.Duration {
	if inCallback || d <= exactWait {
		return 0
	}
	return d - exactWait/2
}

// Poll implements loop.Display.
func (w *Window) Poll(redraw func()) loop.Status {
	if err := w.check(); err != nil {
		return loop.Status{Closed: true, Err: err}
	}
	pump := &w.pump
	if !pump.polling {
		pump.polling, pump.redraw, pump.polledAt = true, redraw, w.Now()
		modal.PollEvents(pump.onBlocked)
		pump.polling, pump.redraw = false, nil
	}
	w.placement.poll(pump.polledAt)
	events, times := w.input.poll()
	status := loop.Status{
		Events: events, Times: times, Standing: w.input.initialState,
		Refresh: w.placement.refresh, Hidden: w.placement.invisible(), Closed: w.handle.ShouldClose(),
	}
	w.focusState.setHidden(status.Hidden) // This comes last, as the game may close the window in it.
	return status
}

// redrawIfStuck draws from inside a poll that Windows or macOS blocks during a drag or a resize.
func (w *Window) redrawIfStuck() {
	pump := &w.pump
	redraw := pump.redraw
	if redraw != nil && !w.placement.invisible() && w.Now()-pump.polledAt > stuckAfter {
		pump.redraw = nil
		redraw()
		pump.redraw = redraw
	}
}
