package presentation

import "time"

// baselineGrowth is how much longer a baseline must be to replace an estimate of the period.
// The loop starts its grid afresh at each new period, so there must be few.
const baselineGrowth = 4

// refreshPeriod is the period that goes with X11's times. Present reports none, and to give none
// would claim VRR. The count of vblanks serves only where the monitor reports no rate, as on
// Xvfb: under VRR and on Xwayland, the count follows the game.
type refreshPeriod struct {
	reported, measured time.Duration
	first              completion
	baseline           uint64 // the vblanks that measured rests on
}

// after records an event, and returns the period, or 0 while that is not known.
func (p *refreshPeriod) after(event completion) time.Duration {
	if p.reported > 0 {
		return p.reported
	}
	if p.first.at == 0 || event.vblank < p.first.vblank {
		p.first, p.baseline = event, 1
	}
	if vblanks := event.vblank - p.first.vblank; vblanks >= baselineGrowth*p.baseline {
		p.measured, p.baseline = (event.at-p.first.at)/time.Duration(vblanks), vblanks
	}
	return p.measured
}
