package overlay

import (
	"time"

	"github.com/evenstep/evenstep/loop"
)

const (
	historyFrames = 512
	// ratesEvery is how often the rates are renewed: slowly enough to be read.
	ratesEvery = 500 * time.Millisecond
)

// history remembers the latest frames, and the rates that they add up to.
type history struct {
	ring  [historyFrames]pastFrame
	count int

	fps, stepsPerSecond float64
	stats               loop.Stats
	since               loop.Frame
}

type pastFrame struct {
	now, interval time.Duration
	steps         int
}

func (h *history) add(f loop.Frame) {
	h.ring[h.count%historyFrames] = pastFrame{f.Now, f.Real, f.Steps}
	h.count++
	if span := f.Now - h.since.Now; span >= ratesEvery {
		// Alpha counts the part of a step, without which a steady 20 a second would read 19 and 21.
		steps := float64(f.Tick-h.since.Tick) + f.Alpha - h.since.Alpha
		h.fps, h.stepsPerSecond = float64(f.Number-h.since.Number)/span.Seconds(), steps/span.Seconds()
		h.stats, h.since = f.Loop.Stats(), f
	}
}

func (h *history) length() int { return min(h.count, historyFrames) }

// ago returns a frame; 0 is the latest.
func (h *history) ago(n int) pastFrame { return h.ring[(h.count-1-n)%historyFrames] }
