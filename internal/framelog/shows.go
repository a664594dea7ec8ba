package framelog

import (
	"slices"

	"github.com/evenstep/evenstep/loop"
)

// maxPending is more frames than the loop ever has in flight.
// Rows past it are of frames that were not drawn.
const maxPending = 512

// Shows completes rows with presentation feedback. A row is known when its frame
// runs, and its presentation time a frame or two later.
type Shows struct {
	write   func(Row) error
	pending []Row

	// Of the latest frame that was not discarded.
	last   Row
	lastAt loop.Shown
}

// NewShows returns a Shows that hands each row on to write, in order, once it is complete.
func NewShows(write func(Row) error) *Shows {
	return &Shows{write: write, pending: make([]Row, 0, maxPending)}
}

// Add queues the row of a frame that has just run.
func (s *Shows) Add(row Row) error {
	var err error
	if len(s.pending) == maxPending {
		err = s.release(1)
	}
	s.pending = append(s.pending, row)
	return err
}

// Shown completes a frame's row.
func (s *Shows) Shown(shown loop.Shown) error {
	i := slices.IndexFunc(s.pending, func(row Row) bool { return row.Frame == shown.Frame })
	if i < 0 {
		return nil
	}
	row := &s.pending[i]
	row.Discarded = shown.Discarded
	if !shown.Discarded {
		if shown.ShowTimes == loop.Measured && s.lastAt.ShowTimes == loop.Measured {
			row.DisplayChange = shown.At - s.lastAt.At
			row.AnimationError = row.Animation - s.last.Animation - row.DisplayChange
		}
		s.last, s.lastAt = *row, shown
	}
	return s.release(i + 1)
}

// Flush hands on the rows that are still waiting, as they are.
func (s *Shows) Flush() error { return s.release(len(s.pending)) }

func (s *Shows) release(count int) (err error) {
	for _, row := range s.pending[:count] {
		if err = s.write(row); err != nil {
			break
		}
	}
	s.pending = slices.Delete(s.pending, 0, count)
	return err
}
