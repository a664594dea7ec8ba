package presentation

import (
	"slices"
	"testing"
	"time"
)

// desktop answers what the test tells it to.
type desktop struct {
	asked   []int
	answers map[int]Answer
}

func (d *desktop) ask(slot int)    { d.asked = append(d.asked, slot) }
func (d *desktop) forget(slot int) { delete(d.answers, slot) }
func (*desktop) read()             {}
func (*desktop) close()            {}

func (d *desktop) answer(slot int) (Answer, bool) {
	answer, ok := d.answers[slot]
	return answer, ok
}

func TestDiscardCanComeBeforeAnEarlierFrameIsShown(t *testing.T) {
	d := &desktop{answers: map[int]Answer{}}
	feed := newQuestions(d)
	for frame := range uint64(3) {
		feed.Ask(frame, 0)
	}
	d.answers[d.asked[1]] = Answer{Fate: Discarded}
	got := slices.Clone(feed.Read(0))
	d.answers[d.asked[0]], d.answers[d.asked[2]] = Answer{At: 5}, Answer{At: 6}
	got = append(got, feed.Read(0)...)
	if want := []Answer{{Frame: 1, Fate: Discarded}, {Frame: 0, At: 5}, {Frame: 2, At: 6}}; !slices.Equal(got, want) || len(feed.Read(0)) != 0 {
		t.Error(got)
	}
}

func TestSilentDesktopIsAskedOnceASecondUntilItAnswers(t *testing.T) {
	d := &desktop{answers: map[int]Answer{}}
	feed := newQuestions(d)
	for frame := range slots + 1000 {
		feed.Ask(uint64(frame), time.Duration(frame)*10*time.Millisecond)
	}
	if len(d.asked) != slots+10 {
		t.Fatalf("asked %d times", len(d.asked))
	}
	d.answers[d.asked[len(d.asked)-1]] = Answer{At: 5}
	if len(feed.Read(0)) != 1 || !feed.Ask(0, feed.askedAt) || !feed.Ask(0, feed.askedAt) {
		t.Error("an answer did not free the older questions")
	}
}
