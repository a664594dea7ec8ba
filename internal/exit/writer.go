package exit

import (
	"bytes"
	"context"
	"io"
	"time"
)

// messageTimeout is how long a message may take once the program has been told to stop.
const messageTimeout = 50 * time.Millisecond

// AbortableWriter returns a writer for messages that gives up on a full pipe once ctx has ended.
func AbortableWriter(ctx context.Context, out io.Writer) io.Writer { return abortableWriter{ctx, out} }

type abortableWriter struct {
	ctx context.Context
	out io.Writer
}

func (w abortableWriter) Write(message []byte) (int, error) {
	done, own := make(chan error, 1), bytes.Clone(message)
	go func() {
		_, err := w.out.Write(own)
		done <- err
	}()
	select {
	case err := <-done:
		return len(message), err
	case <-w.ctx.Done():
	}
	select {
	case err := <-done:
		return len(message), err
	case <-time.After(messageTimeout):
		return 0, w.ctx.Err()
	}
}
