//go:build linux

package e2e

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// stallLimit is the longest that a sleep may overrun on a machine that did not stall.
	stallLimit = 10 * time.Millisecond
	// stallProbe is how long each of those sleeps is.
	stallProbe = 2 * time.Millisecond
	// maxRuns is how often a run is made on a machine that keeps stalling.
	maxRuns = 10
)

// repeatIfStalled fails the test with the error of a run, unless the machine was measured to stall
// during that run. Then it says so and repeats the run. make test prints the file $STALL_LOG at its end.
func repeatIfStalled(t *testing.T, run func() error) {
	t.Helper()
	for range maxRuns {
		var err error
		stall := longestStall(t, func() { err = run() })
		if err == nil {
			return
		}
		if stall <= stallLimit {
			t.Fatalf("%v\nThe machine did not stall: no sleep overran by more than %v.", err, stall)
		}
		t.Logf("%v\nThe machine stalled for %v, so the run is repeated.", err, stall)
		if log, err := os.OpenFile(os.Getenv("STALL_LOG"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666); err == nil {
			fmt.Fprintf(log, "%s repeated a run, as the machine stalled for %v.\n", t.Name(), stall.Round(time.Millisecond))
			_ = log.Close()
		}
	}
	t.Fatalf("The machine stalled in all of %d runs, and none passed.", maxRuns)
}

// longestStall returns the longest overrun of a short sleep while work runs. It sleeps on every
// core, as the host of a virtual machine can take away one at a time.
func longestStall(t *testing.T, work func()) time.Duration {
	t.Helper()
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		t.Fatal(err)
	}
	var done atomic.Bool
	var sleepers sync.WaitGroup
	defer done.Store(true) // The work may end the test.
	stalls := make([]time.Duration, 0, allowed.Count())
	for core := 0; len(stalls) < cap(stalls); core++ {
		if allowed.IsSet(core) {
			stalls = append(stalls, 0)
			stall := &stalls[len(stalls)-1]
			sleepers.Go(func() { *stall = longestOverrun(core, &done) })
		}
	}
	work()
	done.Store(true)
	sleepers.Wait()
	return slices.Max(stalls)
}

func longestOverrun(core int, done *atomic.Bool) (longest time.Duration) {
	runtime.LockOSThread() // It is never unlocked, so the thread ends with the goroutine.
	var only unix.CPUSet
	only.Set(core)
	_ = unix.SchedSetaffinity(0, &only) // If that is forbidden, a stall of any core will do.
	probe := unix.NsecToTimespec(int64(stallProbe))
	for !done.Load() {
		before := time.Now()
		_ = unix.Nanosleep(&probe, nil)
		longest = max(longest, time.Since(before)-stallProbe)
	}
	return longest
}
