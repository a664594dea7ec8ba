package gfx

import (
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/modal"
	"github.com/evenstep/evenstep/gfx/internal/saver"
	"github.com/evenstep/evenstep/gfx/internal/sleep"
	"github.com/evenstep/evenstep/loop"
)

const (
	// visibleEvery is how often to ask whether the window is mapped, which has no
	// callback and costs a round trip on X11.
	visibleEvery = 100 * time.Millisecond
	// stuckAfter is how long a poll must last to be taken for a drag or a live resize.
	stuckAfter = 10 * time.Millisecond
	// exactWait is the longest wait that leaves events for later. GLFW's own wait can end
	// 15.6 ms late on Windows, so a longer one leaves half of this for the next call.
	exactWait = 50 * time.Millisecond
)

// Now implements loop.Display with the platform's fine clock.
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
	if events := eventWait(d, w.check() != nil || w.polling); events > 0 {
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

// SetVSync implements loop.Display.
func (w *Window) SetVSync(on bool) {
	if w.check() == nil {
		w.vsync = on
		glfw.SwapInterval(hint(on))
	}
}

// Swap implements loop.Display.
func (w *Window) Swap() {
	if w.check() == nil {
		w.renderer.finishFrame()
		w.handle.SwapBuffers()
	}
}

// Poll implements loop.Display.
func (w *Window) Poll(redraw func()) loop.Status {
	if err := w.check(); err != nil {
		return loop.Status{Closed: true, Err: err}
	}
	if !w.polling {
		w.polling, w.redraw, w.polledAt = true, redraw, w.Now()
		modal.PollEvents(w.onHeld)
		w.polling, w.redraw = false, nil
	}
	w.events = w.pads.Poll(w.events)
	if w.moved {
		w.locate()
	}
	if w.hidden || w.polledAt-w.lookedAt > visibleEvery {
		w.hidden, w.lookedAt = w.handle.GetAttrib(glfw.Visible) == glfw.False, w.polledAt
		if w.takesMonitor && !w.unseen() {
			saver.Poke()
		}
	}
	events := w.deliver()
	return loop.Status{Events: events, Standing: w.standing, Refresh: w.refresh, Hidden: w.unseen(), Closed: w.handle.ShouldClose()}
}

func (w *Window) unseen() bool { return w.hidden || w.iconified || w.pixels.X == 0 || w.pixels.Y == 0 }

// listen caches in callbacks what would allocate to ask for.
func (w *Window) listen() {
	w.onHeld = w.redrawIfStuck
	w.handle.SetSizeCallback(func(_ *glfw.Window, x, y int) {
		w.units, w.moved = image.Pt(x, y), true
		w.resized()
	})
	w.handle.SetFramebufferSizeCallback(func(_ *glfw.Window, x, y int) {
		w.pixels = image.Pt(x, y)
		w.resized()
	})
	w.handle.SetPosCallback(func(*glfw.Window, int, int) { w.moved = true })
	w.handle.SetIconifyCallback(func(_ *glfw.Window, iconified bool) {
		if w.iconified = iconified; w.takesMonitor {
			w.saver.Restore() // Coming back, GLFW has taken the monitor again.
		}
	})
	w.handle.SetRefreshCallback(func(*glfw.Window) { w.redrawIfStuck() })
	glfw.SetMonitorCallback(func(_ *glfw.Monitor, event glfw.PeripheralEvent) {
		w.moved, w.unplugged = true, w.unplugged || event == glfw.Disconnected
	})
	w.listenForInput()
}

// redrawIfStuck draws from inside a poll that Windows or macOS holds during a drag or a resize.
func (w *Window) redrawIfStuck() {
	if redraw := w.redraw; redraw != nil && !w.unseen() && w.Now()-w.polledAt > stuckAfter {
		w.redraw = nil
		redraw()
		w.redraw = redraw
	}
}
