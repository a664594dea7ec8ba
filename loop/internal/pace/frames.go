package pace

import "time"

const (
	// maxInFlight is the most frames that are followed at once: a quarter of a second at 1,000 FPS.
	maxInFlight = 256
	// maxQueue is the most frames that a driver queues.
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

// frame is the record of one frame. Its times are 0 until they have come.
type frame struct {
	plan
	number   int64
	id       uint64
	strategy strategy
	synced   bool // with vsync off, the next frame can take its place
	resumed  bool // it is the first after a time in which nothing was drawn

	interval    time.Duration // from the previous frame's start to its own
	allowed     time.Duration // what it can cost and not overrun
	expectedGPU time.Duration

	started, submitted, swapped, returned, rendered, presented time.Duration

	fate   Fate
	vblank uint64 // the desktop's count at its presentation, or 0
}

// ready is when the display could first have taken the frame.
func (f *frame) ready() time.Duration { return max(f.swapped, f.rendered) }

// inFlight holds the frames that are submitted and not yet accounted for, the oldest first.
type inFlight struct {
	ring           [maxInFlight]frame
	added, removed int

	rendered, answered      time.Duration // when the GPU last finished a frame, and when the desktop last gave a time
	renderedID, presentedID uint64        // of those frames
}

func (q *inFlight) len() int        { return q.added - q.removed }
func (q *inFlight) at(i int) *frame { return &q.ring[(q.removed+i)%maxInFlight] }
func (q *inFlight) latest() *frame  { return q.at(q.len() - 1) }

func (q *inFlight) add(f frame) {
	q.added++
	*q.latest() = f
}

// queued reports whether a frame may yet be presented. Once a later one has been, it cannot.
func (q *inFlight) queued(f *frame) bool { return f.fate == pending && f.id > q.presentedID }

// find returns the frame of an id, or nil if it is no longer followed.
func (q *inFlight) find(id uint64) *frame {
	for i := q.len() - 1; i >= 0; i-- {
		if q.at(i).id == id {
			return q.at(i)
		}
	}
	return nil
}
