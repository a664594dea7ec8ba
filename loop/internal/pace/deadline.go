package pace

import "time"

const (
	// missesToMove is how many misses move the deadline. One is not enough, as a compositor that stalls also causes one.
	missesToMove = 3
	// deadlineStep is the safety margin that is added to the slack of the frames that missed.
	deadlineStep = 250 * time.Microsecond
)

// deadline estimates the compositor deadline: how long before a vblank a frame must be ready, to be
// presented at that vblank. A frame's slack is how long before a vblank it was ready. The estimate starts
// at 0, and learns from which frames arrive in time, so no vblank is missed on purpose.
type deadline struct {
	estimate    time.Duration // the least slack that is not known to miss
	misses      int           // frames that had more slack than that, and still missed
	missedSlack time.Duration // the least slack among them
}

// observe records how long a ready frame waited for its vblank, and whether the vblank before had no new
// frame. It reports a stall if this frame was in time with no more slack than frames that missed: those
// misses were then the compositor's fault, and say nothing of its deadline.
func (d *deadline) observe(waited, period time.Duration, skipped bool) (stall bool) {
	d.estimate = max(min(d.estimate, waited), 0)
	if d.misses > 0 && waited <= d.missedSlack {
		stall, d.misses = true, 0
	}
	slack := waited - period // before the previous vblank
	if skipped && slack > d.estimate {
		if d.misses == 0 || slack < d.missedSlack {
			d.missedSlack = slack
		}
		d.misses++
	}
	if d.misses == missesToMove {
		d.estimate, d.misses = min(d.missedSlack+deadlineStep, period), 0
	}
	return stall
}
