package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// Retesting failed vsync runs extra frames. To restore the mean frame rate, later frames are longer by
// 1/slowdownShare, until they have made up for that time, or for maxAhead of it.
const slowdownShare, maxAhead = 20, time.Second

// timerStrategy starts frames on a timer, or at once, and takes no notice of the vblanks.
type timerStrategy struct {
	*planInputs
	vsync *vsyncCheck
	grid  refresh.Grid // fitted to the frames' own intervals, for when those are regular, as in a replayed capture
}

// plan starts a frame one interval after the previous one. With no vblank to go by, it predicts
// that each frame is presented one refresh period after it starts.
func (s *timerStrategy) plan(now time.Duration) plan {
	period, previous := s.period(), s.previous.plan
	if s.newStrategy {
		previous = plan{target: s.previous.started + period, capTime: s.previous.started + period}
	}
	interval := cmp.Or(max(s.Cap, s.Reported), defaultPeriod)
	if s.Mode == Uncapped && !s.Hidden {
		interval = s.Cap
	}

	p := plan{target: now + period}
	switch {
	case s.previous.number == 0: // The first frame starts at once.
		previous.capTime = -interval
	case interval == 0: // With no cap the frame starts at once. If the intervals are regular, the grid removes their jitter.
		v := s.grid.VBlanks()
		if s.grid.Locked() && v.Last+period > previous.target && now-v.Last < v.Period {
			p.target = v.Last + period
		}
	case s.vsync.state == VSyncFailed && s.vsync.testing() && s.Mode.Synced() && !s.Hidden:
		// Frames run uncapped, to fill a swap queue and see whether it blocks.
	default:
		due := min(previous.capTime, previous.target+interval/slowdownShare) + interval
		p.start = due - period
		if now-p.start < interval/2 {
			p.target = due // Draw for the scheduled time, so that oversleeping causes neither drift nor judder.
		}
	}
	// The schedule gains an interval for every frame. After frames that ran uncapped it is ahead of the targets,
	// and due, above, slows the next frames until they have caught up with it.
	p.capTime = min(max(previous.capTime+interval, p.target), p.target+maxAhead)
	p.delta = p.target - previous.target
	return p
}

func (s *timerStrategy) observe(f *frame) { s.grid.Observe(f.returned, 0) }
