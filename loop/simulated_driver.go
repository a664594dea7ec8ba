package loop

import (
	"slices"
	"time"
)

const (
	// unsyncedSwap is what a simulated swap takes with vsync off, so that time still passes.
	unsyncedSwap = time.Millisecond
	// maxSimulatedQueue is the deepest queue that drivers keep.
	maxSimulatedQueue = 3
)

// simulatedDriver is the GPU and the swap chain of a [Simulated] display.
type simulatedDriver struct {
	work      time.Duration // for the GPU, drawn and not yet submitted
	gpuFree   time.Duration
	bufferAt  time.Duration // when the next frame may be drawn
	waited    time.Duration // for a buffer, in this frame
	swappedAt time.Duration

	submitted, swapped   uint64                                // ids
	frames               [maxSimulatedQueue + 1]simulatedFrame // the latest swapped first
	scheduled, delivered []Feedback                            // feedback whose time has yet to come, and what Feedback last returned
}

type simulatedFrame struct{ rendered, presented time.Duration }

// Render is a draw call that costs the GPU some time and the CPU none. The GPU
// starts on a frame when that is submitted, and works beside the CPU.
func (s *Simulated) Render(gpu time.Duration) {
	d := &s.driver
	wait := max(d.bufferAt-s.now, 0)
	s.now, d.waited, d.work = s.now+wait, d.waited+wait, d.work+max(gpu, 0)
}

// Submit implements [Presenter].
func (s *Simulated) Submit() uint64 {
	d := &s.driver
	s.startGPU()
	d.submitted++
	d.scheduled = append(d.scheduled, Feedback{ID: d.submitted, Kind: FeedbackRendered, At: d.gpuFree, Waited: d.waited})
	d.waited = 0
	if !s.ShowTimes || s.Intervals != nil {
		d.scheduled = append(d.scheduled, Feedback{ID: d.submitted, Kind: FeedbackUnknown})
	}
	return d.submitted
}

func (s *Simulated) startGPU() {
	d := &s.driver
	s.Render(0)
	d.gpuFree, d.work = max(d.gpuFree, s.now)+d.work, 0
}

// Swap implements [Display].
func (s *Simulated) Swap() {
	d := &s.driver
	s.startGPU()
	if s.Intervals != nil {
		interval, more := s.Intervals()
		s.now, s.closed = max(s.now, d.swappedAt+interval), !more
		d.swappedAt = s.now
		return
	}

	copy(d.frames[1:], d.frames[:])
	d.frames[0] = simulatedFrame{rendered: d.gpuFree, presented: s.presentationTime(d.gpuFree+max(s.Deadline, 0), d.frames[1].presented)}
	if s.ShowTimes && d.swapped != d.submitted {
		s.schedulePresentation(d.submitted, d.frames[0].presented)
	}
	d.swapped = d.submitted

	oldest := d.frames[min(max(s.Queue, 0), maxSimulatedQueue)]
	d.bufferAt = oldest.presented
	if s.vsyncOff {
		s.now, d.bufferAt = s.now+unsyncedSwap, oldest.rendered
	}
	if !s.WaitsInDraw {
		s.now = max(s.now, d.bufferAt)
	}
	d.swappedAt = s.now
}

// presentationTime returns the vblank at which a frame is presented. With vsync, the frame queues behind the previous one.
func (s *Simulated) presentationTime(ready, previous time.Duration) time.Duration {
	if s.vsyncOff && ready < previous {
		return previous // This frame replaces the previous one.
	}
	if s.VariableRefresh {
		return max(ready, previous+s.rate().period())
	}
	past, _ := s.rate().count(max(ready, previous), 0)
	return s.rate().time(past + 1)
}

// schedulePresentation schedules a frame's presentation feedback, and discards any frame that had the same vblank.
func (s *Simulated) schedulePresentation(id uint64, at time.Duration) {
	d := &s.driver
	for i, f := range d.scheduled {
		if f.Kind == FeedbackShown && f.At == at {
			d.scheduled[i] = Feedback{ID: f.ID, Kind: FeedbackDiscarded}
		}
	}
	presented := Feedback{ID: id, Kind: FeedbackShown, At: at}
	if !s.VariableRefresh {
		presented.Period = s.rate().period()
	}
	d.scheduled = append(d.scheduled, presented)
}

// Fence implements [Presenter]. The driver finishes with a frame once it is rendered and,
// with vsync, the one before it is on the screen.
func (s *Simulated) Fence() {
	d := &s.driver
	s.now = max(s.now, d.frames[1].rendered)
	if !s.vsyncOff {
		s.now = max(s.now, d.frames[2].presented)
	}
}

// Feedback implements [Presenter].
func (s *Simulated) Feedback() []Feedback {
	d := &s.driver
	d.delivered = d.delivered[:0]
	d.scheduled = slices.DeleteFunc(d.scheduled, func(f Feedback) bool {
		if f.At <= s.now {
			d.delivered = append(d.delivered, f)
		}
		return f.At <= s.now
	})
	return d.delivered
}
