package loop

import (
	"slices"
	"time"

	"github.com/evenstep/evenstep/loop/input"
	"github.com/evenstep/evenstep/loop/internal/typist"
)

// maxDelivery is the longest that a desktop plausibly takes to deliver an event. A timestamp from longer
// before the previous poll is assumed to be on another clock, as a remote X server's is.
const maxDelivery = 250 * time.Millisecond

// stamped is an event with its timestamp.
type stamped struct {
	input.Event
	at  time.Duration // on the clock of Frame.Now
	key input.Button  // the key that repeated, or that typed the character; otherwise 0
}

// stamper gives each event of a poll a plausible timestamp. Events keep their order, and their timestamps never decrease.
type stamper struct {
	polledAt time.Duration // the latest poll
	// firstButtonAt is that poll's first press or release, clamped to the time since the previous poll.
	firstButtonAt time.Duration
	lastButtonAt  time.Duration // the latest press or release of any poll

	typist typist.Tracker
	events []stamped
}

// stamp returns a poll's events, in a slice that is valid until the next. origin is the run's start on the display's clock.
func (s *stamper) stamp(status Status, origin, now time.Duration) []stamped {
	s.events = s.events[:0]
	for i, e := range status.Events {
		at := now
		if len(status.Times) == len(status.Events) {
			at = s.plausible(status.Times[i]-origin, now)
		}
		s.events = append(s.events, stamped{Event: e, at: at, key: s.keyOf(e)})
	}
	// An event cannot have happened after the one that follows it.
	next := now
	s.firstButtonAt = now
	for i := range slices.Backward(s.events) {
		e := &s.events[i]
		e.at = min(e.at, next)
		next = e.at
		if e.Axis == 0 {
			s.firstButtonAt = max(e.at, s.polledAt)
			s.lastButtonAt = max(s.lastButtonAt, e.at)
		}
	}
	s.polledAt = now
	return s.events
}

func (s *stamper) plausible(stamp, now time.Duration) time.Duration {
	if stamp > now || stamp < s.polledAt-maxDelivery {
		return now
	}
	return max(stamp, s.lastButtonAt)
}

func (s *stamper) keyOf(e input.Event) input.Button {
	repeated := input.Button(e.Value)
	switch {
	case e.Types():
		return input.Button(s.typist.Character())
	case e == input.Repeat(repeated):
		s.typist.Down(uint16(repeated))
		return repeated
	case e.Axis != 0:
	case e.Down:
		s.typist.Down(uint16(e.Button))
	default:
		s.typist.Up(uint16(e.Button))
	}
	return 0
}
