// Package parallel lets a second core do half of a job. The work is cut the same way
// however many cores there are, and the halves write nothing in common, so the
// result is the same whether they run together or in turn.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// MinBalls is the number of balls at which a second core saves more than it costs to wake.
const MinBalls = 20_000

// spinsPerYield is a millisecond or two, after which the worker must be waiting for this core.
const spinsPerYield = 1 << 22

// Job is work in two halves, which are numbered 0 and 1.
type Job interface{ RunHalf(half int) }

// Halves runs one job at a time. The zero value is ready.
type Halves struct {
	job                   Job
	unclaimed, unfinished atomic.Bool // of the second half
}

// worker is one goroutine for all worlds: starting one for each job would allocate.
var worker = sync.OnceValue(func() chan<- *Halves {
	jobs := make(chan *Halves, 1)
	go func() {
		for h := range jobs {
			h.claimSecondHalf()
		}
	}()
	return jobs
})

// Run runs a job's two halves: at once if together is true, and else in turn.
func (h *Halves) Run(job Job, together bool) {
	if !together {
		job.RunHalf(0)
		job.RunHalf(1)
		return
	}
	h.job = job
	h.unfinished.Store(true)
	h.unclaimed.Store(true)
	select {
	case worker() <- h:
	default:
	}
	job.RunHalf(0)
	h.claimSecondHalf() // If the worker has not, the other core is busy.
	// The wait is short, and to block or yield on the main thread makes the runtime start another.
	for spins := 1; h.unfinished.Load(); spins++ {
		if spins%spinsPerYield == 0 {
			runtime.Gosched()
		}
	}
}

func (h *Halves) claimSecondHalf() {
	if h.unclaimed.CompareAndSwap(true, false) {
		h.job.RunHalf(1)
		h.unfinished.Store(false)
	}
}
