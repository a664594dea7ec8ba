package presentation

import (
	"slices"
	"time"
)

const (
	// slots is how many feedback requests may be pending at once.
	slots = 256
	// retryEvery is how often a desktop that has answered none of them gets another.
	// A request cannot be cancelled, so each one costs that desktop a little memory.
	retryEvery = time.Second
)

// protocol is the platform's side: numbered slots, each holding one request.
type protocol interface {
	ask(slot int)
	read()
	answer(slot int) (Feedback, bool)
	forget(slot int)
	close()
}

// requests is the feed of a desktop that needs a feedback request for each frame, as Wayland does.
type requests struct {
	protocol    protocol
	open        []request // the oldest first
	free        []int
	requestedAt time.Duration
	answers     []Feedback
}

type request struct {
	frame uint64
	slot  int
}

func newRequests(p protocol) *requests {
	f := &requests{protocol: p, open: make([]request, 0, slots), answers: make([]Feedback, 0, slots)}
	for slot := range slots {
		f.free = append(f.free, slot)
	}
	return f
}

func (f *requests) Request(frame uint64, now time.Duration) bool {
	if len(f.open) == slots && now-f.requestedAt >= retryEvery {
		f.forget(0, 1)
	}
	if len(f.free) == 0 {
		return false
	}
	last := len(f.free) - 1
	slot := f.free[last]
	f.free, f.open, f.requestedAt = f.free[:last], append(f.open, request{frame, slot}), now
	f.protocol.ask(slot)
	return true
}

func (f *requests) Read(time.Duration) []Feedback {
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
		if answer.Fate == Discarded {
			f.forget(i, i+1)
		} else {
			// No earlier frame can be presented after this one.
			f.forget(0, i+1)
			i = 0
		}
	}
	return f.answers
}

func (f *requests) forget(from, to int) {
	for _, q := range f.open[from:to] {
		f.protocol.forget(q.slot)
		f.free = append(f.free, q.slot)
	}
	f.open = slices.Delete(f.open, from, to)
}

func (*requests) Swap(time.Duration, bool) {}
func (*requests) Resized()                 {}
func (*requests) SetPeriod(time.Duration)  {}
func (f *requests) Close()                 { f.protocol.close() }
