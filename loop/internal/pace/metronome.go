package pace

import "time"

// metronome gives absolute times to start at, so that oversleeping does not add up.
type metronome struct{ last, next time.Duration }

// tick takes in the start of a frame, and returns the time from the last frame's beat to its own.
// Beats that were missed altogether are skipped. If the beat may slip, it follows a late frame.
func (m *metronome) tick(now, period time.Duration, slips bool) time.Duration {
	if now < m.next {
		return 0 // Something else started this frame.
	}
	beat := m.next + (now-m.next)/period*period
	if slips && beat > m.next {
		beat = now
	}
	interval := beat - m.last
	m.last, m.next = beat, beat+period
	return interval
}

// free says when a frame ended.
func (m *metronome) free(now time.Duration, slips bool) {
	if slips {
		m.next = max(m.next, now)
	}
}
