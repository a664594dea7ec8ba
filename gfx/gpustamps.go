package gfx

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/evenstep/evenstep/loop"
)

// stampQueries is more frames than any driver queues.
const stampQueries = 16

// gpuStamps learns when the GPU finished each frame, from timestamp queries that are
// read only once they are ready.
type gpuStamps struct {
	queries      []uint32 // none if the GPU has no clock, as on macOS
	frames       [stampQueries]loop.Feedback
	marked, read int
	result       *int64 // GL writes here; a local would be allocated in every frame
}

func (s *gpuStamps) init() {
	var bits int32
	if gl.GetQueryiv(gl.TIMESTAMP, gl.QUERY_COUNTER_BITS, &bits); bits > 0 {
		s.queries, s.result = make([]uint32, stampQueries), new(int64)
		gl.GenQueries(stampQueries, &s.queries[0])
	}
}

// mark asks for the time at which all that was drawn so far is finished, and reports whether it could.
func (s *gpuStamps) mark(frame loop.Feedback) bool {
	if s.marked-s.read == len(s.queries) {
		return false
	}
	slot := s.marked % stampQueries
	gl.QueryCounter(s.queries[slot], gl.TIMESTAMP)
	s.frames[slot] = frame
	s.marked++
	return true
}

// finished yields the frames that have finished since the last call, and how long ago.
func (s *gpuStamps) finished(yield func(frame loop.Feedback, age time.Duration) bool) {
	for s.read < s.marked {
		slot := s.read % stampQueries
		if gl.GetQueryObjecti64v(s.queries[slot], gl.QUERY_RESULT_AVAILABLE, s.result); *s.result == gl.FALSE {
			return
		}
		gl.GetQueryObjecti64v(s.queries[slot], gl.QUERY_RESULT, s.result)
		stamp := *s.result
		gl.GetInteger64v(gl.TIMESTAMP, s.result)
		s.read++
		if !yield(s.frames[slot], time.Duration(*s.result-stamp)) {
			return
		}
	}
}
