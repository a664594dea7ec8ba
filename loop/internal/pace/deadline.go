package pace

import (
	"slices"
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
)

const (
	// deadlineProof is how many frames must miss, with none that came later making it, before
	// the deadline moves. A desktop that stalls costs one.
	deadlineProof = 3
	// deadlineStep is how much more than a lead that missed is tried next.
	deadlineStep = 250 * time.Microsecond
	// suspectMemory is how long a miss waits for the others.
	suspectMemory = 20 * time.Second
	// leadFrames is how many frames the lead under variable refresh is the median of.
	leadFrames = 15
)

// deadline learns how long before a refresh the desktop takes its frame. It starts at
// nothing, and moves only on evidence, so it never misses a refresh in order to find out.
// A frame's lead is the time from when it was ready to a refresh.
type deadline struct {
	lead     time.Duration // the least that is not known to miss
	suspects [deadlineProof]suspect
	count    int
	variable recent.Durations
}

// suspect is a frame that should have made a refresh, and did not.
type suspect struct{ at, lead time.Duration }

// observe takes in a frame that was shown with some lead, and whether the refresh before that
// went without a new frame. If this shows that an earlier miss was a stall of the desktop's,
// it returns how much more lead that frame had than it should have needed.
func (d *deadline) observe(at, lead, period time.Duration, skipped bool) (stall time.Duration) {
	d.lead = max(min(d.lead, lead), 0)
	d.count = len(slices.DeleteFunc(d.suspects[:d.count], func(s suspect) bool {
		if s.lead >= lead {
			stall = max(stall, s.lead-d.lead)
		}
		return s.lead >= lead || at-s.at > suspectMemory
	}))

	if missedBy := lead - period; skipped && missedBy >= d.lead {
		d.suspects[d.count] = suspect{at, missedBy}
		if d.count++; d.count == deadlineProof {
			d.lead, d.count = min(d.suspects[0].lead, d.suspects[1].lead, d.suspects[2].lead)+deadlineStep, 0
		}
	}
	return stall
}

// variableLead is how long a display of variable refresh takes to show a frame.
func (d *deadline) variableLead() time.Duration { return d.variable.Median(leadFrames) }
