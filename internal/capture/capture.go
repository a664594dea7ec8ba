// Package capture reads what tools record of each frame: PresentMon, FrameView, OCAT, CapFrameX,
// MangoHud, our frame log, or a plain list of milliseconds. It streams, so length costs no memory.
package capture

import (
	"bufio"
	"bytes"
	"cmp"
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

// Frame is one row. Times are in milliseconds, and NaN where the file lacks them.
type Frame struct {
	Number int // from 1, counting the rows that were skipped
	// Start and End are on the capture's clock. They are Interval apart, unless the row is a sample.
	Start, End float64
	Interval   float64 // from the present before
	// Shown is how long the frame before this one stayed on the screen.
	Shown float64
	// Error is the animation error: how much further than that the game moved.
	Error float64
	// Estimate stands in for Error in a file with no display times. It is of the frame before.
	Estimate float64
	CPU, GPU float64 // busy with this frame
	// Dropped counts the frames, this one or earlier, that are now known never to have been shown.
	Dropped int
	// Multiplier is how many frames are presented for each that the game renders, or 0 without frame generation.
	Multiplier int
	// ModeChanged is true if the frame has another present mode than the one before.
	ModeChanged bool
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
	Layout string // the tool's
	Setup
	DisplayTimes bool
	// Sampled is true if a row is the latest frame at a tick of a timer, so that most frames have none.
	Sampled bool
	// Warnings says what the file lacks, and what was left out of it. It is set once the file has ended.
	Warnings []string
}

// Setup is what was captured, and on what. A field is empty where the file does not tell.
type Setup struct{ Application, GPU, Resolution string }

// table is the rows of a CSV or JSON file.
type table interface {
	// next returns a row, a badRow or io.EOF. Its layout is new wherever a run of frames starts.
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
	skipped     skipped
	rows        int     // of the chain that is picked, with those that were skipped
	stale       int     // MangoHud's first rows, which hold no frame's time
	clock       float64 // when the latest frame ended
	timed       bool    // a frame has had an interval
	hasElapsed  bool    // a row has had MangoHud's clock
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

// Next returns the next frame, and skips a bad row. It returns io.EOF only if the
// file held frames of just one chain, and no more than a few bad rows.
func (r *Reader) Next() (Frame, error) {
	for {
		frame, picked, err := r.read()
		switch bad, isBad := errors.AsType[badRow](err); {
		case isBad:
			r.rows, r.timeline = r.rows+1, newTimeline()
			r.skipped.add(r.table.place(), bad)
			if r.skipped.hopeless(r.rows) {
				return Frame{}, r.skipped.check(r.rows)
			}
		case errors.Is(err, io.EOF):
			return Frame{}, r.end()
		case err != nil || picked:
			return frame, err
		}
	}
}

// read parses one row, and reports whether it is a frame of the chain that is wanted.
func (r *Reader) read() (frame Frame, picked bool, err error) {
	row, layout, err := r.table.next()
	if err != nil {
		return frame, false, err
	}
	if layout != r.layout {
		r.layout, r.timeline = layout, newTimeline()
		if r.filter.Process != "" && !layout.has(application) && !layout.has(process) || r.filter.SwapChain != nil && !layout.has(swapChain) {
			return frame, false, errors.New("there is no column for --process or --swapchain to pick by")
		}
	}
	if frame, picked, err = r.parse(row); err != nil {
		err = fmt.Errorf("%s: %w", r.table.place(), err)
	}
	return frame, picked, err
}

func (r *Reader) parse(row []string) (frame Frame, picked bool, err error) {
	chain, err := r.layout.chainOf(row)
	if err != nil {
		return frame, false, badRow{error: err}
	}
	r.all.add(chain)
	if !chain.passes(r.filter) {
		return frame, false, nil
	}
	values, err := r.layout.values(row)
	if err != nil {
		return frame, false, err
	}
	r.picked.add(chain)
	r.rows++
	start := r.clock
	if !r.timed && r.layout.sampleGap > 0 { // The first good sample stands for the log's start.
		start = 0
	}
	r.clock += r.advance(r.layout, &values)
	if r.clock > maxTotal {
		return frame, false, errors.New("the intervals add up to over a century")
	}
	if !r.timed && isStale(&values) {
		r.stale, r.last[elapsed] = r.stale+1, values[elapsed]
		return frame, false, nil
	}
	frame = r.frame(r.layout, row, &values)
	frame.Number, frame.Start, frame.End = r.rows, start, r.clock
	r.timed = r.timed || frame.Interval >= 0
	r.hasElapsed = r.hasElapsed || !math.IsNaN(values[elapsed])
	r.note(row, &frame)
	return frame, true, nil
}

func (r *Reader) note(row []string, frame *Frame) {
	s := &r.Source
	if s.Layout == "" {
		s.Layout, s.Sampled, s.Setup = r.layout.name, r.layout.sampleGap > 0, r.layout.setupOf(row)
	}
	s.DisplayTimes = s.DisplayTimes || frame.Shown > 0
}

func (r *Reader) end() error {
	switch {
	case len(r.picked.list) > 1:
		return fmt.Errorf("it holds several swap chains; pick one with --process and --swapchain:%s", r.picked.String())
	case len(r.picked.list) == 0 && len(r.all.list) > 0 && !r.all.anyPasses(r.filter):
		return fmt.Errorf("no frame matches --process and --swapchain; it holds:%s", r.all.String())
	case !r.timed:
		return cmp.Or(r.skipped.check(r.rows), errNoFrames)
	}
	r.Source.Warnings = r.warnings()
	return cmp.Or(r.skipped.check(r.rows), io.EOF)
}

func (r *Reader) warnings() (warnings []string) {
	if r.Source.Sampled {
		warnings = append(warnings, fmt.Sprintf(sampledWarning, r.layout.sampleGap))
	}
	if r.Source.Layout == mangoHud && !r.hasElapsed {
		warnings = append(warnings, noElapsedWarning)
	}
	if r.stale > 0 {
		warnings = append(warnings, fmt.Sprintf("Skipped %s at the start, with a frame time longer than the log had run.", rowCount(r.stale)))
	}
	if r.skipped.count > 0 {
		warnings = append(warnings, fmt.Sprintf("Skipped %s: %s.", rowCount(r.skipped.count), &r.skipped))
	}
	return warnings
}

var errNoFrames = errors.New("it holds no frame times")
