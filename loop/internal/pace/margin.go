package pace

import "time"

const (
	// generousMargin rides out a busy desktop's scheduling. tightMargin covers a sleep that
	// ends late and a frame that is a little slower than usual, and no more.
	generousMargin, tightMargin = 10 * time.Millisecond, 3 * time.Millisecond
	// How many refreshes each remembers an overrun for: 20 s and 3 s at 60 Hz. Misses are
	// judged as a share of refreshes, so a faster display can afford them more often.
	generousMemory, tightMemory = 1200, 180
	// maxOverrun is the longest that a margin could absorb: a full queue at 60 Hz.
	maxOverrun = 50 * time.Millisecond
	// overrunPad is added to an overrun, as the next may be a little longer.
	overrunPad = 2 * time.Millisecond
)

// margin is how much sooner than predicted a frame is started. One overrun is a hitch,
// and changes nothing. A second widens the margin to cover both, for as long as they recur.
type margin struct {
	overruns [16]overrun
	added    int
}

type overrun struct{ at, by time.Duration }

// overrun takes in how much later than predicted a frame was ready.
func (m *margin) overrun(at, by time.Duration) {
	if by > tightMargin && by <= maxOverrun {
		m.overruns[m.added%len(m.overruns)] = overrun{at, by}
		m.added++
	}
}

func (m *margin) width(now, period time.Duration, mode Mode) time.Duration {
	least, memory := generousMargin, generousMemory*period
	if mode == LowLatency {
		least, memory = tightMargin, tightMemory*period
	}
	var longest, second time.Duration
	for _, o := range m.overruns {
		if now-o.at < memory {
			longest, second = max(longest, o.by), max(second, min(longest, o.by))
		}
	}
	return max(least, second+overrunPad)
}

func (p *Pacer) marginAt(now time.Duration) time.Duration {
	return p.margin.width(now, p.reported(), p.settings.Mode)
}
