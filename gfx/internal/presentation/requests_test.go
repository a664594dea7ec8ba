package presentation

import (
	"slices"
	"testing"
	"time"
)

// desktop answers what the test tells it to.
type desktop struct {
	requested []int
	answers   map[int]Feedback
}

func (d *desktop) ask(slot int)    { d.requested = append(d.requested, slot) }
func (d *desktop) forget(slot int) { delete(d.answers, slot) }
func (*desktop) read()             {}
func (*desktop) close()            {}

func (d *desktop) answer(slot int) (Feedback, bool) {
	answer, ok := d.answers[slot]
	return answer, ok
}

func TestDiscardCanComeBeforeAnEarlierFrameIsShown(t *testing.T) {
	d := &desktop{answers: map[int]Feedback{}}
	feed := newRequests(d)
	for frame := range uint64(3) {
		feed.Request(frame, 0)
	}
	d.answers[d.requested[1]] = Feedback{Fate: Discarded}
	got := slices.Clone(feed.Read(0))
	d.answers[d.requested[0]], d.answers[d.requested[2]] = Feedback{At: 5}, Feedback{At: 6}
	got = append(got, feed.Read(0)...)
	want := []Feedback{{Frame: 1, Fate: Discarded}, {Frame: 0, At: 5}, {Frame: 2, At: 6}}
	if !slices.Equal(got, want) || len(feed.Read(0)) != 0 {
		t.Error(got)
	}
}

func TestSilentDesktopIsAskedOnceASecondUntilItAnswers(t *testing.T) {
	d := &desktop{answers: map[int]Feedback{}}
	feed := newRequests(d)
	for frame := range slots + 1000 {
		feed.Request(uint64(frame), time.Duration(frame)*10*time.Millisecond)
	}
	if len(d.requested) != slots+10 {
		t.Fatalf("asked %d times", len(d.requested))
	}
	d.answers[d.requested[len(d.requested)-1]] = Feedback{At: 5}
	if len(feed.Read(0)) != 1 || !feed.Request(0, feed.requestedAt) || !feed.Request(0, feed.requestedAt) {
		t.Error("an answer did not free the older requests")
	}
}
