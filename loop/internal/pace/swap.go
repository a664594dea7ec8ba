package pace

import (
	"cmp"
	"time"

	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// intervalMemory is how many frames the mean interval averages.
const intervalMemory = 12

// displayWait is a time for which the display blocked the loop. It ends at a vblank, if vsync works.
type displayWait struct {
	length, ended time.Duration
	nextFrame     int64 // the number of the frame that was drawn after it
	inDraw        bool  // it came in that frame's first draw call, and not in the swap before it
}

// swapStrategy is the textbook loop with a smoothed clock, for a display that gives no feedback.
// While swaps are seen to wait for vblanks, it also aims each frame at one.
type swapStrategy struct {
	*planInputs
	vsync *vsyncCheck

	grid       refresh.Grid
	measured   time.Duration // the refresh period, once the grid has been locked
	lastWait   displayWait   // its end is moved to its vblank
	deadline   deadline
	swapBlocks bool  // a swap returns only at its own frame's vblank, so there is no swap queue
	queueFull  uint8 // a bit for each of the last 8 swaps that waited for an earlier frame

	meanInterval time.Duration // a moving average of frame intervals
	returned     time.Duration // when the previous swap returned
	capShift     time.Duration // how much earlier the cap counts while frames are aimed
}

// locked reports whether swaps return on the monitor's vblanks, and not merely at the cap's interval.
func (s *swapStrategy) locked() bool {
	period := s.grid.Period()
	return s.grid.Locked() && s.vsync.state == VSyncWorks && (!refresh.Near(period, s.Cap) || refresh.Near(period, s.Reported))
}

// plan aims the frame if the vblanks are known, and otherwise follows the cap or the textbook loop.
func (s *swapStrategy) plan(now time.Duration) plan {
	period := cmp.Or(s.measured, s.Reported)
	capped := s.capped(period)
	switch {
	case s.locked() && s.swapBlocks && s.Aim:
		// A longer swap interval costs every frame a period. That pays once an eighth of frames would miss.
		return s.aimed(now, (s.costs.total.p87+s.deadline.lead)/period+1)
	case s.locked() && !capped && s.meanInterval < period*5/4:
		return s.aimed(now, 1) // A game that fills every vblank is never held, so this only puts it on the grid, even with aiming off.
	case capped && s.costs.anyFrame+overrunPad < s.Cap:
		return s.onCapSchedule(now)
	default:
		return s.textbook(now)
	}
}

// aimed plans a frame for the vblank that comes swapInterval refresh periods after the vblank at which drawing can begin.
func (s *swapStrategy) aimed(now, swapInterval time.Duration) plan {
	v, p := s.grid.VBlanks(), plan{basis: onVBlanks}
	previous := s.lastWait.ended + time.Duration(s.previous.number+1-s.lastWait.nextFrame)*v.Period
	from := previous                 // the previous frame's vblank, counted on from the latest wait
	passed := v.Next(now - v.Period) // the latest vblank before now
	if s.swapBlocks || passed-from > maxQueue*v.Period {
		from = max(passed, v.Last) // No swap queue can have absorbed a delay, so count from the real vblank.
	}
	p.target, p.capTime = s.applyCap(from+swapInterval*v.Period, v)
	p.delta = p.target - s.previous.target
	if s.previous.basis != onVBlanks {
		p.delta = p.target - previous
	}
	if s.swapBlocks && p.target > from+v.Period {
		p.swapAfter = p.target - v.Period + v.Period/guardShare
	}

	switch {
	case s.lastWait.inDraw: // The first draw call would block, so sleep through most of that wait before reading input.
		p.start = from - lowLatencyMargin
	case s.swapBlocks && (s.Mode == LowLatency || s.capped(v.Period)):
		p.start = p.target - s.deadline.lead - s.headStart(v.Period)
	case s.Mode == LowLatency: // A small margin will do: a swap queue absorbs overruns, and if there is no queue, a miss reveals that.
		p.start = p.target - s.deadline.lead - s.costs.anyFrame - lowLatencyMargin
	}
	return p
}

// onCapSchedule swaps each frame at its time in the cap's schedule, which is when a display with VRR presents it.
func (s *swapStrategy) onCapSchedule(now time.Duration) (p plan) {
	cost := s.costs.total.maximum
	earliest := max(now+cost, s.previous.submitted+s.Reported) + s.period()
	// The vblanks are unknown, so any instant may be a target, as under VRR. The period need only be less than the cap's.
	p.target, p.capTime = s.applyCap(earliest, refresh.VBlanks{Period: s.Cap / 2, Variable: true})
	p.swapAfter = p.target - s.period()
	// On a fixed refresh the hold only adds latency, so the margin is no wider than the costs' spread needs.
	p.start = p.swapAfter - cost - min(max(2*(cost-s.costs.total.typical), minSleep), lowLatencyMargin)
	p.delta = p.target - s.previous.target
	return p
}

// textbook starts a frame as soon as the cap allows, and guesses its delta from the frames before.
// The textbook loop takes the last interval. The mean of several is a better guess.
func (s *swapStrategy) textbook(now time.Duration) plan {
	p := plan{target: now + s.period(), delta: s.meanInterval, basis: onAverage}
	limit := s.Cap - s.Cap/capExcess                          // A cap at the refresh rate leaves the pacing to the swaps.
	p.capTime = max(s.previous.capTime+limit, p.target-limit) // One frame may make up for a late one.
	if s.Cap > 0 {
		p.start = p.capTime - s.period()
	}
	// While the swap queue is full, frames are presented at the raw intervals, so smoothing those would add judder.
	raw := now - s.previous.started
	if s.previous.number < 2 || !s.Aim || s.queueFull != 0 || (raw-p.delta).Abs() > maxLag {
		p.delta = raw
	}
	return p
}

// observe fits the vblank grid to a frame that was swapped, and to the longest wait since the previous frame.
func (s *swapStrategy) observe(f *frame, wait displayWait) {
	// The change is clamped, so that a freeze does not distort the mean.
	s.meanInterval += min(f.interval-s.meanInterval, maxLag) / time.Duration(min(max(f.number-1, 1), intervalMemory))
	interval := f.returned - s.returned
	s.returned = f.returned
	s.queueFull <<= 1
	if f.rendered == 0 && f.returned > f.swapped { // The swap waited, yet the GPU has not finished this frame.
		s.queueFull |= 1
	}

	asReported := wait.length < s.period()*3/2 // A longer wait means a slower monitor than the one reported.
	switch {
	case wait.length < minWait:
		s.grid.Skip()
	case asReported:
		s.grid.Observe(wait.ended, s.Reported)
	default:
		s.grid.Observe(wait.ended, 0)
	}
	if !s.locked() {
		s.swapBlocks = false
	}
	v := s.grid.VBlanks()
	if wait.length >= minWait {
		s.lastWait, s.lastWait.ended = wait, v.Last
	}
	if s.locked() {
		s.measured = v.Period
	}
	if s.locked() && s.grid.OnGrid() && asReported && s.queueFull == 0 && !wait.inDraw {
		// After a missed vblank a swap queue has room, so a swap that still blocks shows that there is no queue.
		skipped := interval > v.Period*7/4
		s.swapBlocks = s.swapBlocks || skipped
		s.deadline.observe(v.Last-f.ready(), v.Period, skipped)
	}
	s.alignCap(f)
}

// alignCap keeps the cap's rhythm when aiming starts or stops. Until it starts, the cap counts from a guess at
// each presentation time, which is up to a period late. While it lasts, the cap counts from real vblanks.
func (s *swapStrategy) alignCap(f *frame) {
	switch {
	case !s.swapBlocks || !s.Aim: // Undo the shift, or frames that go in and out of aiming would gain on the cap.
		s.previous.capTime += s.capShift
		s.capShift = 0
	case f.basis != onVBlanks: // Aiming starts with the next frame: move this one's guess back to its real vblank.
		late := max(s.previous.capTime-s.grid.VBlanks().Last, 0)
		s.previous.capTime -= late
		s.capShift += late
	}
}
