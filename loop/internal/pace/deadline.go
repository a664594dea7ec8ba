package pace

import "time"

const (
	// missesToMove is how many misses move the deadline. One is not enough, as a compositor that stalls also causes one.
	missesToMove = 3
	// deadlineStep is the safety margin that is added to the slack of the frames that missed.
	deadlineStep = 250 * time.Microsecond
)

// deadline estimates the compositor deadline as a lead: how long before a vblank a frame must be ready, to be
// presented at that vblank. A frame's slack is how long before a vblank it was ready. The lead starts
// at 0, and learns from which frames arrive in time, so no vblank is missed on purpose.
type deadline struct {
	lead        time.Duration // the least slack that is not known to miss
	misses      int           // frames that had more slack than that, and still missed
	missedSlack time.Duration // the least slack among them
}

// observe records how long a ready frame waited for its vblank, and whether the vblank before had no new
// frame. If this frame was in time with no more slack than earlier frames that missed, the compositor must have
// stalled on those. They then say nothing of its deadline, and observe reports true.
func (d *deadline) observe(waited, period time.Duration, skipped bool) (excused bool) {
	d.lead = max(min(d.lead, waited), 0)
	if d.misses > 0 && waited <= d.missedSlack {
		excused, d.misses = true, 0
	}
	slack := waited - period // before the previous vblank
	if skipped && slack > d.lead {
		if d.misses == 0 || slack < d.missedSlack {
			d.missedSlack = slack
		}
		d.misses++
	}
	if d.misses == missesToMove {
		d.lead, d.misses = min(d.missedSlack+deadlineStep, period), 0
	}
	return excused
}
