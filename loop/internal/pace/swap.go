package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// intervalMemory is how many frames the mean interval averages.
const intervalMemory = 12

// block is a time for which the display kept the loop waiting. It ends at a vblank, if vsync works.
type block struct {
	length, ended time.Duration
	before        int64 // the number of the frame that it kept from being drawn
	inDraw        bool  // it came in that frame's first draw call, and not in the swap before it
}

// swapStrategy is the textbook loop with a smoothed clock, for a display that gives no feedback.
// While swaps are seen to wait for vblanks, it also aims each frame at one.
type swapStrategy struct {
	*facts
	vsync *vsyncCheck

	grid      refresh.Grid
	measured  time.Duration // the refresh period, once the grid has been locked
	lastBlock block         // with the time of its vblank
	deadline  deadline
	ownVBlank bool  // a swap waits for its own frame's vblank, so there is no queue
	backedUp  uint8 // a bit for each of the last 8 swaps that waited for an earlier frame

	meanInterval, returned time.Duration
}

// locked reports whether swaps return on the monitor's vblanks, and not just on the cap's beat.
func (s *swapStrategy) locked() bool {
	period := s.grid.Period()
	return s.grid.Locked() && s.vsync.state == VSyncWorks && (!refresh.Near(period, s.Cap) || refresh.Near(period, s.Reported))
}

func (s *swapStrategy) plan(now time.Duration) plan {
	period := cmp.Or(s.measured, s.Reported)
	capped := s.capped(period)
	switch {
	case s.locked() && s.ownVBlank && s.Aim:
		// A longer swap interval costs every frame a period. That pays once an eighth of frames would miss.
		return s.aimed(now, (s.costs.total.most+s.deadline.lead)/period+1)
	case s.locked() && !capped && s.meanInterval < period*5/4:
		return s.aimed(now, 1) // A game that fills every vblank needs no hold, so any queue will do.
	case capped && s.costs.anyFrame+overrunPad < s.Cap:
		return s.onBeat(now)
	default:
		return s.textbook(now)
	}
}

// aimed plans a frame for the vblank that is a swap interval after the one that lets it be drawn.
func (s *swapStrategy) aimed(now, swapInterval time.Duration) plan {
	v, p := s.grid.VBlanks(), plan{basis: onVBlanks}
	previous := s.lastBlock.ended + time.Duration(s.previous.number+1-s.lastBlock.before)*v.Period
	from := previous
	if passed := v.Next(now - v.Period); s.ownVBlank || passed-from > maxQueue*v.Period {
		from = max(passed, v.Last) // No queue can have hidden the delay.
	}
	p.target, p.beat = s.applyCap(from+swapInterval*v.Period, v)
	p.step = p.target - s.previous.target
	if s.previous.basis != onVBlanks {
		p.step = p.target - previous
	}
	if s.ownVBlank && p.target > from+v.Period {
		p.release = p.target - v.Period + v.Period/guardShare
	}

	switch {
	case s.lastBlock.inDraw: // Input can be read after most of the wait, and not before it.
		p.start = from - lowLatencyMargin
	case s.ownVBlank && (s.Mode == LowLatency || s.capped(v.Period)):
		p.start = p.target - s.deadline.lead - s.headStart(v.Period)
	case s.Mode == LowLatency: // A queue absorbs overruns, and a miss would show that there is none.
		p.start = p.target - s.deadline.lead - s.costs.anyFrame - lowLatencyMargin
	}
	return p
}

// onBeat swaps each frame on the cap's beat, which is when a display with VRR presents it.
func (s *swapStrategy) onBeat(now time.Duration) (p plan) {
	cost := s.costs.total.highest
	p.target, p.beat = s.applyCap(max(now+cost, s.previous.submitted+s.Reported)+s.period(), refresh.VBlanks{Period: s.Cap / 2, Variable: true})
	p.release = p.target - s.period()
	// On a fixed refresh the hold only adds latency, so the margin is no wider than the costs' spread needs.
	p.start = p.release - cost - min(max(2*(cost-s.costs.total.typical), minSleep), lowLatencyMargin)
	p.step = p.target - s.previous.target
	return p
}

// textbook starts a frame as soon as the cap allows, and guesses that it will take as long as most do.
func (s *swapStrategy) textbook(now time.Duration) plan {
	p := plan{target: now + s.period(), step: s.meanInterval, basis: onAverage}
	limit := s.Cap - s.Cap/capExcess                    // A cap at the refresh rate leaves the pacing to the swaps.
	p.beat = max(s.previous.beat+limit, p.target-limit) // One frame may make up for a late one.
	if s.Cap > 0 {
		p.start = p.beat - s.period()
	}
	// A full queue sets the frames' rhythm, so then the raw interval is signal and not noise.
	raw := now - s.previous.started
	if s.previous.number < 2 || !s.Aim || s.backedUp != 0 || (raw-p.step).Abs() > maxLag {
		p.step = raw
	}
	return p
}

// observe takes in a frame that was swapped, and the longest block since the frame before.
func (s *swapStrategy) observe(f *frame, b block) {
	// A freeze is not a frame rate.
	s.meanInterval += min(f.interval-s.meanInterval, maxLag) / time.Duration(min(max(f.number-1, 1), intervalMemory))
	interval := f.returned - s.returned
	s.returned = f.returned
	s.backedUp <<= 1
	if f.rendered == 0 && f.returned > f.swapped {
		s.backedUp |= 1
	}

	asReported := b.length < s.period()*3/2 // Only a slower monitor would keep a frame for longer.
	switch {
	case b.length < minWait:
		s.grid.Skip()
	case asReported:
		s.grid.Observe(b.ended, s.Reported)
	default:
		s.grid.Observe(b.ended, 0)
	}
	if !s.locked() {
		s.ownVBlank = false
	}
	v := s.grid.VBlanks()
	if b.length >= minWait {
		s.lastBlock, s.lastBlock.ended = b, v.Last
	}
	if s.locked() {
		s.measured = v.Period
	}
	if s.locked() && s.grid.OnGrid() && asReported && s.backedUp == 0 && !b.inDraw {
		// After a vblank with no new frame, a queue would not keep a swap waiting.
		skipped := interval > v.Period*7/4
		s.ownVBlank = s.ownVBlank || skipped
		s.deadline.observe(v.Last-f.ready(), v.Period, skipped)
	}
}
