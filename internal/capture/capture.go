// Package capture reads what tools record of each frame: PresentMon, FrameView, OCAT, CapFrameX,
// MangoHud, our frame log, or a plain list of milliseconds. It streams, so length costs no memory.
package capture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// maxTime, in ms, is 30 days: far past any suspension. maxTotal keeps a time.Duration from overflowing.
	maxTime  = 30 * 24 * 3600e3
	maxTotal = 100 * 365 * 24 * 3600e3
	// headSize is how much of a file is searched for its header.
	headSize = 256 << 10
)

// Frame is one row. Times are in milliseconds, and NaN where the file does not tell.
type Frame struct {
	Interval float64 // from the present before
	// Shown is how long the frame before this one stayed on the screen.
	Shown float64
	// Error is how much further than that the game moved.
	Error float64
	// Estimate stands in for Error in a file with no display times. It is of the frame before.
	Estimate float64
	CPU, GPU float64 // busy with this frame
	// Dropped counts the frames, this one or earlier, that are now known never to have been shown.
	Dropped int
}

// Unknown returns a frame of which nothing is known.
func Unknown() Frame {
	nan := math.NaN()
	return Frame{Interval: nan, Shown: nan, Error: nan, Estimate: nan, CPU: nan, GPU: nan}
}

// Duration returns Interval, and whether the row has one.
func (f *Frame) Duration() (time.Duration, bool) {
	return time.Duration(math.Round(f.Interval * float64(time.Millisecond))), !math.IsNaN(f.Interval)
}

// Source says what has been read so far.
type Source struct {
	Layout       string // the tool's
	Application  string
	DisplayTimes bool
}

// table is the rows of a CSV or JSON file.
type table interface {
	// next returns a row, or io.EOF. Its layout is new wherever a run of frames starts.
	next() ([]string, *layout, error)
	// place says where the last row was.
	place() string
}

// Reader yields the frames of one swap chain.
type Reader struct {
	Source Source

	table  table
	filter Filter
	layout *layout
	timeline

	all, picked chains
	total       float64
	timed       bool // a frame has had an interval
}

// NewReader finds out what kind of file it is. Only JSON needs one that can be read at any place.
func NewReader(file io.Reader, filter Filter) (*Reader, error) {
	text := bufio.NewReaderSize(decoded(file), headSize)
	head, err := text.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	r := &Reader{filter: filter}
	if bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")) {
		r.table, err = newJSONTable(text, file)
	} else {
		r.table, err = newCSVTable(text, head)
	}
	return r, err
}

func decoded(file io.Reader) io.Reader {
	return transform.NewReader(file, unicode.BOMOverride(transform.Nop))
}

// Open checks the whole file, so that a bad one is refused before anything is played. It
// returns a reader at its start, which already knows its Source.
func Open(file io.ReadSeeker, filter Filter) (*Reader, error) {
	first, err := NewReader(file, filter)
	for err == nil {
		_, err = first.Next()
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, fmt.Errorf("it is read twice, so it cannot be a pipe: %w", err)
	}
	r, err := NewReader(file, filter)
	if err == nil {
		r.Source = first.Source
	}
	return r, err
}

// Next returns the next frame. It returns io.EOF only if the file held frames of just one chain.
func (r *Reader) Next() (Frame, error) {
	for {
		row, layout, err := r.table.next()
		if errors.Is(err, io.EOF) {
			return Frame{}, r.end()
		}
		if err != nil {
			return Frame{}, err
		}
		if layout != r.layout {
			r.layout, r.timeline = layout, newTimeline()
			if r.filter.Process != "" && !layout.has(application) && !layout.has(process) || r.filter.SwapChain != nil && !layout.has(swapChain) {
				return Frame{}, errors.New("there is no column for --process or --swapchain to pick by")
			}
		}
		frame, picked, err := r.parse(row)
		if err != nil {
			return Frame{}, fmt.Errorf("%s: %w", r.table.place(), err)
		}
		if picked {
			return frame, nil
		}
	}
}

func (r *Reader) parse(row []string) (frame Frame, picked bool, err error) {
	chain, err := r.layout.chainOf(row)
	if err != nil {
		return frame, false, err
	}
	if r.all.add(chain); !chain.passes(r.filter) {
		return frame, false, nil
	}
	r.picked.add(chain)
	values, err := r.layout.values(row)
	if err != nil {
		return frame, false, err
	}
	frame = r.frame(r.layout, &values)
	if frame.Interval >= 0 {
		r.total, r.timed = r.total+frame.Interval, true
	}
	if r.total > maxTotal {
		return frame, false, errors.New("the intervals add up to over a century")
	}
	r.Source = Source{r.layout.name, r.picked.list[0].application, r.Source.DisplayTimes || frame.Shown > 0}
	return frame, true, nil
}

func (r *Reader) end() error {
	switch {
	case len(r.picked.list) > 1:
		return fmt.Errorf("it holds several swap chains; pick one with --process and --swapchain:%s", r.picked.String())
	case len(r.picked.list) == 0 && len(r.all.list) > 0:
		return fmt.Errorf("no frame matches --process and --swapchain; it holds:%s", r.all.String())
	case !r.timed:
		return errNoFrames
	}
	return io.EOF
}

var errNoFrames = errors.New("it holds no frame times")
