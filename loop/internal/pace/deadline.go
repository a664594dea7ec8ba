package pace

import "time"

const (
	// deadlineProof is how many misses move the deadline. A compositor that stalls causes one.
	deadlineProof = 3
	// deadlineStep is how much more than a lead that missed is tried next.
	deadlineStep = 250 * time.Microsecond
)

// deadline learns how long before a vblank the compositor takes its frame. It starts at 0, and
// moves only on evidence, so no vblank is missed in order to find it.
type deadline struct {
	lead   time.Duration // the shortest time from ready to a vblank that is not known to miss
	missed time.Duration // the shortest with which the unexplained misses were ready
	misses int
}

// observe takes in how long a ready frame waited for its vblank, and whether the vblank before
// had no new frame. It reports whether this shows that an earlier miss was a stall.
func (d *deadline) observe(waited, period time.Duration, skipped bool) (stall bool) {
	d.lead = max(min(d.lead, waited), 0)
	if d.misses > 0 && waited <= d.missed {
		stall, d.misses = true, 0
	}
	if missed := waited - period; skipped && missed > d.lead {
		if d.misses == 0 || missed < d.missed {
			d.missed = missed
		}
		d.misses++
	}
	if d.misses == deadlineProof {
		d.lead, d.misses = min(d.missed+deadlineStep, period), 0
	}
	return stall
}
