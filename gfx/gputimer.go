package gfx

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/loop"
)

// queryRingSize is more frames than any driver queues.
const queryRingSize = 16

// gpuTimer measures frames on the GPU with OpenGL's timer queries: how long each took, for
// [Window.GPUTime], and when each finished, for the pacer. It never makes the CPU wait for the GPU.
type gpuTimer struct {
	elapsed queryRing // GL_TIME_ELAPSED queries; none without Options.TimeGPU
	running bool      // one of them has begun and not ended
	latest  time.Duration
	unread  bool // GPUTime has not yet returned latest

	timestamps queryRing                    // GL_TIMESTAMP queries; none if the GPU has no clock, as on macOS
	frames     [queryRingSize]loop.Feedback // the frame that each of them marks
}

// GPUTime returns how long the GPU spent on a recent frame, from a timer query. The result is a few frames old,
// as GPUTime never waits. The bool is true if it has arrived since the last call. It needs [Options.TimeGPU].
func (w *Window) GPUTime() (time.Duration, bool) {
	if w.renderer == nil {
		return 0, false
	}
	timer := &w.renderer.timer
	unread := timer.unread
	timer.unread = false
	return timer.latest, unread
}

func (t *gpuTimer) init(measureElapsed bool) {
	if measureElapsed {
		t.elapsed.init()
	}
	var clockBits int32
	gl.GetQueryiv(gl.TIMESTAMP, gl.QUERY_COUNTER_BITS, &clockBits)
	if clockBits > 0 {
		t.timestamps.init()
	}
}

// start begins to measure a frame's elapsed time, and collects the results of earlier frames.
func (t *gpuTimer) start() {
	if t.running {
		return
	}
	for _, elapsed := range t.elapsed.results {
		t.latest, t.unread = elapsed, true
	}
	if index, ok := t.elapsed.issue(); ok {
		gl.BeginQuery(gl.TIME_ELAPSED, t.elapsed.queries[index])
		t.running = true
	}
}

func (t *gpuTimer) stop() {
	if t.running {
		gl.EndQuery(gl.TIME_ELAPSED)
		t.running = false
	}
}

// mark requests a timestamp for when the GPU finishes all that was drawn so far, and reports whether it could.
func (t *gpuTimer) mark(frame loop.Feedback) bool {
	index, ok := t.timestamps.issue()
	if ok {
		gl.QueryCounter(t.timestamps.queries[index], gl.TIMESTAMP)
		t.frames[index] = frame
	}
	return ok
}

// finished yields the marked frames that the GPU has finished since the last call, and how long ago.
func (t *gpuTimer) finished(yield func(frame loop.Feedback, age time.Duration) bool) {
	for index, timestamp := range t.timestamps.results {
		gl.GetInteger64v(gl.TIMESTAMP, t.timestamps.result)
		gpuNow := time.Duration(*t.timestamps.result)
		if !yield(t.frames[index], gpuNow-timestamp) {
			return
		}
	}
}

// queryRing is a ring buffer of GL query objects, which are read in the order in which they were issued.
// The zero value has no queries, and issues none.
type queryRing struct {
	queries      []uint32
	issued, read int
	result       *int64 // GL writes here; a local would be allocated in every frame
}

func (r *queryRing) init() {
	r.queries, r.result = make([]uint32, queryRingSize), new(int64)
	gl.GenQueries(queryRingSize, &r.queries[0])
}

// issue takes the next free query, and returns its index. It fails while every query awaits its result.
func (r *queryRing) issue() (index int, ok bool) {
	if r.issued-r.read == len(r.queries) {
		return 0, false
	}
	index = r.issued % queryRingSize
	r.issued++
	return index, true
}

// results yields the index and result of each query whose result is available, and frees the query.
func (r *queryRing) results(yield func(index int, result time.Duration) bool) {
	for r.read < r.issued {
		index := r.read % queryRingSize
		gl.GetQueryObjecti64v(r.queries[index], gl.QUERY_RESULT_AVAILABLE, r.result)
		if *r.result == gl.FALSE {
			return
		}
		gl.GetQueryObjecti64v(r.queries[index], gl.QUERY_RESULT, r.result)
		r.read++
		if !yield(index, time.Duration(*r.result)) {
			return
		}
	}
}
