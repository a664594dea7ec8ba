package presentation

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"
)

const period = time.Second / 60

// server is a driver and an X server on a fake clock. Each swap is presented at the next free vblank.
type server struct {
	now, lastVBlank time.Duration
	serial          uint32
	queue           []completion // arrived is when the event will
	tamper          func(*completion) (send bool)
}

func (*server) close() {}

func (s *server) next() (completion, bool) {
	for len(s.queue) > 0 && s.queue[0].arrived <= s.now {
		event := s.queue[0]
		s.queue, event.arrived = s.queue[1:], s.now
		if s.tamper == nil || s.tamper(&event) {
			return event, true
		}
	}
	return completion{}, false
}

func (s *server) await(limit time.Duration) time.Duration {
	if len(s.queue) > 0 {
		limit = min(limit, s.queue[0].arrived-s.now)
	}
	s.now += limit
	return s.now
}

// present returns when the frame will be presented.
func (s *server) present() time.Duration {
	s.serial++
	s.lastVBlank = max(s.lastVBlank, s.now.Truncate(period)) + period
	s.queue = append(s.queue, completion{serial: s.serial, at: s.lastVBlank, arrived: s.lastVBlank})
	return s.lastVBlank
}

// run is a random game on a server, with the truth about each frame beside what the feed said.
type run struct {
	*testing.T
	server
	feed     *completions
	random   *rand.Rand
	buffers  int
	cost     time.Duration
	frame    uint64
	truth    map[uint64]time.Duration
	open     map[uint64]time.Duration // when each unanswered frame was asked about
	measured int
}

// newRun starts a driver whose count is off by some swaps. GLFW's own swap is
// presented before the feed listens, or after.
func newRun(t *testing.T, seed uint64, off int) *run {
	r := &run{T: t, random: rand.New(rand.NewPCG(seed, 1)), truth: map[uint64]time.Duration{}, open: map[uint64]time.Duration{}}
	r.buffers, r.cost = 1+r.random.IntN(3), r.upTo(2*period)
	r.now, r.serial = time.Hour+r.upTo(period), uint32(off)
	r.present()
	r.now += r.upTo(period)
	r.next()
	r.feed = newCompletions(&r.server)
	r.now += r.upTo(period / 4)
	return r
}

func (r *run) upTo(most time.Duration) time.Duration {
	return time.Duration(r.random.Int64N(int64(most)))
}

// play fails the test at any time that is not its frame's own, and at any answer that is overdue.
func (r *run) play(frames int) {
	r.Helper()
	r.measured = 0
	for range frames {
		r.frame++
		if r.feed.Request(r.frame, r.now) {
			r.open[r.frame] = r.now
		}
		r.feed.Swap(r.now, true)
		r.truth[r.frame] = r.present()
		r.now = max(r.now, r.lastVBlank-time.Duration(r.buffers-1)*period) + r.upTo(r.cost+1)
		r.read()
	}
}

func (r *run) read() {
	r.Helper()
	for _, answer := range r.feed.Read(r.now) {
		_, requested := r.open[answer.Frame]
		if !requested || answer.Fate == Presented && answer.At != r.truth[answer.Frame] {
			r.Fatalf("%+v; it was presented at %v", answer, r.truth[answer.Frame])
		}
		delete(r.open, answer.Frame)
		if answer.Fate == Presented {
			r.measured++
		}
	}
	for frame, requested := range r.open {
		if r.now-requested > feedbackTimeout {
			r.Fatalf("frame %d has had no answer for %v", frame, r.now-requested)
		}
	}
}

func (r *run) expectMeasured(least, most int) {
	r.Helper()
	if r.measured < least || r.measured > most {
		r.Fatalf("%d frames were measured, want %d to %d", r.measured, least, most)
	}
}

// dropSwap makes a swap that the driver neither counts nor presents.
func (r *run) dropSwap() { r.feed.Swap(r.now, true) }

const seeds = 200

func TestEachFrameGetsItsOwnTimeHoweverLongTheQueue(t *testing.T) {
	for seed := range uint64(seeds) {
		r := newRun(t, seed, 0)
		r.play(2 * swapHistory)
		r.expectMeasured(2*swapHistory-8, 2*swapHistory)
	}
}

func TestCountThatIsOffGivesNoTime(t *testing.T) {
	for seed := range uint64(seeds) {
		for _, off := range []int{-2, -1, 1, 2} {
			r := newRun(t, seed, off)
			r.play(100)
			r.expectMeasured(0, 0)
		}
	}
}

// shareVBlank swaps some frames for one vblank, at which all but the last are skipped.
// Their events are sent in a random order, and a little apart.
func (r *run) shareVBlank(frames int) {
	vblank := max(r.lastVBlank, r.now.Truncate(period)) + period
	events := make([]completion, frames)
	for i, place := range r.random.Perm(frames) {
		r.feed.Swap(r.now, true)
		r.serial++
		delay := time.Duration(place) * period / 16
		events[place] = completion{serial: r.serial, skipped: i < frames-1, at: vblank, arrived: vblank + delay}
	}
	r.queue, r.lastVBlank = append(r.queue, events...), vblank
}

func TestOrderOfTheFirstEventsDoesNotMatter(t *testing.T) {
	const frames = 100
	for _, off := range []int{0, -2, -1, 1, 2} {
		t.Run(fmt.Sprint("the count is off by ", off), func(t *testing.T) {
			for seed := range uint64(seeds) {
				r := newRun(t, seed, off)
				r.shareVBlank(2 + r.random.IntN(3))
				r.play(frames)
				if off == 0 {
					r.expectMeasured(frames-8, frames)
				} else {
					r.expectMeasured(0, 0)
				}
			}
		})
	}
}

// Such an event looks like the first swap's under a count that is right.
func TestSecondSwapsEventAloneDoesNotConfirmACountThatIsBehind(t *testing.T) {
	for seed := range uint64(seeds) {
		r := newRun(t, seed, -1)
		r.tamper = func(e *completion) bool { return e.serial >= firstSerial }
		r.play(100)
		r.expectMeasured(0, 0)
	}
}

func TestNoEventsMeansNoRequests(t *testing.T) {
	r := newRun(t, 1, 0)
	r.tamper = func(*completion) bool { return false }
	for range 100 {
		r.play(1)
		if len(r.open) > 0 {
			t.Fatal("a frame is awaited")
		}
	}
}

func TestEventsThatStopAreNotAwaitedAndCanComeBack(t *testing.T) {
	for seed := range uint64(seeds) {
		r := newRun(t, seed, 0)
		r.play(20)
		r.tamper = func(*completion) bool { return false }
		r.play(30)
		if len(r.open) > 0 {
			t.Fatal("frames are still awaited")
		}
		r.tamper, r.buffers = nil, 1 // The first frame is then presented before the next swap.
		r.now += time.Second
		r.play(20)
		r.expectMeasured(19, 20)
	}
}

func TestImpossibleEventEndsTheFeed(t *testing.T) {
	for name, tamper := range map[string]func(*completion){
		"no time":           func(e *completion) { e.at = 0 },
		"before its swap":   func(e *completion) { e.at -= 4 * period },
		"in the future":     func(e *completion) { e.at = e.arrived + period },
		"the count repeats": func(e *completion) { e.serial-- },
		"it starts afresh":  func(e *completion) { e.serial -= 15 },
		"it leaps":          func(e *completion) { e.serial += 10 },
	} {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(seeds) {
				r := newRun(t, seed, 0)
				r.play(20)
				r.tamper = func(e *completion) bool { tamper(e); r.tamper = nil; return true }
				r.play(50)
				r.expectMeasured(0, 0)
			}
		})
	}
}

func TestSwapThatIsDroppedInAResizeOrBeforeAPauseGivesNoWrongTime(t *testing.T) {
	for seed := range uint64(seeds) {
		for _, resize := range []bool{true, false} {
			r := newRun(t, seed, 0)
			r.play(20)
			if resize {
				r.now += 4 * period
				r.read()
				r.feed.Resized()
			}
			r.dropSwap()
			if !resize {
				r.now += time.Second
				r.read()
			}
			r.play(50)
			r.expectMeasured(0, 0)
		}
	}
}

func TestTimesComeBackAfterAResize(t *testing.T) {
	for seed := range uint64(seeds) {
		r := newRun(t, seed, 0)
		r.play(20)
		r.feed.Resized()
		r.play(20)
		r.expectMeasured(15, 20)
	}
}

func TestDrainingCostsNoVBlankUnlessTheCountIsBehind(t *testing.T) {
	for seed := range uint64(seeds) {
		for off, mostMissed := range map[int]int{0: 0, -1: maxDrains} {
			r := newRun(t, seed, off)
			r.cost = period / 2
			r.play(2)
			const frames = 600
			start := r.lastVBlank
			r.feed.Resized()
			r.play(frames)
			if missed := int((r.lastVBlank-start)/period) - frames; missed > mostMissed {
				t.Fatalf("%d refreshes were missed with a count that is off by %d", missed, off)
			}
		}
	}
}

func TestSkippedFrameIsDiscardedAndOneWithoutVSyncUnknown(t *testing.T) {
	r := newRun(t, 1, 0)
	r.buffers = 1
	r.play(5)
	for want, vsync := range map[Fate]bool{Discarded: true, Unknown: false} {
		r.tamper = func(e *completion) bool { e.skipped, e.at = vsync, e.at-2*period; return true }
		r.feed.Request(0, r.now)
		r.feed.Swap(r.now, vsync)
		r.now = r.present()
		if answers := r.feed.Read(r.now); len(answers) != 1 || answers[0].Fate != want {
			t.Errorf("%+v, want fate %d", answers, want)
		}
	}
	r.tamper = nil
	r.play(5)
	r.expectMeasured(5, 5)
}

func TestSerialsWrapAround(t *testing.T) {
	r := newRun(t, 1, 0)
	r.buffers = 1
	r.play(swapHistory)
	const leap = 1<<32 - 2*swapHistory
	r.serial, r.feed.latest, r.feed.oldest = r.serial+leap, r.feed.latest+leap, r.feed.oldest+leap
	r.play(2 * swapHistory)
	r.expectMeasured(2*swapHistory, 2*swapHistory)
}

func TestPeriodIsTheMonitorsOrElseMeasuredAndSeldomChanges(t *testing.T) {
	var p refreshPeriod
	random, periods := rand.New(rand.NewPCG(1, 2)), map[time.Duration]bool{}
	for vblank := uint64(100); vblank < 1000; vblank += 2 {
		noise := time.Duration(random.Int64N(int64(time.Millisecond)))
		periods[p.after(completion{vblank: vblank, at: time.Duration(vblank)*period + noise})] = true
	}
	if (p.measured-period).Abs() > period/1000 || len(periods) > 6 {
		t.Error(p.measured, periods)
	}
	p.reported = period / 2
	if p.after(completion{}) != period/2 {
		t.Error("the monitor's period is passed over")
	}
}
