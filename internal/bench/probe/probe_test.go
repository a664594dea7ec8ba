package probe

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/evenstep/evenstep/loop"
)

var displays = flag.Int("displays", 300, "how many seeded displays are probed")

const ms = time.Millisecond

// panel is a display behind a compositor, on a fake clock. With VRR it repeats a frame that has stayed its longest.
type panel struct {
	hz, minHz  float64 // minHz is 0 for a fixed refresh
	deadline   time.Duration
	drawCost   time.Duration
	swapCost   time.Duration // at the least
	jitter     time.Duration // of feedback, and of swaps that wait
	noise      time.Duration // of timestamps
	stalls     float64       // the share of sleeps and swaps that take up to 10 ms more
	swapBlocks bool          // until its frame is presented
	doubles    bool          // the driver repeats slow frames in good time
	lenient    bool          // a frame that is under half a period late is presented at once, and the grid moves with it
	silentFrom uint64        // the first frame that gets no feedback, or 0

	random           *rand.Rand
	now, last, stays time.Duration // stays is the latest interval between frames
	id               uint64
	coming           []delayed
}

type delayed struct {
	loop.Feedback
	due time.Duration
}

func periodOf(hz float64) time.Duration { return time.Duration(float64(time.Second) / hz) }

func (p *panel) upTo(d time.Duration) time.Duration {
	return time.Duration(p.random.Int64N(int64(d) + 1))
}

func (p *panel) Now() time.Duration    { return p.now }
func (*panel) Poll(func()) loop.Status { return loop.Status{} }
func (*panel) SetVSync(bool)           {}
func (*panel) Fence()                  {}
func (p *panel) Submit() uint64        { p.id++; return p.id }
func (p *panel) draw() error           { p.now += p.drawCost; return nil }

func (p *panel) Wait(d time.Duration) {
	p.now += d + p.upTo(ms/10)
	if p.random.Float64() < p.stalls {
		p.now += p.upTo(10 * ms)
	}
}

func (p *panel) Swap() {
	if taken := p.last - p.deadline; p.now < taken { // It waits for the compositor to take the frame before.
		p.now = taken + p.upTo(p.jitter)
	}
	p.Wait(p.swapCost + p.upTo(p.swapCost/2))
	at := p.presentation(p.now + p.deadline)
	p.stays, p.last = at-p.last, at
	if p.silentFrom == 0 || p.id < p.silentFrom {
		p.coming = append(p.coming, delayed{loop.Feedback{ID: p.id, Kind: loop.FeedbackShown, At: at + p.upTo(p.noise)}, at + p.upTo(p.jitter)})
	}
	if p.swapBlocks {
		p.now = at + p.upTo(p.jitter)
	}
}

func (p *panel) presentation(ready time.Duration) time.Duration {
	period, vblank := periodOf(p.hz), p.last
	if late := ready - vblank - period; p.lenient && late > 0 {
		if late < period/2 {
			return ready
		}
		vblank += p.deadline
	}
	if p.minHz == 0 {
		return vblank + (max(ready-vblank, 0)/period+1)*period
	}
	repeat := periodOf(p.minHz)
	if repeats := p.stays / (repeat - 3*ms); p.doubles && repeats > 0 { // It expects this frame to take as long as the last.
		return max(ready, vblank+p.stays*repeats/(repeats+1)+period)
	}
	for vblank+repeat < ready {
		vblank += repeat
	}
	return max(ready, vblank+period)
}

func (p *panel) Feedback() (feedback []loop.Feedback) {
	p.coming = slices.DeleteFunc(p.coming, func(d delayed) bool {
		if d.due <= p.now {
			feedback = append(feedback, d.Feedback)
		}
		return d.due <= p.now
	})
	return feedback
}

func randomPanel(seed int) *panel {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	p := &panel{random: random, hz: []float64{30, 59.94, 60, 75, 100, 120, 143.86, 165, 240, 360}[random.IntN(10)]}
	period := periodOf(p.hz)
	p.deadline, p.jitter = p.upTo(min(period, 10*ms)), p.upTo(min(period/3, 2*ms))
	p.drawCost, p.swapCost, p.noise = p.upTo(ms/2), p.upTo(ms/2), p.upTo(period/40)
	p.stalls, p.swapBlocks = 0.03*float64(random.IntN(2)), random.IntN(4) == 0 && p.deadline < period/3
	if random.IntN(3) > 0 {
		p.minHz = 20 + (min(0.82*p.hz, 75)-20)*random.Float64()
	}
	return p
}

func TestFindsTheDeadlineAndTheRangeOfRandomDisplays(t *testing.T) {
	var worstDeadline time.Duration
	var worstBottom, worstTop float64
	for seed := range *displays {
		p := randomPanel(seed)
		about := fmt.Sprintf("seed %d, %+v", seed, *p)
		got, err := Run(p, math.Round(p.hz), p.draw)
		if err != nil || (got.MaxHz > 0) != (p.minHz > 0) {
			t.Fatalf("%s: %+v, %v", about, got, err)
		}
		worstDeadline = max(worstDeadline, (got.Deadline - p.deadline).Abs())
		if p.minHz > 0 {
			worstBottom, worstTop = max(worstBottom, math.Abs(got.MinHz/p.minHz-1)), max(worstTop, math.Abs(got.MaxHz/p.hz-1))
		}
		if worstDeadline > 3*ms/2 || worstBottom > 0.1 || worstTop > 0.05 {
			t.Fatalf("%s: %+v", about, got)
		}
	}
	t.Logf("at worst, the deadline is off by %v, the bottom by %.1f%% and the top by %.1f%%", worstDeadline, 100*worstBottom, 100*worstTop)
}

func quiet(p panel) *panel {
	p.random = rand.New(rand.NewPCG(1, 1))
	return &p
}

func TestFrameDoublingHidesTheBottomOfTheRange(t *testing.T) {
	p := quiet(panel{hz: 144, minHz: 48, deadline: ms, doubles: true})
	got, err := Run(p, 144, p.draw)
	if err != nil || math.Round(got.MinHz) != LowestHz || math.Round(got.MaxHz) != 144 {
		t.Error(got, err)
	}
}

func TestFixedRefreshIsNotTakenForVRR(t *testing.T) {
	for name, c := range map[string]struct {
		panel
		reportedHz float64
	}{
		"a computer that fills every other vblank": {panel{hz: 240, drawCost: 5 * ms}, 240},
		"a monitor that is slower than it reports": {panel{hz: 100}, 144},
		"a monitor that is faster than it reports": {panel{hz: 144}, 60},
		"a monitor that reports no rate":           {panel{hz: 75}, 0},
		"a compositor with no true vblank":         {panel{hz: 60, deadline: 3 * ms, lenient: true}, 60},
		"a deadline of over a period":              {panel{hz: 240, deadline: 7 * ms}, 240},
	} {
		p := quiet(c.panel)
		got, err := Run(p, c.reportedHz, p.draw)
		if err != nil || got.MaxHz != 0 || (got.Deadline-p.deadline).Abs() > ms/2 {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestNoisyTimestampsAreNotTakenForVRR(t *testing.T) {
	for seed := range 100 {
		p := randomPanel(seed)
		p.minHz, p.noise = 0, periodOf(p.hz)/10
		if got, err := Run(p, 0, p.draw); err != nil || got.MaxHz != 0 {
			t.Errorf("seed %d: %+v, %v", seed, got, err)
		}
	}
}

func TestProbeEndsWhenFeedbackStopsOrDrawingFails(t *testing.T) {
	stop := errors.New("stop")
	for from := uint64(1); from < 160; from += 13 {
		p := quiet(panel{hz: 144, minHz: 48, silentFrom: from})
		if _, err := Run(p, 144, p.draw); !errors.Is(err, ErrNoFeedback) || p.now > 3*time.Second {
			t.Errorf("silent from frame %d: %v after %v", from, err, p.now)
		}
		p = quiet(panel{hz: 144, minHz: 48})
		_, err := Run(p, 144, func() error {
			if p.id == from {
				return stop
			}
			return nil
		})
		if !errors.Is(err, stop) || p.id != from {
			t.Errorf("stopped at frame %d: %v at frame %d", from, err, p.id)
		}
	}
}
