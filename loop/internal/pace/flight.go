package pace

import "time"

// minWait is the shortest time in a swap that is taken for waiting.
const minWait = 100 * time.Microsecond

// fate is what is known of a frame that was handed over.
type fate int

const (
	awaited fate = iota
	shown
	discarded
	untold
)

// frame is the record of one frame. Its times are filled in as they come.
type frame struct {
	number   int64
	id       uint64
	regime   regime
	slot     slot
	unsynced bool // vsync was off, so the next such frame may take its place
	resumed  bool // it is the first after a time in which nothing was drawn

	start     time.Duration
	delay     time.Duration // by which a probe held it back
	due       time.Duration // when it was to be ready, had it started on time
	submitted time.Duration

	isSwapped        bool
	handed, returned time.Duration

	isRendered    bool
	rendered, gpu time.Duration
	drawWait      time.Duration // for a buffer, in a draw call

	fate  fate
	shown time.Duration
}

// cpu is what the frame cost the CPU.
func (f *frame) cpu() time.Duration { return f.submitted - f.start - f.delay - f.drawWait }

// overrun is how much later than predicted the frame was rendered.
func (f *frame) overrun() time.Duration { return max(f.rendered, f.submitted) - f.drawWait - f.due }

// ready is when the display could first have taken the frame.
func (f *frame) ready() time.Duration { return max(f.handed, f.rendered) }

// wait is how long the swap took beyond the frame's own rendering.
func (f *frame) wait() time.Duration {
	if !f.isRendered {
		return 0
	}
	return max(f.returned-f.ready(), 0)
}

func (f *frame) waited() bool { return f.wait() > minWait }

// maxFlight is the most frames that are followed at once: a quarter of a second at 1,000 a second.
const maxFlight = 256

// flight holds the frames that are submitted and not yet accounted for, the oldest first.
type flight struct {
	ring         [maxFlight]frame
	added, taken int

	// Of the latest frame that has come so far.
	returned, rendered time.Duration
	shownID            uint64
}

func (q *flight) len() int        { return q.added - q.taken }
func (q *flight) at(i int) *frame { return &q.ring[(q.taken+i)%maxFlight] }
func (q *flight) latest() *frame  { return q.at(q.len() - 1) }

func (q *flight) add(f frame) {
	q.added++
	*q.latest() = f
}

// onItsWay reports whether a frame may yet be shown. Once a later one has been, it cannot.
func (q *flight) onItsWay(f *frame) bool { return f.fate == awaited && f.id > q.shownID }

// gpuFree returns when the GPU has finished the first n frames, if each that it has yet to finish costs it gpu.
func (q *flight) gpuFree(n int, gpu time.Duration) time.Duration {
	if n == 0 {
		return q.rendered
	}
	f := q.at(n - 1)
	if f.isRendered {
		return f.rendered
	}
	return max(q.gpuFree(n-1, gpu), f.submitted) + gpu
}

// find returns the frame of an id, or nil if it is no longer followed.
func (q *flight) find(id uint64) *frame {
	for i := q.len() - 1; i >= 0; i-- {
		if q.at(i).id == id {
			return q.at(i)
		}
	}
	return nil
}
