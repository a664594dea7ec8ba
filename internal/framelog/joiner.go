package framelog

import (
	"slices"

	"github.com/evenstep/evenstep/loop"
)

// maxPending is more frames than the loop ever has in flight.
// Rows past it are of frames that were not drawn.
const maxPending = 512

// Joiner completes rows with presentation feedback. A row is known when its frame
// runs, and its presentation time a frame or two later.
type Joiner struct {
	write   func(Row) error
	pending []Row

	// Of the latest frame that was not discarded.
	last   Row
	lastAt loop.Shown
}

// NewJoiner returns a Joiner that hands each row on to write, in order, once it is complete.
func NewJoiner(write func(Row) error) *Joiner {
	return &Joiner{write: write, pending: make([]Row, 0, maxPending)}
}

// Add queues the row of a frame that has just run.
func (j *Joiner) Add(row Row) error {
	var err error
	if len(j.pending) == maxPending {
		err = j.release(1)
	}
	j.pending = append(j.pending, row)
	return err
}

// Shown completes a frame's row.
func (j *Joiner) Shown(shown loop.Shown) error {
	i := slices.IndexFunc(j.pending, func(row Row) bool { return row.Frame == shown.Frame })
	if i < 0 {
		return nil
	}
	row := &j.pending[i]
	row.Discarded = shown.Discarded
	if !shown.Discarded {
		if shown.ShowTimes == loop.Measured && j.lastAt.ShowTimes == loop.Measured {
			row.DisplayChange = shown.At - j.lastAt.At
			row.AnimationError = row.Animation - j.last.Animation - row.DisplayChange
		}
		j.last, j.lastAt = *row, shown
	}
	return j.release(i + 1)
}

// Flush hands on the rows that are still waiting, as they are.
func (j *Joiner) Flush() error { return j.release(len(j.pending)) }

func (j *Joiner) release(count int) (err error) {
	for _, row := range j.pending[:count] {
		if err = j.write(row); err != nil {
			break
		}
	}
	j.pending = slices.Delete(j.pending, 0, count)
	return err
}
