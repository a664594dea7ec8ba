package pace

import "time"

const (
	// maxInFlight is the most frames that are tracked at once: a quarter of a second at 1,000 FPS.
	maxInFlight = 256
	// maxQueue is the most frames in a swap queue.
	maxQueue = 3
)

// Fate is what became of a swapped frame.
type Fate int

// The fates.
const (
	pending   Fate = iota
	Presented      // at a time that the desktop reported
	Discarded
	Unknown
)

// frame is the record of one frame. Each of its times is 0 until that event has happened.
type frame struct {
	plan
	number   int64
	id       uint64
	strategy strategy
	synced   bool // vsync was on; otherwise the next frame can replace this one
	resumed  bool // it is the first frame after a time in which nothing was drawn

	interval    time.Duration // from the previous frame's start to its own
	budget      time.Duration // its predicted cost, less the time that its sleep ran late; any more is an overrun
	expectedGPU time.Duration

	started   time.Duration // input had been polled, and the game's work began
	submitted time.Duration // the CPU had drawn it
	swapped   time.Duration // its swap was called
	returned  time.Duration // the swap, and the fence after it, returned
	rendered  time.Duration // the GPU finished it
	presented time.Duration // it reached the screen

	fate   Fate
	vblank uint64 // the desktop's vblank counter at its presentation, or 0
}

// ready is when the display could first have taken the frame.
func (f *frame) ready() time.Duration { return max(f.swapped, f.rendered) }

// inFlight is a ring buffer of the frames in flight: submitted, and with no outcome yet. The oldest is first.
type inFlight struct {
	ring           [maxInFlight]frame
	added, removed int

	rendered, feedbackAt    time.Duration // when the GPU last finished a frame, and when the desktop last gave a presentation time
	renderedID, presentedID uint64        // of those frames
}

func (q *inFlight) len() int        { return q.added - q.removed }
func (q *inFlight) at(i int) *frame { return &q.ring[(q.removed+i)%maxInFlight] }
func (q *inFlight) latest() *frame  { return q.at(q.len() - 1) }

func (q *inFlight) add(f frame) {
	q.added++
	*q.latest() = f
}

// queued reports whether a frame may yet be presented. Once a later frame has been presented, an earlier one cannot be.
func (q *inFlight) queued(f *frame) bool { return f.fate == pending && f.id > q.presentedID }

// find returns the frame of an id, or nil if it is no longer in flight.
func (q *inFlight) find(id uint64) *frame {
	for i := q.len() - 1; i >= 0; i-- {
		if q.at(i).id == id {
			return q.at(i)
		}
	}
	return nil
}
