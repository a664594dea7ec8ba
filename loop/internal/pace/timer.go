package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// A test of failed vsync runs extra frames. Later ones are longer by a twentieth, until up to a second is repaid.
const repayShare, maxDebt = 20, time.Second

// timerStrategy starts frames on a timer, or at once, and takes no notice of the vblanks.
type timerStrategy struct {
	*facts
	vsync *vsyncCheck
	grid  refresh.Grid // of the frames' own rhythm, as when recorded intervals are played
}

func (s *timerStrategy) plan(now time.Duration) plan {
	period, previous := s.period(), s.previous.plan
	if s.newStrategy {
		previous = plan{target: s.previous.started + period, beat: s.previous.started + period}
	}
	interval := cmp.Or(max(s.Cap, s.Reported), defaultPeriod)
	if s.Mode == Uncapped && !s.Hidden {
		interval = s.Cap
	}

	p := plan{target: now + period}
	switch {
	case s.previous.number == 0:
		previous.beat = -interval
	case interval == 0:
		if v := s.grid.VBlanks(); s.grid.Locked() && v.Last+period > previous.target && now-v.Last < v.Period {
			p.target = v.Last + period
		}
	case s.vsync.state == VSyncFailed && s.vsync.testing() && s.Mode.Synced() && !s.Hidden:
		// Frames run free, to fill a swap queue and see whether it blocks.
	default:
		due := min(previous.beat, previous.target+interval/repayShare) + interval
		p.start = due - period
		if now-p.start < interval/2 {
			p.target = due // A frame is drawn for its beat, so that oversleeping neither adds up nor shows.
		}
	}
	p.beat = min(max(previous.beat+interval, p.target), p.target+maxDebt)
	p.step = p.target - previous.target
	return p
}

func (s *timerStrategy) observe(f *frame) { s.grid.Observe(f.returned, 0) }
