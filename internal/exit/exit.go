// Package exit ends the program, with what it has measured, when its main thread cannot.
//
// That thread can be held by a hidden Wayland window's swap, a heavy frame, a full pipe or a
// FIFO that nobody opens, and nothing can wake it.
package exit

import (
	"context"
	"errors"
	"log"
	"os"
	"slices"
	"sync"
	"time"
)

const (
	// grace is how long the main thread gets to come back after it is told to stop.
	grace = 700 * time.Millisecond
	// limit is how long it then is until the program ends, whatever is left undone.
	limit = 1700 * time.Millisecond
)

// Guard holds what must be saved. The zero value is ready.
type Guard struct {
	mutex sync.Mutex // an abort never lets go of it
	saves []func() error
}

// Keep adds something to save if the main thread cannot. The latest is saved first.
func (g *Guard) Keep(save func() error) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.saves = append(g.saves, save)
}

// Release says that the main thread is back, and will save all by itself. If it is too late for that, it never returns.
func (g *Guard) Release() {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	g.saves = nil
}

// Watch ends the program soon after ctx ends, unless stop is called first.
func (g *Guard) Watch(ctx context.Context) (stop func()) {
	stopped := make(chan struct{})
	after := func(d time.Duration, then func()) {
		select {
		case <-time.After(d):
			then()
		case <-stopped:
		}
	}
	forget := context.AfterFunc(ctx, func() {
		go after(grace, g.rescue)
		after(limit, func() { log.Fatal("it was told to stop and could not finish in time; is a pipe blocked?") })
	})
	return sync.OnceFunc(func() {
		forget()
		close(stopped)
	})
}

func (g *Guard) rescue() {
	g.mutex.Lock()
	if len(g.saves) == 0 {
		g.mutex.Unlock()
		return
	}
	g.saveAndExit(nil)
}

// Abort saves all and ends the program at once.
func (g *Guard) Abort(cause error) {
	g.mutex.Lock()
	g.saveAndExit(cause)
}

func (g *Guard) saveAndExit(err error) {
	for _, save := range slices.Backward(g.saves) {
		err = errors.Join(err, save())
	}
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}
