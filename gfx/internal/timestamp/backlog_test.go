package timestamp

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/evenstep/evenstep/internal/property"
)

func TestAgeSurvivesTheWrapOfTheTimestamp(t *testing.T) {
	const wrap = 1 << 32 * time.Millisecond
	for _, happened := range []time.Duration{time.Hour, wrap - time.Millisecond, wrap, 3*wrap - 2*time.Millisecond} {
		happened += time.Millisecond / 2
		for _, want := range []time.Duration{-time.Second, 0, 7300 * time.Microsecond} {
			if got := age(uint32(happened.Milliseconds()), happened+want); got != want {
				t.Errorf("at %v: %v, want %v", happened, got, want)
			}
		}
	}
}

// The desktop sends each key's press, repeats and release. GLFW reports only the changes, sometimes a poll after they arrived.
func TestEachChangeGetsItsOwnTimestampThroughRepeats(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		var b backlog
		var unreported []record
		held, clock := map[Event]bool{}, uint32(0)
		arrive := func() {
			for range rapid.IntRange(0, 6).Draw(r, "events") {
				button := Event{Mouse: rapid.Bool().Draw(r, "mouse"), Code: rapid.IntRange(0, 1).Draw(r, "code")}
				clock++
				sent := record{button, clock}
				sent.Down = !held[button] || rapid.Bool().Draw(r, "repeat")
				b.records = append(b.records, sent)
				if sent.Down != held[button] {
					unreported = append(unreported, sent)
				}
				held[button] = sent.Down
			}
		}
		for range 10 {
			arrive()
			for _, want := range unreported {
				if got, ok := b.take(want.Event); !ok || got != want.milliseconds {
					r.Fatalf("%+v got %d, %v", want, got, ok)
				}
			}
			unreported = nil
			arrive()
			b.endPoll()
		}
	})
}

func TestEventThatOnlyOneSideHasPairsWithNothing(t *testing.T) {
	click, key := Event{Mouse: true, Down: true}, Event{Code: 9, Down: true}
	b := backlog{records: []record{{click, 1}}} // on the title bar
	b.endPoll()
	b.endPoll()
	b.records = append(b.records, record{key, 50}, record{click, 51})
	if _, ok := b.take(Event{Code: 30}); ok {
		t.Error("a release that GLFW made up has a timestamp")
	}
	if got, _ := b.take(click); got != 51 || len(b.records) > 0 {
		t.Errorf("the click is at %d, and %v are left", got, b.records)
	}
}
