package gfx

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// timedFrames is more frames than any driver queues.
const timedFrames = 8

// gpuTimer times frames with a ring of queries, and reads each only once it is
// ready, so that the CPU never waits for the GPU.
type gpuTimer struct {
	queries        []uint32
	started, read  int
	running, fresh bool
	result         uint64
}

// GPUTime returns what the GPU spent on a frame a few frames ago, and whether that is
// news since the last call. It needs Options.TimeGPU, and never waits.
func (w *Window) GPUTime() (time.Duration, bool) {
	if w.renderer == nil {
		return 0, false
	}
	timer := &w.renderer.timer
	fresh := timer.fresh
	timer.fresh = false
	return time.Duration(timer.result), fresh
}

func (t *gpuTimer) init() {
	t.queries = make([]uint32, timedFrames)
	gl.GenQueries(int32(len(t.queries)), &t.queries[0])
}

func (t *gpuTimer) start() {
	if t.running {
		return
	}
	for ; t.read < t.started; t.read++ {
		query, last := t.queries[t.read%len(t.queries)], t.result
		if gl.GetQueryObjectui64v(query, gl.QUERY_RESULT_AVAILABLE, &t.result); t.result == gl.FALSE {
			t.result = last
			break
		}
		gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &t.result)
		t.fresh = true
	}
	if t.running = t.started-t.read < len(t.queries); t.running {
		gl.BeginQuery(gl.TIME_ELAPSED, t.queries[t.started%len(t.queries)])
		t.started++
	}
}

func (t *gpuTimer) stop() {
	if t.running {
		gl.EndQuery(gl.TIME_ELAPSED)
		t.running = false
	}
}
