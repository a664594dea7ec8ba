package loop

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

// settling is left out of what a viewer judges.
const settling = 3 * time.Second

// load says what a frame that starts at some time costs.
type load func(now time.Duration) (cpu, gpu time.Duration)

func steady(cpu, gpu time.Duration) load {
	return func(time.Duration) (time.Duration, time.Duration) { return cpu, gpu }
}

// between costs the CPU a random time, the same in each run that it is made for.
func between(least, most time.Duration) load {
	random := rand.New(rand.NewPCG(1, 1))
	return func(time.Duration) (time.Duration, time.Duration) {
		return least + time.Duration(random.Int64N(int64(most-least)+1)), 0
	}
}

func onGPU(l load) load {
	return func(now time.Duration) (time.Duration, time.Duration) {
		cost, _ := l(now)
		return ms, cost
	}
}

// withHitches adds to the first frame at or after each of some times.
func withHitches(l load, extra time.Duration, times ...time.Duration) load {
	return func(now time.Duration) (time.Duration, time.Duration) {
		cpu, gpu := l(now)
		if len(times) > 0 && now >= times[0] {
			cpu, times = cpu+extra, times[1:]
		}
		return cpu, gpu
	}
}

// viewer watches a simulated display from outside the loop: it sees when each
// frame really reaches the screen, whatever the loop believes.
type viewer struct {
	Simulated
	// editFeedback, if set, changes the display's feedback.
	editFeedback func([]Feedback) []Feedback
	// oversleep, if set, is added to each wait.
	oversleep func() time.Duration

	sights   []sight
	outcomes []Shown
	last     Frame
	game     time.Duration
	waits    int
	held     time.Duration // between Submit and Swap
	drawnAt  time.Duration
	fences   int
}

// sight is a frame: when its input was read, the game time in it, and when it was shown.
type sight struct{ start, game, shown time.Duration }

func (v *viewer) Wait(d time.Duration) {
	v.waits++
	v.Spend(d)
	if v.oversleep != nil {
		v.Spend(v.oversleep())
	}
}

func (v *viewer) Fence() {
	v.fences++
	v.Simulated.Fence()
}

func (v *viewer) Swap() {
	v.held += v.now - v.drawnAt
	v.Simulated.Swap()
	if v.last.Number == 0 {
		return
	}
	seen := sight{v.last.Now, v.game, v.driver.frames[0].presented}
	if n := len(v.sights); n > 0 && v.sights[n-1].shown == seen.shown {
		v.sights = v.sights[:n-1]
	}
	v.sights = append(v.sights, seen)
}

func (v *viewer) Feedback() []Feedback {
	if v.editFeedback != nil {
		return v.editFeedback(v.Simulated.Feedback())
	}
	return v.Simulated.Feedback()
}

func (v *viewer) draw(l load) {
	cpu, gpu := l(v.now)
	v.Spend(cpu / 2)
	v.Render(gpu)
	v.Spend(cpu - cpu/2)
	v.drawnAt = v.now
}

// play runs a load, by default for 13 s, and judges all but its settling. Each is called in every Update.
func (v *viewer) play(t *testing.T, l load, options Options, each ...func(Frame)) view {
	t.Helper()
	options.Duration = cmp.Or(options.Duration, settling+10*time.Second)
	run(t, v, Game{
		Update: func(f Frame) {
			v.last, v.game = f, v.game+f.Delta
			for _, call := range each {
				call(f)
			}
		},
		Draw:  func(Frame) { v.draw(l) },
		Shown: func(s Shown) { v.outcomes = append(v.outcomes, s) },
	}, options)
	return v.during(settling, options.Duration)
}

// playPlainly runs the textbook loop, which reads the clock, draws and swaps.
func (v *viewer) playPlainly(l load) view {
	for v.Swap(); v.now < settling+10*time.Second; v.Swap() {
		v.last, v.game = Frame{Number: 1, Now: v.now}, v.now
		v.draw(l)
	}
	return v.during(settling, v.now)
}

func (v *viewer) stats() Stats { return v.last.Loop.Stats() }

// view is what a viewer saw.
type view struct {
	fps            float64
	missed         int
	error, latency time.Duration // means
	worst          time.Duration // error
}

func (w view) String() string {
	return fmt.Sprintf("%.2f frames a second, %d missed, error %v (at worst %v), latency %v", w.fps, w.missed, w.error, w.worst, w.latency)
}

func (v *viewer) during(from, to time.Duration) (w view) {
	var span, frames time.Duration
	period := v.rate().period()
	for i, b := range v.sights[1:] {
		if a := v.sights[i]; a.shown >= from && a.shown < to {
			interval := b.shown - a.shown
			err := (b.game - a.game - interval).Abs()
			span, frames, w.missed = span+interval, frames+1, w.missed+int((interval+period/2)/period)-1
			w.error, w.worst, w.latency = w.error+err, max(w.worst, err), w.latency+b.shown-b.start
		}
	}
	w.fps, w.error, w.latency = float64(frames)/span.Seconds(), w.error/frames, w.latency/frames
	return w
}

// desktop is a display as a Wayland compositor makes it.
func desktop(hz float64) *viewer {
	return &viewer{Simulated: Simulated{Refresh: hz, ShowTimes: true, Queue: 1, Deadline: ms}}
}

// exact is the error of a frame that was shown just when it was meant to be.
const exact = 10 * time.Microsecond
