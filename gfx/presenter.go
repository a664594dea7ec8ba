package gfx

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/evenstep/evenstep/gfx/internal/presentation"
	"github.com/evenstep/evenstep/loop"
)

// fenceTimeout is the longest that Fence waits. A hidden window's frames may never finish.
const fenceTimeout = 100 * time.Millisecond

var feedbackKinds = [...]loop.FeedbackKind{
	presentation.Presented: loop.FeedbackShown, presentation.Discarded: loop.FeedbackDiscarded, presentation.Unknown: loop.FeedbackUnknown,
}

// timerNow reads GLFW's timer for a presentation.Feed. Where there is one, the timer counts nanoseconds.
func timerNow() time.Duration { return time.Duration(glfw.GetTimerValue()) }

// presenter swaps frames, and follows them from when they are submitted until they are presented.
type presenter struct {
	vsync              bool
	submitted          uint64
	feed               presentation.Feed // nil until the window has a context
	fence              uintptr           // after the frame before the latest, or 0
	pending, delivered []loop.Feedback
}

func (p *presenter) init(handle *glfw.Window, driverVersion string) {
	p.setVSync(true)
	p.feed = presentation.Open(handle, driverVersion)
}

func (p *presenter) resized() {
	if p.feed != nil {
		p.feed.Resized()
	}
}

func (p *presenter) close() {
	if p.feed != nil {
		p.feed.Close()
	}
}

func (p *presenter) setVSync(on bool) {
	p.vsync = on
	glfw.SwapInterval(hint(on))
}

// renewVSync asks for the swap interval again, as Windows waits differently when windowed and fullscreen.
func (p *presenter) renewVSync() { p.setVSync(p.vsync) }

// SetVSync implements loop.Display.
func (w *Window) SetVSync(on bool) {
	if w.check() == nil {
		w.presenter.setVSync(on)
	}
}

// Swap implements loop.Display.
func (w *Window) Swap() {
	if w.check() == nil {
		w.renderer.finishFrame()
		w.presenter.feed.Swap(timerNow(), w.presenter.vsync)
		w.handle.SwapBuffers()
	}
}

// Submit implements loop.Presenter.
func (w *Window) Submit() uint64 {
	if w.check() != nil {
		return 0
	}
	p := &w.presenter
	w.renderer.finishDrawing()
	p.submitted++
	rendered := loop.Feedback{ID: p.submitted, Kind: loop.FeedbackRendered, At: w.Now(), Waited: w.renderer.clearTime}
	if !w.renderer.timer.mark(rendered) {
		p.pending = append(p.pending, rendered)
	}
	gl.Flush()
	if !p.feed.Request(p.submitted, timerNow()) {
		p.pending = append(p.pending, loop.Feedback{ID: p.submitted, Kind: loop.FeedbackUnknown})
	}
	return p.submitted
}

// Fence implements loop.Presenter.
func (w *Window) Fence() {
	if w.check() != nil {
		return
	}
	earlier := w.presenter.fence
	w.presenter.fence = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	if earlier != 0 {
		gl.ClientWaitSync(earlier, gl.SYNC_FLUSH_COMMANDS_BIT, uint64(fenceTimeout))
		gl.DeleteSync(earlier)
	}
}

// Feedback implements loop.Presenter.
func (w *Window) Feedback() []loop.Feedback {
	if w.check() != nil {
		return nil
	}
	p := &w.presenter
	for rendered, age := range w.renderer.timer.finished {
		rendered.At = w.Now() - age
		p.pending = append(p.pending, rendered)
	}
	p.feed.SetPeriod(w.placement.period())
	for _, feedback := range p.feed.Read(timerNow()) {
		report := loop.Feedback{ID: feedback.Frame, Kind: feedbackKinds[feedback.Fate]}
		if feedback.Fate == presentation.Presented {
			report.At, report.Period, report.VBlank = feedback.At-time.Duration(w.epoch), feedback.Period, feedback.VBlank
		}
		p.pending = append(p.pending, report)
	}
	p.pending, p.delivered = p.delivered[:0], p.pending
	return p.delivered
}
