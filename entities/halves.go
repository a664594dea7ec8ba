package entities

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// sharedFrom is the number of balls at which a second core saves more than it costs to wake.
const sharedFrom = 20_000

// patientSpins is a millisecond or two, after which the helper must be waiting for this core.
const patientSpins = 1 << 22

// halves lets a second core do half of a job. The work is cut the same way
// however many cores there are, and the halves write nothing in common, so the
// result is the same whether they run together or in turn.
type halves struct {
	job              func(w *World, half int)
	open, unfinished atomic.Bool // of the second half
}

// helper is one goroutine for all worlds: starting one for each job would allocate.
var helper = sync.OnceValue(func() chan<- *World {
	worlds := make(chan *World, 1)
	go func() {
		for w := range worlds {
			w.takeSecondHalf()
		}
	}()
	return worlds
})

// inHalves runs a job's two halves, at once if that is allowed and worth it.
func (w *World) inHalves(allowed bool, job func(w *World, half int)) {
	if !allowed || len(w.balls.core) < sharedFrom {
		job(w, 0)
		job(w, 1)
		return
	}
	w.halves.job = job
	w.halves.unfinished.Store(true)
	w.halves.open.Store(true)
	select {
	case helper() <- w:
	default:
	}
	job(w, 0)
	w.takeSecondHalf() // If the helper has not, the other core is busy.
	// The wait is short, and to block or yield on the main thread makes the runtime start another.
	for spins := 1; w.halves.unfinished.Load(); spins++ {
		if spins%patientSpins == 0 {
			runtime.Gosched()
		}
	}
}

func (w *World) takeSecondHalf() {
	if w.halves.open.CompareAndSwap(true, false) {
		w.halves.job(w, 1)
		w.halves.unfinished.Store(false)
	}
}
