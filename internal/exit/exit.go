// Package exit ends the program when its main thread cannot.
package exit

import (
	"context"
	"log"
	"os"
	"sync"
	"time"
)

// grace is how long the main thread gets to finish on its own.
const grace = time.Second

// IfStuck runs finish and exits if ctx ends and release is not called soon after.
// On Wayland a hidden window blocks in its swap, and nothing can wake it.
// Once finish has begun, release blocks.
func IfStuck(ctx context.Context, finish func() error) (release func()) {
	var decided sync.Once
	stop := context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		decided.Do(func() {
			if err := finish(); err != nil {
				log.Fatal(err)
			}
			os.Exit(0)
		})
	})
	return func() {
		stop()
		decided.Do(func() {})
	}
}
