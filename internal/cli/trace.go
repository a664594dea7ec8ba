package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/evenstep/evenstep/internal/capture"
	"github.com/evenstep/evenstep/internal/framelog"
	"github.com/evenstep/evenstep/internal/play"
	"github.com/evenstep/evenstep/loop"
)

// defaultTrace is how long a trace with no input file runs.
const defaultTrace = 5 * time.Second

// errReaderLeft ends a trace without a word, as whoever pipes one into head expects.
var errReaderLeft = errors.New("stdout was closed")

type traceCommand struct {
	sceneFlags

	Refresh    float64 `default:"60" help:"The simulated refresh rate, from 1 to 10000."`
	FrameTimes string  `placeholder:"FILE" help:"Play recorded intervals: any capture that analyze reads."`
	Process    string  `placeholder:"NAME|PID" help:"The process to take from a capture."`
	Swapchain  string  `placeholder:"ADDRESS" help:"The swap chain to take from a capture."`
}

func (c *traceCommand) Run(env *environment) error {
	recorded := env.given["frame-times"]
	switch {
	case recorded && env.given["refresh"]:
		return usagef("--refresh and --frame-times each describe the display; give one")
	case recorded && env.given["fps"]:
		return usagef("--fps cannot cap the frames of --frame-times, which have already happened")
	case !recorded && (env.given["process"] || env.given["swapchain"]):
		return usagef("--process and --swapchain pick from a file; give it with --frame-times")
	}
	if err := cmp.Or(checkHz("refresh", c.Refresh), checkDistinct(env, c.Replay, c.FrameTimes, c.CPUProfile)); err != nil {
		return err
	}
	p, options, err := c.prepare(env)
	if err != nil {
		return err
	}
	if recorded {
		return c.traceFile(env, p, options)
	}
	if options.Replay == nil {
		options.Duration = cmp.Or(options.Duration, defaultTrace)
	}
	return c.trace(env, p, &loop.Simulated{Refresh: c.Refresh}, options)
}

func (c *traceCommand) traceFile(env *environment, p *play.Play, options loop.Options) error {
	filter, err := filterOf(c.Process, c.Swapchain)
	if err != nil {
		return err
	}
	file, err := os.Open(c.FrameTimes)
	if err != nil {
		return fmt.Errorf("--frame-times: %w", err)
	}
	defer file.Close()
	defer context.AfterFunc(env.ctx, func() { _ = file.Close() })() // Ctrl-C must not wait for a long file.

	frames, readErr := capture.Open(file, filter)
	if readErr == nil {
		if frames.Source.DisplayTimes {
			log.Print("this plays the times between presents, which may be smooth where the screen was not; evenstep analyze reads the file's display times")
		}
		options.Pacing = loop.Uncapped
		err = c.trace(env, p, &loop.Simulated{Intervals: func() (interval time.Duration, more bool) {
			for !more && readErr == nil {
				var frame capture.Frame
				frame, readErr = frames.Next()
				interval, more = frame.Duration()
			}
			return interval, readErr == nil
		}}, options)
	}
	if readErr != nil && !errors.Is(readErr, io.EOF) && env.ctx.Err() == nil {
		return fmt.Errorf("%s: %w", c.FrameTimes, readErr)
	}
	return err
}

func (c *traceCommand) trace(env *environment, p *play.Play, display *loop.Simulated, options loop.Options) error {
	err := c.profiled(env, func() error {
		rows := framelog.NewWriter(env.stdout)
		var writing sync.Mutex // A rescue flushes from another goroutine, and keeps it.
		env.guard.Keep(func() error {
			writing.Lock()
			return rows.Flush()
		})
		stats, err := p.Trace(env.ctx, display, options, func(row framelog.Row) error {
			writing.Lock()
			defer writing.Unlock()
			return rows.Write(row)
		})
		env.guard.Release()
		if stats.Dropped > 0 {
			log.Printf("%v was dropped, not simulated", stats.Dropped.Round(time.Millisecond))
		}
		return cmp.Or(err, rows.Flush())
	})
	if errors.Is(err, syscall.EPIPE) {
		return errReaderLeft
	}
	return err
}
