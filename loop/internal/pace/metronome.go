package pace

import "time"

// Metronome gives absolute deadlines, so that oversleeping does not add up.
type Metronome struct{ Deadline time.Duration }

// Next returns when the next frame should start. A frame that is late starts at
// once, and the beats that it missed altogether are skipped.
func (m *Metronome) Next(now, period time.Duration) time.Duration {
	if m.Deadline <= now {
		m.Deadline += max(1, (now-m.Deadline)/period) * period
	}
	return m.Deadline
}
