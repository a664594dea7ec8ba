// Package presentation asks the desktop when each frame was shown. Only Wayland can tell.
package presentation

import (
	"slices"
	"time"
)

const (
	// slots is how many questions may be open at once.
	slots = 256
	// retryEvery is how often a desktop that has left them all open is asked again.
	// A question cannot be withdrawn, so each one costs that desktop a little memory.
	retryEvery = time.Second
)

// Answer is what became of a frame.
type Answer struct {
	Frame     uint64
	Discarded bool
	At        time.Duration // on GLFW's timer, in nanoseconds
	Period    time.Duration // as the desktop claims it; 0 claims variable refresh
	VBlank    uint64        // the desktop's count of vblanks, or 0
}

// protocol is the platform's side: numbered slots, each holding one question.
type protocol interface {
	ask(slot int)
	read()
	answer(slot int) (Answer, bool)
	forget(slot int)
	close()
}

// Feed is one window's questions and answers. The zero value never asks.
type Feed struct {
	protocol protocol
	open     []question // the oldest first
	free     []int
	askedAt  time.Duration
	answers  []Answer
}

type question struct {
	frame uint64
	slot  int
}

func newFeed(p protocol) Feed {
	f := Feed{protocol: p, open: make([]question, 0, slots), answers: make([]Answer, 0, slots)}
	for slot := range slots {
		f.free = append(f.free, slot)
	}
	return f
}

// Ask asks about the frame that the next swap hands over, and reports whether it could.
func (f *Feed) Ask(frame uint64, now time.Duration) bool {
	if len(f.open) == slots && now-f.askedAt >= retryEvery {
		f.forget(0, 1)
	}
	if len(f.free) == 0 {
		return false
	}
	last := len(f.free) - 1
	slot := f.free[last]
	f.free, f.open, f.askedAt = f.free[:last], append(f.open, question{frame, slot}), now
	f.protocol.ask(slot)
	return true
}

// Read returns the answers that have arrived, which are valid until the next call. It never waits.
func (f *Feed) Read() []Answer {
	f.answers = f.answers[:0]
	if len(f.open) == 0 {
		return f.answers
	}
	f.protocol.read()
	for i := 0; i < len(f.open); {
		answer, ok := f.protocol.answer(f.open[i].slot)
		if !ok {
			i++
			continue
		}
		answer.Frame = f.open[i].frame
		f.answers = append(f.answers, answer)
		if answer.Discarded {
			f.forget(i, i+1)
		} else {
			// No earlier frame can be shown after this one.
			f.forget(0, i+1)
			i = 0
		}
	}
	return f.answers
}

func (f *Feed) forget(from, to int) {
	for _, q := range f.open[from:to] {
		f.protocol.forget(q.slot)
		f.free = append(f.free, q.slot)
	}
	f.open = slices.Delete(f.open, from, to)
}

// Close must come before the window is destroyed.
func (f *Feed) Close() {
	if f.protocol != nil {
		f.protocol.close()
	}
	*f = Feed{}
}
