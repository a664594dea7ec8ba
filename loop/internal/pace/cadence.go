package pace

import (
	"time"

	"github.com/evenstep/evenstep/loop/internal/recent"
	"github.com/evenstep/evenstep/loop/internal/refresh"
)

// cadence decides how many refreshes a frame takes where there are no show times.
//
// Cost alone cannot: a driver that queues frames lets a slow one borrow time from the next, and
// one that waits in a draw call makes every frame seem to cost a whole period. So a frame counts
// as slow only if its own swap was seen to wait for a later refresh than the next.
type cadence struct {
	needs   recent.Durations // each frame's cost and the deadline, or 0 if it did not count as slow
	need    time.Duration    // the slowest usual of those
	refuted bool             // a held frame's swap returned too soon, so holding does not aim it
}

func (c *cadence) refreshes(period time.Duration, aim bool) time.Duration {
	if !aim || c.refuted || c.need > slowestVSync {
		return 1
	}
	return refreshesFor(c.need, period)
}

// learnCadence takes in a frame whose swap has just returned, and been read by the clock.
func (p *Pacer) learnCadence(f *frame) {
	c, screen := &p.cadence, f.slot.screen
	shown := p.clock.readAt - p.clock.Late()
	if held := f.slot.handOver > 0; held && f.returned < f.slot.show-screen.period/2 {
		c.refuted = true
	}

	// Where the driver queues frames, one that is ready after its swap should have returned still
	// makes its refresh. So only a miss widens the margin, though any overrun keeps it wide.
	if missed := f.returned > f.slot.show+screen.period/2; missed || p.marginAt(f.start) > tightMargin {
		p.margin.overrun(f.returned, f.overrun())
	}

	var need time.Duration
	if p.clock.OnGrid() && f.waited() {
		late := refresh.Multiple(shown-screen.last, screen.period) > 1
		p.margin.overrun(shown, p.deadline.observe(shown, shown-f.ready(), screen.period, late))
		if late {
			need = f.cpu() + f.gpu + p.deadline.lead
		}
	}
	c.needs.Add(need)
	c.need = slowestUsual(&c.needs)
}
