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

// protocol is the platform's side: numbered slots, each holding one question.
type protocol interface {
	ask(slot int)
	read()
	answer(slot int) (Answer, bool)
	forget(slot int)
	close()
}

// questions is the feed of a desktop that is asked about each frame, as Wayland is.
type questions struct {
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

func newQuestions(p protocol) *questions {
	f := &questions{protocol: p, open: make([]question, 0, slots), answers: make([]Answer, 0, slots)}
	for slot := range slots {
		f.free = append(f.free, slot)
	}
	return f
}

func (f *questions) Ask(frame uint64, now time.Duration) bool {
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

func (f *questions) Read(time.Duration) []Answer {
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
			// No earlier frame can be shown after this one.
			f.forget(0, i+1)
			i = 0
		}
	}
	return f.answers
}

func (f *questions) forget(from, to int) {
	for _, q := range f.open[from:to] {
		f.protocol.forget(q.slot)
		f.free = append(f.free, q.slot)
	}
	f.open = slices.Delete(f.open, from, to)
}

func (*questions) Swap(time.Duration, bool) {}
func (*questions) Resized()                 {}
func (*questions) SetPeriod(time.Duration)  {}
func (f *questions) Close()                 { f.protocol.close() }
