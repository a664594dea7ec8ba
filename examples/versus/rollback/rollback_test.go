package rollback

import (
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/evenstep/evenstep/internal/property"
	"github.com/evenstep/evenstep/loop"
)

// toy is a game whose state depends on every input so far, and on their order.
type toy struct {
	tick int64
	sum  uint64
}

func (g toy) after(inputs [2]Input) toy {
	const odd = 0x9e3779b97f4a7c15
	return toy{g.tick + 1, (g.sum+uint64(inputs[0])<<16+uint64(inputs[1]))*odd + 1}
}

// side is a session with all that a test wants to know of it.
type side struct {
	*Session[toy]
	state     toy
	firstTick int64    // the loop's, before the match
	faultTick int64    // the tick that this side gets wrong, if any
	inputs    []Input  // by the tick in which they take effect, from 0
	sums      []uint64 // as confirmed, from tick 0
	sent      []Message
}

func newSide(t rapid.TB, seat, delay int, firstTick int64) *side {
	s := &side{firstTick: firstTick, inputs: make([]Input, 1+delay)}
	var err error
	s.Session, err = New(Game[toy]{
		Step: func(step loop.Step, inputs [2]Input) {
			s.state = s.state.after(inputs)
			if s.state.tick == s.faultTick {
				s.state.sum++
			}
			if want := (loop.Step{Tick: firstTick + s.state.tick, Delta: time.Millisecond}); step != want {
				t.Fatalf("the step is %+v, want %+v", step, want)
			}
		},
		Save:     func(to *toy) { *to = s.state },
		Restore:  func(from *toy) { s.state = *from },
		Checksum: func(g *toy) uint64 { s.sums = append(s.sums, g.sum); return g.sum },
	}, seat, delay)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *side) step(in Input) {
	if s.Ready() {
		s.inputs = append(s.inputs, in)
		s.Step(loop.Step{Tick: s.firstTick + s.state.tick + 1, Delta: time.Millisecond}, in)
	}
}

func drawSides(r *rapid.T) (sides [2]*side) {
	for seat := range sides {
		sides[seat] = newSide(r, seat, rapid.IntRange(0, MaxDelay).Draw(r, "delay"), rapid.Int64Range(0, 1000).Draw(r, "first tick"))
	}
	return sides
}

// playBadly lets either side run in bursts, and loses, repeats and reorders messages at will.
func playBadly(r *rapid.T, sides [2]*side) {
	for range 80 {
		seat := rapid.IntRange(0, 1).Draw(r, "seat")
		s, other := sides[seat], sides[1-seat]
		s.sent = append(s.sent, s.Message())
		var arrived []Message
		for _, age := range rapid.SliceOfN(rapid.IntRange(0, 40), 0, 3).Draw(r, "ages") {
			if age < len(other.sent) {
				arrived = append(arrived, other.sent[len(other.sent)-1-age])
			}
		}
		s.Receive(arrived)
		for _, in := range rapid.SliceOfN(rapid.Uint16Max(2), 0, history).Draw(r, "inputs") {
			s.step(Input(in))
		}
		s.sent = append(s.sent, s.Message())
		if s.Predicted() > MaxPrediction {
			r.Fatalf("%d ticks are predicted", s.Predicted())
		}
	}
}

func playWell(sides [2]*side, rounds int) {
	for range rounds {
		for seat, s := range sides {
			s.Receive([]Message{sides[1-seat].Message()})
			s.step(0)
		}
	}
}

func TestAnyNetworkConfirmsWhatLocalPlayWouldGive(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		sides := drawSides(r)
		playBadly(r, sides)
		reached := max(sides[0].state.tick, sides[1].state.tick)
		playWell(sides, history)

		want := []uint64{0}
		for local := (toy{}); int(local.tick+1) < min(len(sides[0].inputs), len(sides[1].inputs)); {
			local = local.after([2]Input{sides[0].inputs[local.tick+1], sides[1].inputs[local.tick+1]})
			want = append(want, local.sum)
		}
		for seat, s := range sides {
			if s.Err() != nil || s.Confirmed().tick <= reached || !slices.Equal(s.sums, want[:s.Confirmed().tick+1]) {
				r.Fatalf("seat %d confirmed %x, want %x and over %d ticks: %v", seat, s.sums, want, reached, s.Err())
			}
		}
	})
}

func TestAnyDifferenceIsCaughtByBothPeers(t *testing.T) {
	property.Check(t, func(r *rapid.T) {
		sides, fault := drawSides(r), rapid.Int64Range(1, 100).Draw(r, "fault")
		sides[rapid.IntRange(0, 1).Draw(r, "faulty seat")].faultTick = fault
		playBadly(r, sides)
		playWell(sides, int(fault)+history)
		for seat, s := range sides {
			var desync *DesyncError
			if !errors.As(s.Err(), &desync) || desync.Tick < fault || s.Ready() {
				r.Fatalf("seat %d says %v of a fault in tick %d", seat, s.Err(), fault)
			}
		}
	})
}

func TestChecksumThatComesBeforeItsTickIsStillCompared(t *testing.T) {
	slow, fast := newSide(t, 0, 2, 0), newSide(t, 1, 2, 0)
	fast.faultTick = 2
	fast.Receive([]Message{slow.Message()})
	fast.step(0)
	fast.step(0)
	slow.Receive([]Message{fast.Message()})
	for tick := int64(1); tick <= 2; tick++ {
		slow.step(0)
		if (slow.Err() != nil) != (tick == fast.faultTick) {
			t.Errorf("after tick %d: %v", tick, slow.Err())
		}
	}
}

func TestOnlyAWrongPredictionRollsBack(t *testing.T) {
	a, b := newSide(t, 0, 0, 0), newSide(t, 1, 0, 0)
	if a.Ready() {
		t.Error("it is ready before it has heard of the other")
	}
	a.Receive([]Message{b.Message()})
	b.Receive([]Message{a.Message()})
	for _, round := range []struct {
		inputs []Input
		want   int
	}{{[]Input{0, 0, 0}, 0}, {[]Input{0, 0, 5, 5, 5}, 3}, {[]Input{5, 5}, 0}} {
		for _, in := range round.inputs {
			a.step(0)
			b.step(in)
		}
		got := a.Receive([]Message{b.Message()})
		if got != round.want || a.state != b.state {
			t.Errorf("%v resimulated %d ticks to %v, want %d to %v", round.inputs, got, a.state, round.want, b.state)
		}
	}
}

func TestImpossibleMessageChangesNothing(t *testing.T) {
	sides := [2]*side{newSide(t, 0, 2, 0), newSide(t, 1, 2, 0)}
	playWell(sides, 100)
	for _, value := range []int64{math.MinInt64, -history - 1, 200, math.MaxInt64} {
		for field := range 4 {
			m, before := sides[1].Message(), sides[0].Message()
			m.Confirmed.Sum++
			*[...]*int64{&m.Tick, &m.Advantage, &m.Newest, &m.Confirmed.Tick}[field] = value
			sides[0].Receive([]Message{m})
			if sides[0].Message() != before || sides[0].Err() != nil {
				t.Fatalf("it took in %+v", m)
			}
		}
	}
}

func TestNewRefusesABadSeatOrDelay(t *testing.T) {
	for _, bad := range [][2]int{{-1, 0}, {2, 0}, {0, -1}, {0, MaxDelay + 1}} {
		if _, err := New(Game[toy]{}, bad[0], bad[1]); err == nil {
			t.Errorf("seat %d with a delay of %d was accepted", bad[0], bad[1])
		}
	}
}
