package gfx

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/gfx/internal/presentation"
	"github.com/evenstep/evenstep/loop"
)

// fencePatience is the longest that Fence waits. A hidden window's frames may never finish.
const fencePatience = 100 * time.Millisecond

// feedback follows frames from when they are submitted until they are shown.
type feedback struct {
	submitted          uint64
	stamps             gpuStamps
	shows              presentation.Feed
	fence              uintptr // after the frame before the latest, or 0
	pending, delivered []loop.Feedback
}

// Submit implements loop.Presenter.
func (w *Window) Submit() uint64 {
	if w.check() != nil {
		return 0
	}
	f := &w.feedback
	w.renderer.finishDrawing()
	f.submitted++
	now := w.Now()
	if rendered := (loop.Feedback{ID: f.submitted, Kind: loop.FeedbackRendered, At: now, Waited: w.renderer.clearing}); !f.stamps.mark(rendered) {
		f.pending = append(f.pending, rendered)
	}
	gl.Flush()
	if !f.shows.Ask(f.submitted, now) {
		f.pending = append(f.pending, loop.Feedback{ID: f.submitted, Kind: loop.FeedbackUnknown})
	}
	return f.submitted
}

// Fence implements loop.Presenter.
func (w *Window) Fence() {
	if w.check() != nil {
		return
	}
	earlier := w.feedback.fence
	w.feedback.fence = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	if earlier != 0 {
		gl.ClientWaitSync(earlier, gl.SYNC_FLUSH_COMMANDS_BIT, uint64(fencePatience))
		gl.DeleteSync(earlier)
	}
}

// Feedback implements loop.Presenter.
func (w *Window) Feedback() []loop.Feedback {
	if w.check() != nil {
		return nil
	}
	f := &w.feedback
	for rendered, age := range f.stamps.finished {
		rendered.At = w.Now() - age
		f.pending = append(f.pending, rendered)
	}
	for _, answer := range f.shows.Read() {
		report := loop.Feedback{ID: answer.Frame, Kind: loop.FeedbackDiscarded}
		if !answer.Discarded {
			report.Kind, report.At, report.Period = loop.FeedbackShown, answer.At-time.Duration(w.epoch), answer.Period
			report.VBlank = answer.VBlank
		}
		f.pending = append(f.pending, report)
	}
	f.pending, f.delivered = f.delivered[:0], f.pending
	return f.delivered
}
