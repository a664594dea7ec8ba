package capture

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxPreamble is how many lines may come before the header. CapFrameX writes about thirty.
	maxPreamble = 200
	// votingRows is how many rows decide the unit of time, and whether rows are samples.
	votingRows = 500
	// maxRow keeps a file with no line ends out of memory.
	maxRow = 1 << 20
)

// listed is a line of a plain list, which a spreadsheet may have quoted or padded.
var listed = regexp.MustCompile(`^\s*"?\s*(NA|[-+]?[0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?)\s*"?[\s;,]*$`)

type csvTable struct {
	text   *io.LimitedReader
	rows   *csv.Reader
	layout *layout

	skipped int // lines before the first row
	line    int // of the latest row, after those
	count   int // of rows so far
	// A row has at most the header's cells. In OCAT's files only the first has them all, so the second sets the least.
	most, least int
}

// newCSVTable reads past the header. head is the start of text.
func newCSVTable(text *bufio.Reader, head []byte) (*csvTable, error) {
	lines := strings.SplitAfterN(string(head), "\n", maxPreamble+votingRows)
	if err := checkKind(lines); err != nil {
		return nil, err
	}
	if bytes.Contains(bytes.TrimSpace(head), []byte("\r")) && !bytes.Contains(bytes.TrimSpace(head), []byte("\n")) {
		return nil, errors.New("its lines end in a bare CR; save it with LF or CRLF")
	}
	t := &csvTable{text: &io.LimitedReader{R: text}}
	t.rows = csv.NewReader(t.text)
	t.rows.ReuseRecord, t.rows.FieldsPerRecord = true, -1
	for i, line := range lines[:min(len(lines), maxPreamble)] {
		// A header of one cell takes the first of these, so that a comma in its rows is a decimal one.
		for _, separator := range ";\t," {
			header := split(line, separator)
			if layout := layoutOf(header); layout.has(interval) {
				t.rows.Comma, t.layout, t.skipped, t.most, t.least = separator, layout, i+1, len(header), layout.width
				layout.setup = setupIn(lines[:i], separator)
				var rows [][]string
				for _, line := range lines[i+1 : min(len(lines), i+votingRows)] {
					rows = append(rows, split(line, separator))
				}
				_, err := text.Discard(len(strings.Join(lines[:i+1], "")))
				err = errors.Join(err, layout.findUnit(rows))
				layout.findSampling(rows)
				return t, err
			}
		}
	}
	t.rows.Comma, t.layout, t.most, t.least = ';', layoutOf(names[interval][:1]), 1, 1
	return t, checkList(lines)
}

func split(line string, separator rune) []string {
	r := csv.NewReader(strings.NewReader(line))
	r.Comma, r.LazyQuotes = separator, true
	cells, _ := r.Read() // A line that is no CSV is no header either.
	return cells
}

// checkList makes sure that a file with no header starts as a list of times.
func checkList(lines []string) error {
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Trim(line, " \t\r\n;,") == "" })
	if len(lines) == 0 {
		return errNoFrames
	}
	if first := strings.TrimSpace(lines[0]); !listed.MatchString(first) {
		return OtherFileError(fmt.Sprintf("line 1: %.40q is no time in milliseconds, and no header with MsBetweenPresents or FrameTime follows within %d lines", first, maxPreamble))
	}
	const telling = 3
	first, _, _ := strings.Cut(lines[0], ",")
	from, err := strconv.Atoi(first)
	for i := 0; err == nil && i < len(lines) && strings.HasPrefix(lines[i], fmt.Sprint(from+i, ",")); i++ {
		if i == telling-1 {
			return errors.New("it seems to have a frame's number before each comma; add a header such as Frame,FrameTime")
		}
	}
	return nil
}

func (t *csvTable) next() ([]string, *layout, error) {
	for {
		t.text.N = maxRow
		row, err := t.rows.Read()
		if t.text.N == 0 {
			return nil, nil, errors.New("a row is over a megabyte long; is a quote left open?")
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			t.line = bad.StartLine
			if bad.Line > bad.StartLine { // An open quote has swallowed any number of rows.
				return nil, nil, fmt.Errorf("%s: %w", t.place(), bad.Err)
			}
			return nil, nil, badRow{error: bad.Err}
		}
		if err != nil {
			return nil, nil, err
		}
		t.line, _ = t.rows.FieldPos(0)
		filled := len(row)
		for filled > 0 && strings.Trim(row[filled-1], " \t,") == "" {
			filled--
		}
		switch {
		case filled == 0:
			continue
		case filled > t.most:
			return nil, nil, badRow{error: fmt.Errorf("it has %d cells where %d were expected, as when a comma marks both cells and decimals", filled, t.most)}
		case len(row) < t.least:
			return nil, nil, badRow{fmt.Errorf("it is cut short, with %d cells of %d", len(row), t.least), true}
		}
		t.count++
		if t.count == 2 {
			t.least = max(t.least, filled)
		}
		return row, t.layout, nil
	}
}

func (t *csvTable) place() string { return fmt.Sprint("line ", t.skipped+t.line) }
