package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/evenstep/evenstep/internal/capture"
	"github.com/evenstep/evenstep/internal/figures"
)

const (
	maxHitches = 10
	// slowFactor is how many times its own median the CPU or GPU must take to be blamed for overrunning a frame.
	slowFactor = 1.25
)

// Cause is what was late.
type Cause string

// The causes. It is the display if the frame was ready in the median time.
const (
	CauseUnknown Cause = "unknown"
	CauseCPU     Cause = "CPU"
	CauseGPU     Cause = "GPU"
	CauseDisplay Cause = "display"
	// CausePresentMode is a change of the way in which frames reach the screen, as when an overlay appears.
	CausePresentMode Cause = "present mode"
)

// Hitch is a frame that came late.
type Hitch struct {
	Frame   int            `json:"frame"` // from 1
	Seconds figures.Figure `json:"at_s"`
	Ms      figures.Figure `json:"ms"`
	CPU     figures.Figure `json:"cpu_ms"`
	GPU     figures.Figure `json:"gpu_ms"`
	Cause   Cause          `json:"cause"`
}

// medians holds a capture's median frame time, CPU time and GPU time.
type medians struct{ length, cpu, gpu figures.Figure }

// longest keeps the longest waits for a frame, in order.
type longest struct {
	list     []Hitch
	cpu, gpu figures.Figure // the most that a frame has taken within this wait

	waitEnded   int // the frame that ended the latest wait
	waitStarted int // the frame that ended the wait before
	modeChanged int // the latest frame in a new present mode
}

func newLongest() *longest { return &longest{cpu: figures.Unknown(), gpu: figures.Unknown()} }

// add records a frame. Unless length is NaN, the frame ends a wait of that length.
func (l *longest) add(f *capture.Frame, length float64) {
	if f.ModeChanged {
		l.noteModeChange(f.Number)
	}
	l.cpu, l.gpu = larger(l.cpu, figures.Figure(f.CPU)), larger(l.gpu, figures.Figure(f.GPU))
	if math.IsNaN(length) {
		return
	}
	h := Hitch{Frame: f.Number, Seconds: figures.Figure(f.End / 1000), Ms: figures.Figure(length), CPU: l.cpu, GPU: l.gpu}
	if l.modeChanged > l.waitStarted { // It changed within this wait, or the one before.
		h.Cause = CausePresentMode
	}
	l.cpu, l.gpu = figures.Unknown(), figures.Unknown()
	l.waitStarted, l.waitEnded = l.waitEnded, f.Number
	if len(l.list) < maxHitches || h.Ms > l.list[maxHitches-1].Ms {
		l.list = append(l.list[:min(len(l.list), maxHitches-1)], h)
		slices.SortStableFunc(l.list, func(a, b Hitch) int { return cmp.Compare(b.Ms, a.Ms) })
	}
}

// noteModeChange also blames the wait before, as a tool may give the stall to the last frame of the old mode.
func (l *longest) noteModeChange(frame int) {
	l.modeChanged = frame
	for i := range l.list {
		if l.list[i].Frame == l.waitEnded {
			l.list[i].Cause = CausePresentMode
		}
	}
}

// larger returns the larger of two figures. An unknown figure counts as the smaller.
func larger(a, b figures.Figure) figures.Figure {
	if cmp.Less(a, b) {
		return b
	}
	return a
}

func (l *longest) hitches(u medians, onScreen bool) []Hitch {
	hitches := []Hitch{}
	for _, h := range l.list {
		if h.Ms > figures.HitchLimit(u.length) {
			h.Cause = cmp.Or(h.Cause, h.blame(u, onScreen))
			hitches = append(hitches, h)
		}
	}
	return hitches
}

// blame names the stage that took longer than its median: by half of the hitch, or by enough to overrun a frame.
func (h *Hitch) blame(u medians, onScreen bool) Cause {
	excess := func(took, usually figures.Figure) figures.Figure {
		if took-usually > (h.Ms-u.length)/2 || took > u.length && took > slowFactor*usually {
			return took - usually
		}
		return 0
	}
	switch cpu, gpu := excess(h.CPU, u.cpu), excess(h.GPU, u.gpu); {
	case gpu > cpu:
		return CauseGPU
	case cpu > 0:
		return CauseCPU
	case onScreen && h.CPU.Known() && h.GPU.Known():
		return CauseDisplay
	}
	return CauseUnknown
}
