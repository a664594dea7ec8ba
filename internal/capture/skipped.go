package capture

import (
	"fmt"
	"strings"
)

const (
	// A file may have fewRows bad rows, or one in every rareRow if that is more, but never over one in commonRow.
	fewRows, rareRow, commonRow = 10, 1000, 20
	// hopelessRows is how many bad rows are read of a file that is mostly bad.
	hopelessRows = 1000
)

// badRow is what is wrong with a row that the rest of the file can be read without.
type badRow struct {
	error
	cutShort bool
}

// skipped keeps count of the bad rows.
type skipped struct {
	count   int
	places  []string // of the first few
	cause   error    // of the first
	lastCut bool     // the latest was cut short
}

func (s *skipped) add(place string, row badRow) {
	s.count++
	if s.count == 1 {
		s.cause = row.error
	}
	s.lastCut = row.cutShort
	if len(s.places) < fewRows {
		s.places = append(s.places, place)
	}
}

func (s *skipped) hopeless(rows int) bool { return s.count > hopelessRows && 2*s.count > rows }

// check refuses a file that has more than a few bad rows among so many. However short
// the file, it may end in a line cut short, as a capture does when its tool is killed.
func (s *skipped) check(rows int) error {
	allowed := min(max(fewRows, rows/rareRow), rows/commonRow)
	if s.count <= allowed || s.count == 1 && s.lastCut && rows > 1 {
		return nil
	}
	return fmt.Errorf("%d of %s cannot be read, which is too many to skip: %s", s.count, rowCount(rows), s)
}

// String says where the rows are, and what is wrong with the first.
func (s *skipped) String() string {
	text := fmt.Sprintf("%s: %s", s.places[0], s.cause)
	if len(s.places) > 1 {
		text += "; also " + strings.Join(s.places[1:], ", ")
	}
	if more := s.count - len(s.places); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}

func rowCount(count int) string {
	if count == 1 {
		return "1 row"
	}
	return fmt.Sprint(count, " rows")
}
