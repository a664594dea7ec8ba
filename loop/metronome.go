package loop

import "time"

// metronome gives absolute deadlines, so that oversleeping does not add up.
type metronome struct{ deadline time.Duration }

// next returns when the next frame should start. A frame that is late starts at
// once, and the beats that it missed altogether are skipped.
func (m *metronome) next(now, period time.Duration) time.Duration {
	if m.deadline <= now {
		m.deadline += max(1, (now-m.deadline)/period) * period
	}
	return m.deadline
}
